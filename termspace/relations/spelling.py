"""Which terms look alike, and in what way."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np

from termspace.base.text import fold
from termspace.language.term import Term
from termspace.relations.rankers import Affixes

Index = Mapping[Hashable, list[int]]

MOST_KIN = 3

_SHORTEST_STEM = 3
_PREFIX = 4
_MOST_ALIKE = 60
_DOUBLED_END = re.compile(r"(.)\1$")


class Morphology:
    """Each search takes any term, and gives the ids of the build's, the frequent first.

    Those about letters cover single words only.
    """

    def __init__(self, terms: Sequence[Term], affixes: Affixes) -> None:
        self._affixes = affixes
        self._suffixes = frozenset(map(fold, affixes.suffixes))
        self._negative = [fold(prefix) for prefix in affixes.negative_prefixes]
        opposed = [(fold(one), fold(other)) for one, other in affixes.opposed_prefixes]
        self._opposed = [*opposed, *((other, one) for one, other in opposed)]
        self._words = words = list(map(single_word, terms))
        self._by_word = index([word] for word in words)
        self._by_prefix = index([word[:_PREFIX]] for word in words)
        self._by_stem = index(map(self._stems, words))
        self._by_ending = index(map(_endings, words))
        self._by_form = index(term.forms for term in terms)
        self._by_head = index(map(self._heads, terms))
        self._by_letters = index([_letters(term)] for term in terms)
        keys = {term.key for term in terms}
        self.participles = np.array([not keys.isdisjoint(self._verbs(term.key)) for term in terms])
        """The terms that look like the past participle of another."""

    def same_beginning(self, term: Term) -> list[int]:
        return find(self._by_prefix, [single_word(term)[:_PREFIX]])

    def same_stem(self, term: Term) -> list[int]:
        """`pollute`, `pollution`, `pollutant`."""
        return find(self._by_stem, self._stems(single_word(term)))

    def kin(self, term: Term) -> list[int]:
        """The commonest other words that surely have its stem."""
        word = single_word(term)
        start = word[:_PREFIX]
        alike = sorted(set(self.same_stem(term)))
        return [id_ for id_ in alike if self._words[id_][:_PREFIX] == start and self._words[id_] != word][:MOST_KIN]

    def same_ending(self, term: Term) -> list[int]:
        """One ends in the other: `water`, `groundwater`."""
        word = single_word(term)
        return find(self._by_word, _endings(word)) + find(self._by_ending, [word])

    def negations(self, term: Term) -> list[int]:
        word = single_word(term)
        bare = [word.removeprefix(prefix) for prefix in self._negative if word.startswith(prefix)]
        negated = [prefix + word for prefix in self._negative] if len(word) > _SHORTEST_STEM else []
        return find(self._by_word, [*negated, *(rest for rest in bare if len(rest) > _SHORTEST_STEM)])

    def opposites(self, term: Term) -> list[int]:
        """`import`, `export`."""
        word = single_word(term)
        swapped = (
            other + word[len(one) :]
            for one, other in self._opposed
            if word.startswith(one) and len(word) > len(one) + 2
        )
        return find(self._by_word, swapped)

    def wider_phrases(self, term: Term) -> list[int]:
        """`gas` for `greenhouse gas`."""
        return find(self._by_form, self._heads(term))

    def narrower_phrases(self, term: Term) -> list[int]:
        """`greenhouse gas` for `gas`."""
        return find(self._by_head, term.forms)

    def same_letters(self, term: Term) -> list[int]:
        """But for spaces and hyphens: `waste water`, `wastewater`. This one covers phrases too."""
        return find(self._by_letters, [_letters(term)])

    def _verbs(self, key: str) -> list[str]:
        return [
            key.removesuffix(ending) + verb for ending, verb in self._affixes.past_participles if key.endswith(ending)
        ]

    def _stems(self, word: str) -> set[str]:
        cuts = range(_SHORTEST_STEM, len(word))
        stems = {word, *(word[:cut] for cut in cuts if word[cut:] in self._suffixes)}
        return {_DOUBLED_END.sub(r"\1", stem) for stem in stems}

    def _heads(self, term: Term) -> list[str]:
        words = term.key.split()
        if len(words) > 2 and words[1 if self._affixes.head_first else -2] in self._affixes.conjunctions:
            return []  # `costs and benefits` are no kind of benefit
        if self._affixes.head_first:
            return [" ".join(words[:cut]) for cut in range(1, len(words))]
        if any(word in self._affixes.linkers for word in words[1:]):  # `level of ambition` is a level
            return [" ".join(words[: next(i for i, word in enumerate(words) if i and word in self._affixes.linkers)])]
        return [" ".join(words[cut:]) for cut in range(1, len(words))]


def single_word(term: Term) -> str:
    """In ASCII, and empty for a multi-word term."""
    return "" if term.multi_word else term.key.lower() if term.key.isascii() else fold(term.key)


def index(keys_by_term: Iterable[Iterable[Hashable]]) -> Index:
    found = defaultdict[Hashable, list[int]](list)
    for id_, keys in enumerate(keys_by_term):
        for key in filter(None, keys):
            found[key].append(id_)
    return found


def find(terms: Index, keys: Iterable[Hashable]) -> list[int]:
    return [id_ for key in keys for id_ in terms.get(key, ())[:_MOST_ALIKE]]


def _letters(term: Term) -> str:
    return term.key.replace(" ", "").replace("-", "")


def _endings(word: str) -> list[str]:
    return [word[cut:] for cut in range(2, len(word) - _SHORTEST_STEM)]
