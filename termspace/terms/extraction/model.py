"""The model: one hidden layer from a proposal's features to the chances that it is a term, or a name."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel
from scipy.special import softmax

from termspace.base.arrays import Mask, Scores
from termspace.terms.extraction.features import Features

WEIGHTS = files(__package__) / "weights.json"
CORRECTION = files(__package__) / "correction.json"

_LEAST_FOR_A_NAME = 0.2
_ROWS_AT_ONCE = 20_000


class Chances(NamedTuple):
    term: Scores
    name: Scores

    @property
    def names(self) -> Mask:
        """Those that are set apart as names."""
        names: Mask = self.name > np.maximum(self.term, _LEAST_FOR_A_NAME)
        return names


class Scale(BaseModel):
    """How a feature was spread in the fit. Values are held to that range, as nothing is known beyond it."""

    least: float
    most: float
    mean: float
    deviation: float


class Network(BaseModel):
    scales: dict[str, Scale]
    hidden: list[list[float]]
    """A row for each feature, and one for the constant."""
    output: list[list[float]]
    """A row for each hidden unit, and one for the constant. The columns are: neither, term, name."""

    def chances(self, features: Features) -> Chances:
        output = np.array(self.output, np.float32)
        odds = np.concatenate([units @ output[:-1] + output[-1] for units in self._units(features)])
        _, term, name = softmax(odds, axis=1).T
        return Chances(term, name)

    def _units(self, features: Features) -> Iterator[Scores]:
        hidden = np.array(self.hidden, np.float32)
        for start in range(0, len(next(iter(features.values()))), _ROWS_AT_ONCE):
            some = {name: values[start : start + _ROWS_AT_ONCE] for name, values in features.items()}
            yield np.maximum(standardised(some, self.scales) @ hidden[:-1] + hidden[-1], 0)


class TermModel(BaseModel):
    credit: str
    plain: Network
    with_encoder: Network | None = None
    """It also reads the features of meaning, which start from the plain network's chances."""


class Correction(BaseModel):
    """The networks learn from texts in which every term is marked. This adds what an editor would keep of them."""

    credit: str
    plain: dict[str, float]
    """Log odds for each of the `correcting_features`."""
    with_general: dict[str, float]
    """The same, in a build that has vectors of the general language."""

    def odds(self, features: Mapping[str, Scores], *, general: bool) -> Scores:
        weights = self.with_general if general else self.plain
        return np.asarray(sum(weight * features[name] for name, weight in weights.items() if name in features))


def correcting_features(features: Features, scales: dict[str, Scale], of_meaning: Features) -> dict[str, Scores]:
    """The plain network's, standardised, and those that general vectors give."""
    columns = dict(zip(scales, standardised(features, scales).T, strict=True))
    return columns | {name: np.nan_to_num(values).clip(-3, 3) for name, values in of_meaning.items()}


def standardised(features: Features, scales: dict[str, Scale]) -> Scores:
    """A column for each of `scales`. What is missing gets the mean."""
    columns = np.zeros((len(scales), len(next(iter(features.values())))), np.float32)
    for column, (name, scale) in zip(columns, scales.items(), strict=True):
        if name in features:
            column[:] = (features[name].astype(np.float32).clip(scale.least, scale.most) - scale.mean) / scale.deviation
    return np.nan_to_num(columns, copy=False).T


@cache
def shipped_model() -> TermModel:
    return TermModel.model_validate_json(WEIGHTS.read_bytes())


@cache
def shipped_correction() -> Correction:
    return Correction.model_validate_json(CORRECTION.read_bytes())
