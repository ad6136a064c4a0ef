"""Find multi-word terms: noun phrases that often stand alone, and whose words belong together."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np

from ingest.annotation.lexicon import Lexicon
from ingest.arrays import changes, tally
from ingest.cache import Slot
from ingest.corpus.blocks import Block
from ingest.corpus.encoding import Corpus
from ingest.vocabulary.word_classes import WordClasses
from ingest.workers import Workers
from termspace.build import Records
from termspace.similarity import Ids, Mask

Phrase: TypeAlias = tuple[int, ...]
"""Lemma ids."""

_LONGEST = 5
_MIN_ALONE = 4
_MIN_ASSOCIATION = 3  # bits of mutual information between the first word and the last
_MIN_DETERMINED = 0.1
_CANDIDATES_IN_MEMORY = 300_000

_CANDIDATE = np.dtype([("key", "i8"), ("lemmas", "i4", _LONGEST), ("counts", "i8", 3)])
_ALONE, _DOCUMENTS, _DETERMINED = range(3)


def find_phrases(corpus: Corpus, lexicon: Lexicon, classes: WordClasses, limit: int, workers: Workers) -> list[Phrase]:
    language = corpus.language
    task = partial(_candidates, lexicon.lemma_of, classes, language.head == "first")
    found = np.empty(0, _CANDIDATE)
    for more in workers.map(task, corpus.blocks if limit else (), "Finding multi-word terms"):
        found = _merged(np.concatenate([found, more]))
        found = found[np.argsort(-found["counts"][:, _ALONE], kind="stable")[:_CANDIDATES_IN_MEMORY]]
    found = found[found["counts"][:, _ALONE] >= _MIN_ALONE]

    alone, documents, determined = found["counts"].T
    lemmas = found["lemmas"]
    last = lemmas[np.arange(len(found)), (lemmas >= 0).sum(axis=1) - 1]
    frequencies = lexicon.frequencies.astype(float)
    association = np.log2(alone * frequencies.sum() / frequencies[lemmas[:, 0]] / frequencies[last])
    good = (association >= _MIN_ASSOCIATION) & (lemmas[:, 0] != last)
    if language.determiners and language.head == "first" and not lexicon.tagged:
        good &= determined >= alone * _MIN_DETERMINED
    # Counting documents too keeps out the formulas that one long text repeats.
    score = np.sqrt(alone * documents) * (association - _MIN_ASSOCIATION + 1) ** 2
    chosen = lemmas[good][np.argsort(-score[good], kind="stable")[:limit]]
    return [tuple(lemma for lemma in row if lemma >= 0) for row in chosen.tolist()]


def sequence_keys(columns: Sequence[Ids]) -> Ids:
    """A 64-bit hash of each sequence, given one array for each place in them."""
    keys = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        keys = (keys + column + 1) * np.int64(0x5851F42D4C957F2D)
    return keys


def _candidates(lemma_of: Ids, classes: WordClasses, head_first: bool, slot: Slot[Block]) -> Records:
    block = slot.load()
    lemmas, parts = lemma_of[block.forms], [np.empty(0, _CANDIDATE)]
    for length, starts in _lone_noun_phrases(block, classes):
        starts = starts[classes.head[block.forms[starts if head_first else starts + length - 1]]]
        columns = [lemmas[starts + place] for place in range(length)]
        keys = sequence_keys(columns)
        order = np.argsort(keys, kind="stable")
        keys, starts = keys[order], starts[order]
        rows = np.empty(len(starts), _CANDIDATE)
        rows["key"], rows["lemmas"] = keys, -1
        rows["lemmas"][:, :length] = np.column_stack(columns)[order]
        rows["counts"][:, _ALONE] = 1
        rows["counts"][:, _DOCUMENTS] = changes(keys) | changes(block.documents[starts])
        rows["counts"][:, _DETERMINED] = classes.determiner[block.forms[starts - 1]]
        parts.append(_merged(rows))
    return np.concatenate(parts)


def _lone_noun_phrases(block: Block, classes: WordClasses) -> Iterator[tuple[int, Ids]]:
    """The starts of the noun phrases of each length that are not part of a longer one.

    That is what tells `greenhouse gas` from `gas emission`, and `gaz à effet de serre` from `gaz à effet`.
    """
    nominal, linker = classes.nominal[block.forms], classes.linker[block.forms]
    joined = ~changes(block.sentences)  # to the token before
    continues = nominal & joined & _shifted(nominal, 1)
    bridges = linker & joined & _shifted(nominal, 1) & _shifted(nominal & joined, -1)
    attached = continues | bridges | _shifted(bridges, 1)
    # After a linker a phrase may also be a term of its own: `impact of | climate change`.
    starts = np.flatnonzero(nominal & ~continues)
    for length in range(2, _LONGEST + 1):
        starts = starts[_shifted(attached, 1 - length)[starts]]
        yield length, starts[~_shifted(attached, -length)[starts]]


def _shifted(mask: Mask, by: int) -> Mask:
    """`mask[i - by]` at each `i`, and False beyond the ends."""
    padded = np.pad(mask, abs(by))
    return padded[abs(by) - by :][: len(mask)]


def _merged(rows: Records) -> Records:
    _, firsts, counts = tally(rows["key"], rows["counts"])
    merged = rows[firsts]
    merged["counts"] = counts
    return merged
