"""What a build stores about its rankers."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from pydantic import BaseModel

from termspace.base.text import normalise
from termspace.relations.kinds import Relation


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
    """By feature. One that is left out weighs nothing, and a weight for a feature that is gone is passed over."""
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


class RankerState(BaseModel):
    models: Mapping[str, str]
    """The model in each role, in the order of the trait `density`. One model may play several."""
    traits: Mapping[str, int]
    """How many of a profile's numbers each trait takes, in their order."""
    affixes: Affixes
    pattern_kinds: Sequence[str]
    hierarchy_patterns: Sequence[int]
    rankers: Mapping[Relation, Ranker]
    judges: Mapping[Relation, Judge]
    seen: Sequence[str] = ()
    """The `pair_digest` of each pair that the shipped weights were fitted on."""

    @cached_property
    def trait_type(self) -> np.dtype[np.void]:
        return np.dtype([(name, "<f4", (width,)) for name, width in self.traits.items()])


def pair_digest(language: str, term: str, related: str) -> str:
    """By which a pair of a gold file is known again, though its words are not kept."""
    return hashlib.sha256(f"{language}\t{normalise(term)}\t{normalise(related)}".encode()).hexdigest()[:10]
