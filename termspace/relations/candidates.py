"""The few hundred terms worth scoring for each of some queries."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from itertools import chain, pairwise
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from termspace.base.arrays import Ids, Mask, Scores
from termspace.language.term import Term
from termspace.relations.facts import Facts
from termspace.relations.profiles import Profile
from termspace.relations.table import TermTable
from termspace.vectors.similarity import among_best

T = TypeVar("T")

_WORDS_PER_MODEL = 80
_PHRASES_PER_MODEL = 25
_PATTERN_MATCHES = 120

LIKENESSES: dict[str, Callable[[Facts, Term], Sequence[int]]] = {
    "beginning": lambda facts, term: facts.spelling.same_beginning(term),
    "stem": lambda facts, term: facts.spelling.same_stem(term),
    "ending": lambda facts, term: facts.spelling.same_ending(term),
    "negation": lambda facts, term: facts.spelling.negations(term),
    "opposite": lambda facts, term: facts.spelling.opposites(term),
    "wider": lambda facts, term: facts.spelling.wider_phrases(term),
    "narrower": lambda facts, term: facts.spelling.narrower_phrases(term),
    "variant": lambda _, term: term.variants,
    "one word apart": lambda facts, term: facts.wording.one_word_apart(term),
    "initials": lambda facts, term: facts.wording.same_initials(term),
}
"""The ways of being spelt or worded alike that make a term a candidate, beside the models and the patterns."""


class Query(NamedTuple):
    term: Term
    profile: Profile
    id: int | None = None
    """None for a phrase that is no term of the build."""


class Candidates:
    """Pairs of a query and one of its candidates. Many queries go at once, so that numpy does the work.

    Pair `n` joins query number `owners[n]` to the term `ids[n]`. So `asked.lengths[owners]` is the length of each
    pair's query, and `facts.lengths[ids]` that of its candidate. The pairs of one query stand together.
    """

    def __init__(self, facts: Facts, queries: Sequence[Query], cosines: Mapping[str, Scores]) -> None:
        """`cosines` has, for each model, a row for each query and a column for each term."""
        self.facts = facts
        self.asked = TermTable(facts.state, [query.term for query in queries], [query.profile for query in queries])
        self.allowed = _allowed(facts, queries)
        """By query and term: whether the term has a place in the query's ranking."""
        self.all_cosines = {role: cosines[model] for role, model in facts.state.models.items()}
        """By role, then by query and term."""
        by_model = {model: np.sort(cosines[model][:, : facts.words or None]) for model in facts.vectors}
        self._sorted_cosines = {role: by_model[model] for role, model in facts.state.models.items()}
        self._alike = {name: [find(facts, query.term) for query in queries] for name, find in LIKENESSES.items()}

        chosen = self._near_in_a_model() | self._alike_in_letters() | self._joined_by_a_pattern()
        self.owners, self.ids = np.divmod(np.flatnonzero(chosen & self.allowed), len(facts.terms))
        starts = np.searchsorted(self.owners, np.arange(len(queries) + 1)).tolist()
        self.by_query = [slice(start, end) for start, end in pairwise(starts)]
        self._pair_numbers = np.full(self.allowed.shape, -1, np.int32)
        self._pair_numbers[self.owners, self.ids] = np.arange(len(self))

        self.cosines = {role: rows[self.owners, self.ids] for role, rows in self.all_cosines.items()}
        self.ranks = {role: self._ranks(role) for role in self.cosines}
        """From 1, among single words: multi-word terms move no word's rank."""
        self.remembered: dict[object, Any] = {}

    @classmethod
    def of_terms(cls, facts: Facts, terms: Sequence[int], cosines: Mapping[str, Scores]) -> Self:
        return cls(facts, [Query(facts.terms[id_], facts.profiles[id_], id_) for id_ in terms], cosines)

    def __len__(self) -> int:
        return len(self.ids)

    def cosine_at_rank(self, role: str, rank: int) -> Scores:
        """By query, the cosine of its neighbour of that rank, or of its last."""
        return self._sorted_cosines[role][:, -rank:][:, 0]

    def alike(self, likeness: str) -> Scores:
        """1 for the pairs that have one of the LIKENESSES, and 0 for the others."""
        return self.by_pair(self._alike[likeness], 1)

    def by_pair(self, terms_by_query: Sequence[Sequence[int]], values: Scores | float) -> Scores:
        """The values of some terms for each query, with 0 for its other candidates."""
        pairs = self._pair_numbers[cells_of(terms_by_query)]
        is_candidate = pairs >= 0
        found = np.zeros(len(self), np.float32)
        found[pairs[is_candidate]] = np.broadcast_to(values, len(pairs))[is_candidate]
        return found

    def count_matches(self, patterns: Mask) -> tuple[Scores, Scores]:
        """How often those patterns join each pair: with the candidate as their X, and with the query as their X."""
        wanted = patterns[self.asked.matches["pattern"]]
        matches = self.asked.matches[wanted]
        pairs = self._pair_numbers[self.asked.match_owners[wanted], matches["other"]]

        def count(side: Mask) -> Scores:
            counted = side & (pairs >= 0)
            return np.bincount(pairs[counted], matches["count"][counted], len(self)).astype(np.float32)

        return count(~matches["first"]), count(matches["first"])

    def _near_in_a_model(self) -> Mask:
        words, near = self.facts.words, np.zeros_like(self.allowed)
        for role, rows in self.all_cosines.items():
            near[:, :words] |= among_best(rows[:, :words], _WORDS_PER_MODEL, self._sorted_cosines[role])
            near[:, words:] |= among_best(rows[:, words:], _PHRASES_PER_MODEL)
        return near

    def _alike_in_letters(self) -> Mask:
        alike = np.zeros_like(self.allowed)
        for terms_by_query in self._alike.values():
            alike[cells_of(terms_by_query)] = True
        return alike

    def _joined_by_a_pattern(self) -> Mask:
        """Patterns of hierarchy are rare, so they have a quota of their own."""
        joined = np.zeros_like(self.allowed)
        for row, profile in zip(joined, self.asked.profiles, strict=True):
            others = profile.matches["other"]
            in_hierarchy = others[self.facts.hierarchical[profile.matches["pattern"]]]
            row[others[:_PATTERN_MATCHES]] = row[in_hierarchy[:_PATTERN_MATCHES]] = True
        return joined

    def _ranks(self, role: str) -> Ids:
        ranks = np.empty(len(self), np.int64)
        for rising, pairs in zip(self._sorted_cosines[role], self.by_query, strict=True):
            ranks[pairs] = 1 + len(rising) - rising.searchsorted(self.cosines[role][pairs], "right")
        return ranks


def remembered(compute: Callable[..., T]) -> Callable[..., T]:
    """For a function of some candidates that several features need, so that it runs once for them."""

    @wraps(compute)
    def once(candidates: Candidates, *arguments: str) -> T:
        if (compute, arguments) not in candidates.remembered:
            candidates.remembered[compute, arguments] = compute(candidates, *arguments)
        value: T = candidates.remembered[compute, arguments]
        return value

    return once


def cells_of(terms_by_query: Sequence[Sequence[int]]) -> tuple[Ids, Ids]:
    """As an index into an array by query and term."""
    queries = np.repeat(np.arange(len(terms_by_query)), [len(terms) for terms in terms_by_query])
    return queries, np.fromiter(chain.from_iterable(terms_by_query), int, len(queries))


def _allowed(facts: Facts, queries: Sequence[Query]) -> Mask:
    allowed = np.tile(facts.known, (len(queries), 1))
    for row, query in zip(allowed, queries, strict=True):
        if query.id is not None:
            row[query.id] = False
    return allowed
