"""What a build stores about its rankers."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from termspace.relations import Relation

ROLES = ("narrow", "medium", "wide", "topical", "syntactic")
"""The parts that a build's models play. One model may play several."""


class Affixes(BaseModel):
    negative_prefixes: Sequence[str] = ()
    opposed_prefixes: Sequence[Sequence[str]] = ()
    suffixes: Sequence[str] = ()
    past_participles: Sequence[Sequence[str]] = ()
    linkers: Sequence[str] = ()
    head_first: bool = False


class Ranker(BaseModel):
    weights: Mapping[str, float]
    """By feature. One that is left out weighs nothing, so a release can add features."""
    threshold: float
    """The score of "none of these", against which the candidates' scores become shares."""
    origin: str


class RankerState(BaseModel):
    models: Mapping[str, str]
    """The model in each of ROLES."""
    affixes: Affixes
    pattern_kinds: Sequence[str]
    hierarchy_patterns: Sequence[int]
    rankers: Mapping[Relation, Ranker]
