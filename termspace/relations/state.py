"""What a build stores about its rankers. With it, the build is ranked the same by every later release.

So a feature or a source of candidates never changes its meaning: a better one gets a new name.
"""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from pydantic import BaseModel, model_validator

from termspace.base.arrays import Scores
from termspace.base.text import normalise
from termspace.relations.kinds import Relation

_FORMAT_1 = {
    "traits": {"density": 5, "grammar": 24},
    "sources": ["beginning", "stem", "ending", "negation", "opposite", "wider", "narrower", "variant"],
}
"""What builds of the first format left unsaid. Their features are those that their rankers weigh."""


class Affixes(BaseModel):
    negative_prefixes: Sequence[str] = ()
    opposed_prefixes: Sequence[Sequence[str]] = ()
    suffixes: Sequence[str] = ()
    past_participles: Sequence[Sequence[str]] = ()
    linkers: Sequence[str] = ()
    conjunctions: Sequence[str] = ()
    head_first: bool = False


class Ranker(BaseModel):
    weights: Mapping[str, float]
    """By feature. One that is left out weighs nothing."""
    threshold: float
    """The score of "none of these", against which the candidates' scores become shares."""
    origin: str


class Judge(BaseModel):
    """Gives the log odds that a candidate is acceptable, whatever the others are."""

    weights: Mapping[str, float]
    """By feature."""
    share: float
    """The weight of the logarithm of its share."""
    bias: float
    least: float
    """The log odds from which a candidate is likely."""
    phrase_margin: float = 0
    """How much higher they must be where either term is a phrase."""


class Reach(BaseModel):
    """How many candidates each model and the patterns bring. The defaults are those of the first format."""

    words: int = 120
    phrases: int = 30
    matches: int = 200
    unrelated: bool = True
    """Whether terms that share no context with the query may make up the number."""


class RankerState(BaseModel):
    models: Mapping[str, str]
    """The model in each role, in the order of the trait `density`. One model may play several."""
    traits: Mapping[str, int]
    """How many of a profile's numbers each trait takes, in their order."""
    sources: Sequence[str]
    """Those of `SOURCES` that bring candidates."""
    reach: Reach = Reach()
    features: Sequence[str]
    """Those of `FEATURES` that describe them."""
    affixes: Affixes
    pattern_kinds: Sequence[str]
    hierarchy_patterns: Sequence[int]
    rankers: Mapping[Relation, Ranker]
    judges: Mapping[Relation, Judge] = {}
    """Builds of the first format have none, and go by the share alone."""
    seen: Sequence[str] = ()
    """The `pair_digest` of each pair that the shipped weights were fitted on."""

    @classmethod
    def from_stored(cls, state: Mapping[str, Any]) -> Self:
        if "judges" not in state:
            state = {**state, **_FORMAT_1, "features": list(state["rankers"][Relation.SYNONYM]["weights"])}
        return cls.model_validate(state)

    @model_validator(mode="after")
    def _weights_name_features(self) -> Self:
        for ranker in self.rankers.values():
            self.weight_vector(ranker.weights)
        for judge in self.judges.values():
            self.weight_vector(judge.weights)
        return self

    @cached_property
    def trait_type(self) -> np.dtype[np.void]:
        return np.dtype([(name, "<f4", (width,)) for name, width in self.traits.items()])

    def weight_vector(self, weights: Mapping[str, float]) -> Scores:
        if unknown := weights.keys() - self.features:
            raise ValueError(f"no feature is named {', '.join(map(repr, sorted(unknown)))}")
        return np.array([weights.get(name, 0) for name in self.features], np.float32)


def pair_digest(language: str, term: str, related: str) -> str:
    """By which a pair of a gold file is known again, though its words are not kept."""
    return hashlib.sha256(f"{language}\t{normalise(term)}\t{normalise(related)}".encode()).hexdigest()[:10]
