"""The words that terms are made of, and how two terms' words compare."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from termspace.base.arrays import Ids, Mask
from termspace.base.text import fold
from termspace.language.term import Term
from termspace.relations.rankers import Affixes
from termspace.relations.spelling import find, index

_MOST_WORDS = 5
_LONGEST_FUNCTION_WORD = 3
_ROOT = 6
_BETWEEN_WORDS = re.compile("[ ']")
_NONE = -1


class Words(NamedTuple):
    """Of some terms: a row each, padded with -1."""

    words: Ids
    """Content words, the head first. One that is a term has that term's id, and any other a higher number."""
    roots: Ids
    """Their first letters, as numbers: `hazard` and `hazardous` have one root."""
    negated: Mask
    """By term: whether a word such as `non` stands in it."""

    def of(self, places: Ids) -> "Words":
        return Words(self.words[places], self.roots[places], self.negated[places])


class TermWords:
    def __init__(self, terms: Sequence[Term], affixes: Affixes) -> None:
        self._terms = terms
        self._affixes = affixes
        # The prefixes that take a hyphen are those that may also stand alone.
        self._negators = {prefix[:-1] for prefix in affixes.negative_prefixes if prefix.endswith("-")}
        singles = [(id_, term) for id_, term in enumerate(terms) if not term.multi_word]
        self._ids = {form: id_ for id_, term in reversed(singles) for form in term.forms}
        self._ids |= {term.key: id_ for id_, term in singles}
        self.words = self.describe(terms)
        self._by_rest = index(map(self._rests, terms))
        self._by_initials = index(map(self._initials, terms))
        self._by_acronym = index([_acronym(term)] for term in terms)

    def describe(self, terms: Sequence[Term]) -> Words:
        words, roots = np.full((2, len(terms), _MOST_WORDS), _NONE, np.int64)
        for place, term in enumerate(terms):
            for column, word in enumerate(self._lemmas(term)[:_MOST_WORDS]):
                words[place, column] = self._ids.get(word, len(self._terms) + _number(word))
                roots[place, column] = _number("-".join(part[:_ROOT] for part in fold(word).split("-")))
        negated = [term.multi_word and not self._negators.isdisjoint(term.key.split()) for term in terms]
        return Words(words, roots, np.array(negated, bool))

    def one_word_apart(self, term: Term) -> list[int]:
        """`solar power` and `wind energy` for `wind power`, and `power of the wind` too."""
        return find(self._by_rest, self._rests(term))

    def same_initials(self, term: Term) -> list[int]:
        """`HAWT` for `horizontal axis wind turbine`, and the other way."""
        return find(self._by_acronym, self._initials(term)) + find(self._by_initials, [_acronym(term)])

    def _lemmas(self, term: Term) -> list[str]:
        """Of the content words, the head first."""
        if not term.multi_word:
            return [term.key]
        words = _BETWEEN_WORDS.split(term.key)
        if not self._affixes.head_first:
            linkers = [place for place, word in enumerate(words) if place and word in self._affixes.linkers]
            words.insert(0, words.pop(min(linkers, default=len(words)) - 1))
        return [self._terms[self._ids[word]].key if word in self._ids else word for word in self._content(words)]

    def _content(self, words: Sequence[str]) -> list[str]:
        plain = (word for word in words if word not in self._negators)
        return [word for word in plain if word in self._ids or len(word) > _LONGEST_FUNCTION_WORD or word.isdigit()]

    def _rests(self, term: Term) -> set[frozenset[str]]:
        lemmas = frozenset(self._lemmas(term))
        return {lemmas - {lemma} for lemma in lemmas}

    def _initials(self, term: Term) -> set[str]:
        if not term.multi_word:
            return set()
        words = [word for word in re.split("[ '-]", term.key) if word]
        return {fold("".join(word[0] for word in some)) for some in (words, self._content(words))}


class Comparison:
    """Of each row of `one` with the same row of `other`."""

    def __init__(self, one: Words, other: Words) -> None:
        size, other_size = ((side.words != _NONE).sum(axis=1) for side in (one, other))
        lost, gained = _absent(one.words, other.words), _absent(other.words, one.words)
        all_roots = ~_absent(one.roots, other.roots).any(axis=1)
        all_other_roots = ~_absent(other.roots, one.roots).any(axis=1)
        phrases = (size > 1) & (other_size > 1)

        self.same_head: Mask = one.words[:, 0] == other.words[:, 0]
        self.within: Mask = (all_roots | all_other_roots) & (size != other_size)
        """All of one's words, or words of their roots, are in the longer other."""
        same_content = ~lost.any(axis=1) & ~gained.any(axis=1)
        self.negated: Mask = same_content & (one.negated != other.negated)
        self.same_words: Mask = phrases & same_content & ~self.negated
        self.same_roots: Mask = phrases & all_roots & all_other_roots & ~same_content
        self.swapped: Mask = phrases & (lost.sum(axis=1) == 1) & (gained.sum(axis=1) == 1)
        """They differ in one word, which is `before` in one and `after` in the other."""
        self.before: Ids = np.where(lost, one.words, _NONE).max(axis=1)
        self.after: Ids = np.where(gained, other.words, _NONE).max(axis=1)


def _absent(words: Ids, others: Ids) -> Mask:
    absent: Mask = words != _NONE
    for column in others.T:
        absent &= words != column[:, None]
    return absent


def _number(text: str) -> int:
    return hash(text) % 2**62


def _acronym(term: Term) -> str:
    return fold(term.key) if term.display.isupper() and not term.multi_word else ""
