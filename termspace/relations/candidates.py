"""The few hundred terms worth scoring for each of some queries, and what is known of each pair."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from termspace.base.arrays import Ids, Mask, Matrix, Scores
from termspace.language.term import Term
from termspace.relations.facts import Facts
from termspace.relations.profiles import Profile
from termspace.relations.table import TermTable
from termspace.relations.wording import Comparison
from termspace.vectors.similarity import among_best, unit_rows

_PEERS = 10

SOURCES: dict[str, Callable[[Facts, Term], Sequence[int]]] = {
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
"""The ways of being alike that make a term a candidate, beside the models and the patterns."""


class Query(NamedTuple):
    term: Term
    profile: Profile
    id: int | None = None
    """None for a phrase that is no term of the build."""


class Candidates:
    """Arrays are by pair of a query and a candidate. Many queries go at once, so that numpy does the work.

    `owners` is the pair's place among the queries, and `ids` its candidate.
    """

    def __init__(self, facts: Facts, queries: Sequence[Query], cosines: Mapping[str, Scores]) -> None:
        """`cosines` has, for each model, a row for each query and a column for each term."""
        self.facts = facts
        self.asked = TermTable(facts.state, [query.term for query in queries], [query.profile for query in queries])
        self.rows = {role: cosines[model] for role, model in facts.state.models.items()}
        self.ordered = {role: np.sort(rows[:, : facts.words or None]) for role, rows in self.rows.items()}
        """The cosines of all single words, rising. Multi-word terms move no word's rank."""
        self._alike = {
            source: [SOURCES[source](facts, query.term) for query in queries] for source in facts.state.sources
        }
        self.allowed = np.tile(facts.known, (len(queries), 1))
        """By query and term."""
        for place, query in enumerate(queries):
            if query.id is not None:
                self.allowed[place, query.id] = False
        self.owners, self.ids = np.divmod(np.flatnonzero(self._chosen() & self.allowed), len(facts.terms))
        self._places = np.full(self.allowed.shape, len(self.ids), np.int32)
        self._places[self.owners, self.ids] = np.arange(len(self.ids))
        edges = np.searchsorted(self.owners, np.arange(len(queries) + 1)).tolist()
        self.stretches = [slice(start, end) for start, end in pairwise(edges)]
        """The pairs of each query."""
        self.cosines = {role: rows[self.owners, self.ids] for role, rows in self.rows.items()}
        self.ranks = {role: self._ranks(role) for role in self.rows}

    @classmethod
    def of_terms(cls, facts: Facts, terms: Sequence[int], cosines: Mapping[str, Scores]) -> Self:
        return cls(facts, [Query(facts.terms[id_], facts.profiles[id_], id_) for id_ in terms], cosines)

    def _chosen(self) -> Mask:
        words, reach, chosen = self.facts.words, self.facts.state.reach, np.zeros_like(self.allowed)
        least = -np.inf if reach.unrelated else 0
        for role, rows in self.rows.items():
            chosen[:, :words] |= among_best(rows[:, :words], reach.words, least, self.ordered[role])
            chosen[:, words:] |= among_best(rows[:, words:], reach.phrases, least)
        for terms in self._alike.values():
            chosen[_cells(terms)] = True
        for row, profile in zip(chosen, self.asked.profiles, strict=True):
            others = profile.matches["other"]
            row[others[: reach.matches]] = True
            row[others[self.facts.hierarchical[profile.matches["pattern"]]][: reach.matches]] = True
        return chosen

    def spread(self, terms: Sequence[Sequence[int] | Ids], values: Scores | float = 1) -> Scores:
        """Values of some terms for each query, with zero for its other candidates."""
        spread = np.zeros(len(self.ids) + 1, np.float32)
        spread[self._places[_cells(terms)]] = values
        return spread[:-1]

    def alike(self, source: str) -> Scores:
        return self.spread(self._alike[source])

    def count(self, patterns: Mask) -> Scores:
        """How often the patterns join each pair: with the candidate as X, and with the query as X."""
        matches = self.asked.matches
        cells = 2 * self._match_places + matches["first"]
        counts = np.bincount(cells, matches["count"] * patterns[matches["pattern"]], 2 * len(self.ids) + 2)
        return counts.astype(np.float32).reshape(-1, 2)[:-1].T

    @cached_property
    def _match_places(self) -> Ids:
        places: Ids = self._places[self.asked.match_owners, self.asked.matches["other"]]
        return places

    def _ranks(self, role: str) -> Ids:
        ordered, cosines = self.ordered[role], self.cosines[role]
        below = [row.searchsorted(cosines[some], "right") for row, some in zip(ordered, self.stretches, strict=True)]
        ranks: Ids = ordered.shape[1] + 1 - np.concatenate(below)
        return ranks

    @cached_property
    def prefix(self) -> Ids:
        """How many first letters the two have in common."""
        letters = self.facts.letters[self.ids]
        lengths: Ids = ((letters != self.asked.letters[self.owners]) | (letters == 0)).argmax(axis=1)
        return lengths

    @cached_property
    def same_grammar(self) -> Scores:
        grammars = self.facts.traits["grammar"][self.ids], self.asked.traits["grammar"][self.owners]
        return np.asarray(np.einsum("ij,ij->i", *grammars))

    @cached_property
    def with_phrase(self) -> Ids:
        """The pairs that hold a multi-word term."""
        return np.flatnonzero(self.facts.multi_word[self.ids] | self.asked.multi_word[self.owners])

    @cached_property
    def wording(self) -> Comparison:
        """Of the pairs `with_phrase`."""
        wording = self.facts.wording
        asked = wording.describe(self.asked.terms)
        return Comparison(asked.of(self.owners[self.with_phrase]), wording.words.of(self.ids[self.with_phrase]))

    @cached_property
    def peers(self) -> Matrix:
        """By query, a weight for each of the few words that are used most like it."""
        near = np.add(*((self.ranks[role] <= _PEERS) / self.ranks[role] for role in ("narrow", "syntactic")))
        chosen = np.flatnonzero((near > 0) & (self.cosines["narrow"] > 0) & (self.ids < self.facts.words))
        cells = self.owners[chosen], self.ids[chosen]
        return sparse.csr_array((np.sqrt(near[chosen], dtype=np.float32), cells), self.allowed.shape)

    @cached_property
    def near_kin(self) -> Scores:
        """By query and term, the cosine with the query's derivatives, over that of their tenth neighbour."""
        model = self.facts.vectors[self.facts.state.models["narrow"]]
        kin = [self.facts.spelling.kin(term) for term in self.asked.terms]
        near = np.zeros(self.allowed.shape, np.float32)
        if having := [place for place, some in enumerate(kin) if some]:
            owners, ids = _cells([kin[place] for place in having])
            sums = sparse.csr_array((np.ones(len(ids), np.float32), (owners, np.arange(len(ids))))) @ model.rows[ids]
            cosines = np.maximum(model.cosines(unit_rows(sums)), 0)
            cosines[owners, ids] = 0
            tenth = np.sort(cosines[:, : self.facts.words])[:, -_PEERS:][:, :1]
            near[having] = cosines / np.maximum(tenth, 0.01)
        return near * self.allowed

    @cached_property
    def coordination(self) -> Scores:
        return self.count(~self.facts.hierarchical)

    @cached_property
    def hierarchy(self) -> Scores:
        """How often a pattern makes each candidate narrower than the query, and how often broader."""
        return self.count(self.facts.hierarchical)

    @cached_property
    def directions(self) -> Ids:
        narrower, broader = self.hierarchy
        by_pattern = (broader > 2 * narrower).astype(int) - (narrower > 2 * broader)
        by_head = self.alike("wider") - self.alike("narrower")
        return np.where(by_head, by_head, by_pattern).astype(np.int8)

    @cached_property
    def partitive(self) -> Mask:
        """Some patterns of parts also match one of kinds, so a tie counts for the part."""
        parts = self.count(self.facts.kinds == "part")
        as_part = np.where(self.directions < 0, *parts)
        in_all = np.where(self.directions < 0, *self.hierarchy)
        by_pattern = (self.directions != 0) & (self.alike("wider") + self.alike("narrower") == 0)
        partitive: Mask = by_pattern & (2 * as_part >= in_all)
        return partitive


def _cells(terms: Sequence[Sequence[int] | Ids]) -> tuple[Ids, Ids]:
    queries = np.repeat(np.arange(len(terms)), [len(some) for some in terms])
    return queries, np.fromiter(chain.from_iterable(terms), int, len(queries))
