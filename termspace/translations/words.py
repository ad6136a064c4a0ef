"""How well each word of the other language would translate each word of an expression."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from termspace.base.arrays import Scores
from termspace.base.text import fold, normalise
from termspace.translations.bridge import Bridge, spelt_alike
from termspace.translations.sides import ContentWord, Expression

_CHANCE_SPELLING = 0.45
_CHANCE_COSINE = 0.45
_CHANCE_LINK = 0.03
_SURE_LINK = 0.5
_LONGEST_PART = 4


class RecordedEquivalent(NamedTuple):
    """An equivalent that a termbase gives."""

    original: str
    """Normalised."""
    equivalent: str
    deprecated: bool
    termbase: str
    concept: str


class KnownPart(NamedTuple):
    """The termbase's equivalent of a part of the query."""

    entry: RecordedEquivalent
    places: list[int]
    """Of the part's words in the query."""
    terms: set[int]
    """Of the equivalent's words."""


class WordTable:
    def __init__(self, bridge: Bridge, query: Expression, glossary: Iterable[RecordedEquivalent]) -> None:
        self._bridge, self._query = bridge, query
        self._spellings = [fold(word.text) for word in query.words]
        self.likeness = np.array([self._row(word) for word in query.words])
        """From 0 to 1: a row for each word of the query, and a column for each single word of the target."""
        self._known: list[KnownPart] = []
        for entry in glossary:
            self._learn(entry)

    def against(self, candidate: Expression) -> Scores:
        """A column for each of its words."""
        likeness = self.likeness.take([word.term for word in candidate.words], axis=1, mode="clip")
        for place, word in enumerate(candidate.words):
            if not 0 <= word.term < self._bridge.target.word_count:
                likeness[:, place] = _above(spelt_alike(self._spellings, [fold(word.text)])[:, 0], _CHANCE_SPELLING)
        return likeness

    def known_in(self, candidate: Expression) -> list[KnownPart]:
        return [known for known in self._known if known.terms <= {word.term for word in candidate.words}]

    def share_known(self, candidate: Expression) -> float:
        """How much of a phrase and its candidate the termbase pairs off, from 0 to 1."""
        known = self.known_in(candidate)
        if not known or len(self._query.words) == 1:
            return 0
        ours = {place for one in known for place in one.places}
        theirs = {term for one in known for term in one.terms}
        return min(len(ours) / len(self._query.words), len(theirs) / len(candidate.words))

    def _row(self, word: ContentWord) -> Scores:
        bridge, source, target = self._bridge, self._bridge.source, self._bridge.target
        signs = [_above(spelt_alike([fold(word.text)], target.spellings[: target.word_count])[0], _CHANCE_SPELLING)]
        if word.term >= 0 and bridge.encoded:
            cosines = target.encoded[: target.word_count] @ source.encoded[word.term]
            signs = [(signs[0] + 3 * _above(cosines, _CHANCE_COSINE)) / 4, _above(cosines, _CHANCE_COSINE)]
        if 0 <= word.term < source.word_count and len(bridge.parallel):
            links = bridge.parallel.mutual_links[[source.word_lemmas[word.term]]].toarray()[0]
            signs.append(_above(links[target.word_lemmas], _CHANCE_LINK, _SURE_LINK))
        return np.asarray(np.max(signs, axis=0))

    def _learn(self, entry: RecordedEquivalent) -> None:
        ours = {word.text for word in self._bridge.source.expression(entry.original).words}
        rows = [row for row, word in enumerate(self._query.words) if word.text in ours]
        theirs = {word.term for word in self._bridge.target.expression(entry.equivalent).words}
        columns = [term for term in theirs if 0 <= term < self._bridge.target.word_count]
        if rows and columns and not entry.deprecated:
            self.likeness[np.ix_(rows, columns)] = 1
            self._known.append(KnownPart(entry, rows, theirs))


def parts_of(query: Expression) -> set[str]:
    """The normalised texts under which a termbase might have a word of the query, or a run of them."""
    runs = _runs(query.text.split())
    return set(map(normalise, (*runs, *(word.text for word in query.words))))


def _runs(words: Sequence[str]) -> Iterator[str]:
    for length in range(1, min(len(words) - 1, _LONGEST_PART) + 1):
        yield from (" ".join(words[start : start + length]) for start in range(len(words) - length + 1))


def _above(values: Scores, chance: float, sure: float = 1) -> Scores:
    return np.asarray(np.clip((values - chance) / (sure - chance), 0, 1), np.float32)
