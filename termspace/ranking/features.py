"""What a ranker weighs. To add a feature, add it to FEATURES and fit the weights again."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from termspace.ranking.candidates import Candidates
from termspace.similarity import Scores

Values: TypeAlias = Any
"""An array with a value for each candidate."""

_TYPICAL_RANK = 10


class Feature(NamedTuple):
    reason: str
    """For the editor. Features that share one are shown as one."""
    values: Callable[[Candidates], Values]


def _cosine(role: str, c: Candidates) -> Values:
    """Relative to the query's tenth neighbour, so that one weight suits models of any scale."""
    typical = c.ordered[role][-_TYPICAL_RANK:][0]
    return np.minimum(c.cosines[role] / max(typical, 0.01), 3)


def _rank(role: str, c: Candidates) -> Values:
    return -np.log(c.ranks[role])


def _closeness_to_its_own(role: str, c: Candidates) -> Values:
    """A term that is close to everything proves little by being close to the query."""
    density = c.facts.traits["density"][c.ids, list(c.facts.state.models).index(role)]
    return np.minimum(c.cosines[role] / np.maximum(density, 0.01), 3)


def _pattern(kind: str, c: Candidates) -> Values:
    return np.log1p(c.matches[c.facts.kinds == kind].sum(axis=(0, 1)))


def _alike(way: str, c: Candidates) -> Values:
    return c.spread(c.alike[way])


def _dice(counts: Values, c: Candidates) -> Values:
    """A count of matches, beside all those that the two terms have."""
    return np.log1p(300 * counts / np.sqrt(c.facts.matched[c.ids] * c.facts.matched[c.term]))


def _coordinated(c: Candidates) -> Values:
    """Counts with the candidate first, and with the query first."""
    return c.matches[~c.facts.hierarchical].sum(axis=0)


def _same_pos(c: Candidates) -> Values:
    return np.minimum(c.facts.pos[c.ids], c.facts.pos[c.term]).sum(axis=1)


def _noun_and_verb(c: Candidates) -> Values:
    noun, verb = c.facts.pos[c.term, :2]
    return c.facts.pos[c.ids, :2] @ [verb, noun]


def _same_grammar(c: Candidates) -> Values:
    grammar = c.facts.traits["grammar"]
    return grammar[c.ids] @ grammar[c.term]


def _prefix_share(of: Callable[[Values, Values], Values], c: Candidates) -> Values:
    lengths = c.facts.spelling.lengths
    return c.prefix * (c.prefix >= 3) / np.maximum(of(lengths[c.ids], lengths[c.term]), 1)


def _frequency_gap(c: Candidates) -> Values:
    return np.abs(np.log(c.facts.frequencies[c.ids] / c.facts.frequencies[c.term]))


def _collocation(c: Candidates) -> Values:
    collocates = c.facts.profiles[c.term].collocates
    return c.spread(collocates["term"], np.maximum(collocates["score"] - 4, 0) / 4)


_MODELS = {
    "narrow": "has the same words beside it",
    "medium": "has the same words near it",
    "wide": "has the same words around it",
    "topical": "belongs to the same topics",
    "syntactic": "plays the same part in sentences",
}
_PATTERNS = {
    "and": "is joined to it by “and”",
    "or": "is joined to it by “or”",
    "list": "is listed with it",
    "slash": "is joined to it by a slash",
    "brackets": "is glossed in brackets",
    "alias": "is given as another name",
    "contrast": "is contrasted with it",
    "example": "one is given as an example of the other",
    "inclusion": "one is said to include the other",
    "other": "one is counted among the other's kinds",
    "kind": "one is said to be a kind of the other",
}
_SPELLING = "begins like it"
_GRAMMAR = "has a fitting part of speech"
_FREQUENCY = "has a fitting frequency and spread"
_PAIRED = "is often paired with it"
_CLASSED = "one is classed under the other"

FEATURES: dict[str, Feature] = {
    **{f"{role} cosine": Feature(reason, partial(_cosine, role)) for role, reason in _MODELS.items()},
    **{f"{role} rank": Feature(reason, partial(_rank, role)) for role, reason in _MODELS.items()},
    **{f"{role} density": Feature(reason, partial(_closeness_to_its_own, role)) for role, reason in _MODELS.items()},
    **{f"{kind} pattern": Feature(reason, partial(_pattern, kind)) for kind, reason in _PATTERNS.items()},
    "paired": Feature(_PAIRED, lambda c: _dice(_coordinated(c).sum(axis=0), c)),
    "paired both ways": Feature(_PAIRED, lambda c: np.log1p(_coordinated(c).min(axis=0))),
    "classed": Feature(_CLASSED, lambda c: _dice(c.hierarchy.max(axis=0), c)),
    "classed one way": Feature(_CLASSED, lambda c: np.abs(np.log1p(c.hierarchy[0]) - np.log1p(c.hierarchy[1]))),
    "collocation": Feature("stands next to it", _collocation),
    "same part of speech": Feature(_GRAMMAR, _same_pos),
    "same grammar": Feature(_GRAMMAR, _same_grammar),
    "noun and verb": Feature(_GRAMMAR, _noun_and_verb),
    "adverb": Feature(_GRAMMAR, lambda c: c.facts.pos[c.ids, -1]),
    "same case": Feature(
        "is written in the same letter case", lambda c: c.facts.capitalised[c.ids] == c.facts.capitalised[c.term]
    ),
    "frequency": Feature(_FREQUENCY, lambda c: np.log(c.facts.frequencies[c.ids])),
    "frequency gap": Feature(_FREQUENCY, _frequency_gap),
    "repetition": Feature(_FREQUENCY, lambda c: np.log(c.facts.frequencies[c.ids] / c.facts.documents[c.ids])),
    "four letters": Feature(_SPELLING, lambda c: c.prefix >= 4),
    "prefix of the longer": Feature(_SPELLING, partial(_prefix_share, np.maximum)),
    "prefix of the shorter": Feature(_SPELLING, partial(_prefix_share, np.minimum)),
    "prefix in another grammar": Feature(_SPELLING, lambda c: (c.prefix >= 4) * (1 - _same_grammar(c))),
    "participle": Feature(_SPELLING, lambda c: (c.prefix >= 4) * c.facts.spelling.participles[c.ids]),
    "same stem": Feature("has the same stem", partial(_alike, "stem")),
    "same ending": Feature("one ends in the other", partial(_alike, "ending")),
    "negation": Feature("differs by a negative prefix", partial(_alike, "negation")),
    "opposite prefix": Feature("has the opposite prefix", partial(_alike, "opposite")),
    "variant": Feature("is its acronym, long form or other spelling", partial(_alike, "variant")),
    "head": Feature("one is the head of the other", lambda c: c.spread(c.alike["wider"] + c.alike["narrower"])),
    "overlap": Feature("one is a word of the other", lambda c: c.spread(c.facts.spelling.overlapping(c.term))),
    "other length": Feature("has as many words", lambda c: (c.ids < c.facts.words) != (c.term < c.facts.words)),
}


def describe(candidates: Candidates) -> Scores:
    """A row for each candidate and a column for each of its build's features."""
    return np.array([FEATURES[name].values(candidates) for name in candidates.facts.state.features], np.float32).T
