"""The sentences of two corpora that a translation memory gives as translations of each other."""

from typing import NamedTuple

import numpy as np

from termspace.base.arrays import Ids, Mask, Scores
from termspace.corpus.positions import Matches
from termspace.translations.sides import Side

_MOST_SENTENCES = 300


class Segments(NamedTuple):
    """One corpus's share of the units that both have: a unit, numbered from 0, beside each of its sentences."""

    units: Ids
    sentences: Ids
    """Rising."""

    def units_with(self, matches: Matches) -> Ids:
        return np.unique(self.units[self.holding(matches)])

    def holding(self, matches: Matches) -> Mask:
        return np.isin(self.sentences, matches.sentences, kind="table")


class Memory(NamedTuple):
    source: Segments
    target: Segments
    word_units: Ids
    """For each single word of the target, the number of units that have it."""


def shared_memory(source: Side, target: Side, units: Ids) -> Memory:
    """Of those of the target's `units` that the source has too."""
    shared = np.intersect1d(source.units, units)
    ours, theirs = _segments(source, shared), _segments(target, shared)
    return Memory(ours, theirs, _units_by_word(target, theirs))


class Translations:
    """The other side of the units that have an expression."""

    def __init__(self, memory: Memory, target: Side, matches: Matches) -> None:
        self._memory, self._target, self._matches = memory, target, matches
        self.units = memory.source.units_with(matches)
        inside = np.isin(memory.target.units, self.units, kind="table")
        self._segments = Segments(memory.target.units[inside], memory.target.sentences[inside])

    def sample(self) -> Ids:
        """Of their sentences."""
        sentences = np.unique(self._segments.sentences)
        return sentences[:: len(sentences) // _MOST_SENTENCES + 1]

    def overlap_of_words(self) -> Scores:
        """With each single word of the target."""
        together = _units_by_word(self._target, self._segments)
        return np.asarray(overlap(together, len(self.units), self._memory.word_units), np.float32)

    def count(self, matches: Matches) -> tuple[int, int]:
        """How many of them have a phrase of the target, and how many units have it in all."""
        return len(self._segments.units_with(matches)), len(self._memory.target.units_with(matches))

    def best_pair(self, matches: Matches) -> tuple[int, int] | None:
        """A sentence with the expression, and its translation with the phrase."""
        holding = np.flatnonzero(self._segments.holding(matches))
        if not len(holding):
            return None
        place = holding[self._target.corpus.sentence_quality[self._segments.sentences[holding]].argmax()]
        ours = self._memory.source
        [originals] = np.nonzero(ours.holding(self._matches) & (ours.units == self._segments.units[place]))
        return int(ours.sentences[originals[0]]), int(self._segments.sentences[place])


def overlap(together: Ids, ours: int, theirs: Ids) -> Scores:
    """Dice's coefficient, held back where the counts are small."""
    return np.asarray(2 * together / (ours + theirs + 2), np.float32)


def _segments(side: Side, shared: Ids) -> Segments:
    kept = np.isin(side.units, shared)
    return Segments(np.searchsorted(shared, side.units[kept]), side.aligned_sentences[kept])


def _units_by_word(side: Side, segments: Segments) -> Ids:
    positions = side.corpus.positions
    terms = side.corpus.lexicon.forms["term"][positions.forms[positions.words_of(segments.sentences)]]
    units = np.repeat(segments.units, positions.sentence_lengths[segments.sentences])
    pairs = np.unique((units * side.word_count + terms)[terms >= 0])
    return np.bincount(pairs % side.word_count, minlength=side.word_count)
