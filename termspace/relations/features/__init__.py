"""What a ranker weighs. To add a feature, add it to one module's table and fit the weights again."""

from collections.abc import Collection, Mapping

import numpy as np

from termspace.base.arrays import Scores
from termspace.relations.candidates import Candidates
from termspace.relations.features import contexts, kin, letters, patterns, phrases, termhood, usage
from termspace.relations.features.feature import Feature

__all__ = ["FEATURES", "IF_RARE", "Columns", "Feature", "describe"]

_EVIDENCE: dict[str, Feature] = {**contexts.FEATURES, **patterns.FEATURES, **usage.FEATURES, **kin.FEATURES}
"""What these are worth depends on how much the corpus says about the query."""

FEATURES: dict[str, Feature] = {**_EVIDENCE, **letters.FEATURES, **phrases.FEATURES, **termhood.FEATURES}

IF_RARE = ", if rare"
"""Ends the name of a second column for each piece of evidence: its value times the query's rarity.

With two weights, general knowledge can lead for a rare term and the corpus for a frequent one.
"""

_NOT_RARE = 1000
"""The occurrences at which rarity, which is 1 for a term that never occurs, has fallen to 0."""


class Columns:
    """The numbers that describe a pair, in a build whose models fill these roles."""

    def __init__(self, roles: Collection[str]) -> None:
        self.features = [name for name, feature in FEATURES.items() if feature.needs is None or feature.needs in roles]
        self.evidence = sum(name in _EVIDENCE for name in self.features)
        """So many of the first features have a second column."""
        self.names = [*self.features, *(name + IF_RARE for name in self.features[: self.evidence])]

    def vector(self, weights: Mapping[str, float]) -> Scores:
        return np.array([weights.get(name, 0) for name in self.names], np.float32)


def describe(candidates: Candidates) -> Scores:
    """A row for each pair, in its build's `Columns`."""
    columns = Columns(candidates.facts.state.models)
    described = np.empty((len(columns.names), len(candidates)), np.float32)
    for row, name in zip(described, columns.features, strict=False):
        row[:] = FEATURES[name].values(candidates)
    rarity = np.maximum(1 - np.log(candidates.asked.frequencies) / np.log(_NOT_RARE), 0).astype(np.float32)
    np.multiply(described[: columns.evidence], rarity[candidates.owners], out=described[len(columns.features) :])
    return described.T
