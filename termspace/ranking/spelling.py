"""Which terms look alike, and in what way."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

import numpy as np

from termspace.ranking.state import Affixes
from termspace.similarity import Ids
from termspace.terms import Term, fold

_LETTERS = 24
_SHORTEST_STEM = 3
_PREFIX = 4
_MOST_ALIKE = 60


class Spelling:
    """Each search gives the ids of terms, the frequent first. Those about letters cover single words only."""

    def __init__(self, terms: Sequence[Term], affixes: Affixes) -> None:
        self._terms, self._affixes = terms, affixes
        self._suffixes = frozenset(map(fold, affixes.suffixes))
        self._negative = [fold(prefix) for prefix in affixes.negative_prefixes]
        opposed = [(fold(one), fold(other)) for one, other in affixes.opposed_prefixes]
        self._opposed = [*opposed, *((other, one) for one, other in opposed)]
        self._words = ["" if term.multi_word else fold(term.key) for term in terms]
        self.lengths = np.array([min(len(word), _LETTERS) for word in self._words])
        self._letters = np.array(self._words, f"U{_LETTERS}").view(np.uint32).reshape(len(terms), _LETTERS)
        self._by_word = self._index(lambda id_: [self._words[id_]])
        self._by_prefix = self._index(lambda id_: [self._words[id_][:_PREFIX]])
        self._by_stem = self._index(self._stems)
        self._by_ending = self._index(self._endings)
        self._by_form = self._index(lambda id_: terms[id_].forms)
        self._by_head = self._index(self._heads)
        self._by_part = self._index(lambda id_: terms[id_].key.split() if terms[id_].multi_word else ())
        keys = {term.key for term in terms}
        self.participles = np.array([not keys.isdisjoint(self._verbs(term.key)) for term in terms])
        """The terms that look like the past participle of another."""

    def shared_prefix(self, term: int, others: Ids) -> Ids:
        same = (self._letters[others] == self._letters[term]) & (self._letters[term] > 0)
        lengths: Ids = np.logical_and.accumulate(same, axis=1).sum(axis=1)
        return lengths

    def same_beginning(self, term: int) -> list[int]:
        return _find(self._by_prefix, [self._words[term][:_PREFIX]])

    def same_stem(self, term: int) -> list[int]:
        """`pollute`, `pollution`, `pollutant`."""
        return _find(self._by_stem, self._stems(term))

    def same_ending(self, term: int) -> list[int]:
        """One ends in the other: `water`, `groundwater`."""
        return _find(self._by_word, self._endings(term)) + _find(self._by_ending, [self._words[term]])

    def negations(self, term: int) -> list[int]:
        word = self._words[term]
        bare = [word.removeprefix(prefix) for prefix in self._negative if word.startswith(prefix)]
        negated = [prefix + word for prefix in self._negative] if len(word) > _SHORTEST_STEM else []
        return _find(self._by_word, [*negated, *(rest for rest in bare if len(rest) > _SHORTEST_STEM)])

    def opposites(self, term: int) -> list[int]:
        """`import`, `export`."""
        word = self._words[term]
        swapped = (
            other + word[len(one) :]
            for one, other in self._opposed
            if word.startswith(one) and len(word) > len(one) + 2
        )
        return _find(self._by_word, swapped)

    def wider_phrases(self, term: int) -> list[int]:
        """`gas` for `greenhouse gas`."""
        return [id_ for id_ in _find(self._by_form, self._heads(term)) if id_ != term]

    def narrower_phrases(self, term: int) -> list[int]:
        """`greenhouse gas` for `gas`."""
        return _find(self._by_head, self._terms[term].forms)

    def variants(self, term: int) -> list[int]:
        return list(self._terms[term].variants)

    def overlapping(self, term: int) -> list[int]:
        """One holds the other as a word, in any place."""
        own = self._terms[term]
        if own.multi_word:
            return _find(self._by_form, own.key.split())
        return [id_ for form in own.forms for id_ in self._by_part.get(form, ())]

    def _verbs(self, key: str) -> list[str]:
        return [
            key.removesuffix(ending) + verb for ending, verb in self._affixes.past_participles if key.endswith(ending)
        ]

    def _stems(self, term: int) -> set[str]:
        word = self._words[term]
        cuts = range(_SHORTEST_STEM, len(word))
        stems = {word, *(word[:cut] for cut in cuts if word[cut:] in self._suffixes)}
        return {re.sub(r"(.)\1$", r"\1", stem) for stem in stems}

    def _endings(self, term: int) -> list[str]:
        word = self._words[term]
        return [word[cut:] for cut in range(2, len(word) - _SHORTEST_STEM)]

    def _heads(self, term: int) -> list[str]:
        words = self._terms[term].key.split()
        if self._affixes.head_first:
            return [" ".join(words[:cut]) for cut in range(1, len(words))]
        if any(word in self._affixes.linkers for word in words[1:]):  # `level of ambition` is a level
            return [" ".join(words[: next(i for i, word in enumerate(words) if i and word in self._affixes.linkers)])]
        return [" ".join(words[cut:]) for cut in range(1, len(words))]

    def _index(self, keys: Callable[[int], Iterable[str]]) -> dict[Hashable, list[int]]:
        index = defaultdict[Hashable, list[int]](list)
        for id_ in range(len(self._terms)):
            for key in filter(None, keys(id_)):
                index[key].append(id_)
        return index


def _find(index: dict[Hashable, list[int]], keys: Iterable[str]) -> list[int]:
    return [id_ for key in keys for id_ in index.get(key, ())[:_MOST_ALIKE]]
