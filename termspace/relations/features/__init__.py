"""What a ranker weighs. To add a feature, add it to one module's table and fit the weights again."""

import numpy as np

from termspace.base.arrays import Scores
from termspace.relations.candidates import Candidates
from termspace.relations.features import contexts, kin, letters, patterns, phrases, usage
from termspace.relations.features.feature import Feature

__all__ = ["FEATURES", "Feature", "current_features", "describe"]

FEATURES: dict[str, Feature] = {
    **contexts.FEATURES,
    **patterns.FEATURES,
    **usage.FEATURES,
    **letters.FEATURES,
    **kin.FEATURES,
    **phrases.FEATURES,
}

_RETIRED = ("overlap",)
"""Only builds of the first format weigh these."""


def current_features(*, encoder: bool) -> list[str]:
    return [name for name in FEATURES if name not in _RETIRED and (encoder or not name.startswith("encoder"))]


def describe(candidates: Candidates) -> Scores:
    """A row for each pair and a column for each of its build's features."""
    names = candidates.facts.state.features
    described = np.empty((len(names), len(candidates.ids)), np.float32)
    for row, name in zip(described, names, strict=True):
        row[:] = FEATURES[name].values(candidates)
    return described.T
