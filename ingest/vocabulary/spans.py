"""Where the terms stand in a block."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from ingest.compute.cache import Slot
from termspace.base.arrays import Ids, Records
from termspace.corpus.blocks import Block
from termspace.corpus.sequences import Trie, lengths_of, sentence_ends

Phrase: TypeAlias = tuple[int, ...]
"""Lemma ids."""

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


def match_phrases(phrases: Ids, first_id: int, lemma_of: Ids, slot: Slot[Block]) -> Records:
    """`phrases` are padded rows."""
    block = slot.load()
    rows, firsts = Trie(phrases).find(lemma_of[block.forms], sentence_ends(block.sentence_lengths))
    lengths = lengths_of(phrases)[rows]
    spans = np.empty(len(rows), SPAN)
    spans["term"], spans["first"], spans["last"] = first_id + rows, firsts, firsts + lengths - 1
    return spans[np.lexsort((firsts, lengths))]
