"""The few hundred terms worth scoring for a query, and what is known of each."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import numpy as np

from termspace.build import Profile
from termspace.ranking.spelling import Spelling
from termspace.ranking.state import RankerState
from termspace.similarity import Ids, Mask, Scores, Vectors, best
from termspace.terms import Term

_WORDS_PER_MODEL = 120
_PHRASES_PER_MODEL = 30
_MATCHES = 200
_TAGS = {"NOUN": 0, "PROPN": 0, "VERB": 1, "ADJ": 2, "ADV": 3}

SOURCES: dict[str, Callable[[Spelling, int], list[int]]] = {
    "beginning": Spelling.same_beginning,
    "stem": Spelling.same_stem,
    "ending": Spelling.same_ending,
    "negation": Spelling.negations,
    "opposite": Spelling.opposites,
    "wider": Spelling.wider_phrases,
    "narrower": Spelling.narrower_phrases,
    "variant": Spelling.variants,
}
"""The ways of being alike that make a term a candidate, beside the models and the patterns."""


class Facts:
    """A build as its rankers see it."""

    def __init__(
        self, state: RankerState, terms: Sequence[Term], vectors: Mapping[str, Vectors], profiles: Sequence[Profile]
    ) -> None:
        self.state, self.terms, self.vectors, self.profiles = state, terms, vectors, profiles
        self.spelling = Spelling(terms, state.affixes)
        self.words = sum(not term.multi_word for term in terms)
        self.frequencies = np.array([term.frequency for term in terms], np.float32) + 1
        self.documents = np.array([term.documents for term in terms], np.float32) + 1
        self.capitalised = np.array([term.display != term.display.lower() for term in terms])
        self.traits = np.frombuffer(b"".join(profile.traits.tobytes() for profile in profiles), state.trait_type)
        self.known: Mask = np.logical_or.reduce([model.known for model in vectors.values()])
        self.kinds = np.array(state.pattern_kinds, str)
        self.hierarchical = np.isin(np.arange(len(self.kinds)), state.hierarchy_patterns)
        self.pos = np.zeros((len(terms), max(_TAGS.values()) + 1), np.float32)
        for id_, term in enumerate(terms):
            for tag in term.pos.keys() & _TAGS:
                self.pos[id_, _TAGS[tag]] += term.pos[tag]
        self.matched = np.array([profile.matches["count"].sum() for profile in profiles], np.float32) + 1

    def candidates(self, term: int) -> "Candidates":
        return Candidates(self, term, {name: model.similar_to([term])[0] for name, model in self.vectors.items()})


class Candidates:
    """`rows` are the query's cosines in each model. Every other array is by candidate."""

    def __init__(self, facts: Facts, term: int, rows: Mapping[str, Scores]) -> None:
        self.facts, self.term = facts, term
        self.rows = {role: rows[model] for role, model in facts.state.models.items()}
        self.alike = {source: SOURCES[source](facts.spelling, term) for source in facts.state.sources}
        words = facts.words
        chosen = np.zeros(len(facts.terms), bool)
        for row in self.rows.values():
            chosen[best(row[:words], _WORDS_PER_MODEL)] = True
            chosen[words + best(row[words:], _PHRASES_PER_MODEL)] = True
        chosen[[id_ for ids in self.alike.values() for id_ in ids]] = True
        matches = facts.profiles[term].matches
        chosen[matches["other"][:_MATCHES]] = True
        chosen[matches["other"][facts.hierarchical[matches["pattern"]]][:_MATCHES]] = True
        chosen[term] = False
        self.ids: Ids = np.flatnonzero(chosen & facts.known)
        self._places = np.full(len(facts.terms), len(self.ids))
        self._places[self.ids] = np.arange(len(self.ids))

    def spread(self, terms: Ids | Sequence[int], values: Scores | float = 1) -> Scores:
        """Values of some terms, with zero for the other candidates."""
        spread = np.zeros(len(self.ids) + 1, np.float32)
        spread[self._places[np.asarray(terms, int)]] = values
        return spread[:-1]

    @cached_property
    def cosines(self) -> dict[str, Scores]:
        return {role: np.maximum(row[self.ids], 0) for role, row in self.rows.items()}

    @cached_property
    def ordered(self) -> dict[str, Scores]:
        """The cosines of all single words, rising. Multi-word terms move no word's rank."""
        return {role: np.sort(row[: self.facts.words or None]) for role, row in self.rows.items()}

    @cached_property
    def ranks(self) -> dict[str, Ids]:
        return {
            role: len(ordered) + 1 - np.searchsorted(ordered, self.rows[role][self.ids], "right")
            for role, ordered in self.ordered.items()
        }

    @cached_property
    def prefix(self) -> Ids:
        return self.facts.spelling.shared_prefix(self.term, self.ids)

    @cached_property
    def matches(self) -> Scores:
        """Counts by pattern, by whether the query is its X, and by candidate."""
        matches = self.facts.profiles[self.term].matches
        counts = np.zeros((len(self.facts.kinds), 2, len(self.ids) + 1), np.float32)
        counts[matches["pattern"], matches["first"].astype(int), self._places[matches["other"]]] = matches["count"]
        return counts[:, :, :-1]

    @cached_property
    def hierarchy(self) -> Scores:
        """How often a pattern makes each candidate narrower than the query, and how often broader."""
        counts: Scores = self.matches[self.facts.hierarchical].sum(axis=0)
        return counts

    @cached_property
    def directions(self) -> Ids:
        narrower, broader = self.hierarchy
        by_pattern = (broader > 2 * narrower).astype(int) - (narrower > 2 * broader)
        by_head = self.spread(self.alike["wider"]) - self.spread(self.alike["narrower"])
        return np.where(by_head, by_head, by_pattern).astype(np.int8)
