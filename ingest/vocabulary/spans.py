"""Where the terms stand in a block."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ingest.cache import Slot
from ingest.corpus.blocks import Block
from ingest.vocabulary.phrases import Phrase, sequence_keys
from termspace.build import Records
from termspace.similarity import Ids

SPAN = np.dtype([("term", "i4"), ("first", "i4"), ("last", "i4")])
"""The first and last token of one occurrence."""


@dataclass(frozen=True)
class Marked:
    """A block with its terms. It is small enough to send to a task."""

    block: Slot[Block]
    phrases: Slot[Records]
    """SPANs of the multi-word terms, shortest first."""


def spans_of(words: Ids, phrases: Records) -> Records:
    """Every occurrence, by term and then in the order of the text. `words` gives each token's term or -1."""
    at = np.flatnonzero(words >= 0)
    singles = np.empty(len(at), SPAN)
    singles["term"], singles["first"], singles["last"] = words[at], at, at
    spans = np.concatenate([singles, phrases])
    return spans[np.argsort(spans["term"], kind="stable")]


def match_phrases(phrases: Sequence[Phrase], first_id: int, lemma_of: Ids, slot: Slot[Block]) -> Records:
    return _match(phrases, first_id, lemma_of, slot.load())


def _match(phrases: Sequence[Phrase], first_id: int, lemma_of: Ids, block: Block) -> Records:
    lemmas, found = lemma_of[block.forms], [np.empty(0, SPAN)]
    for length in sorted({len(phrase) for phrase in phrases}):
        ids = np.array([id_ for id_, phrase in enumerate(phrases) if len(phrase) == length])
        wanted = np.array([phrases[id_] for id_ in ids]).T
        starts = np.flatnonzero(np.isin(lemmas[: max(0, len(lemmas) - length + 1)], wanted[0]))
        starts = starts[np.isin(lemmas[starts + length - 1], wanted[-1])]
        starts = starts[block.sentences[starts] == block.sentences[starts + length - 1]]
        keys = sequence_keys([lemmas[starts + i] for i in range(length)])
        wanted_keys = sequence_keys(list(wanted))
        order = np.argsort(wanted_keys)
        nearest = order[np.searchsorted(wanted_keys[order], keys) % len(order)]
        hit = wanted_keys[nearest] == keys
        spans = np.empty(hit.sum(), SPAN)
        spans["term"], spans["first"] = first_id + ids[nearest[hit]], starts[hit]
        spans["last"] = spans["first"] + length - 1
        found.append(spans)
    return np.concatenate(found)
