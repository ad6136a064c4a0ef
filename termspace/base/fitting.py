"""Fit the weights of linear models. All of them go through this one search."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq, minimize
from scipy.special import expit

from termspace.base.arrays import Mask, Matrix, Scores

Numbers: TypeAlias = NDArray[np.floating[Any]]
Loss: TypeAlias = Callable[[Numbers], tuple[float, Numbers]]
"""From weights to their cost and its gradient."""
Bounds: TypeAlias = Sequence[tuple[float | None, float | None]]

_FAR_ODDS = 30


def fit_weights(
    loss: Loss, prior: Numbers, caution: float | Numbers = 1, bounds: Bounds | None = None, **search: float
) -> Numbers:
    """By L-BFGS, whose options `search` holds. `caution` draws each weight towards its `prior`."""

    def with_caution(weights: Numbers) -> tuple[float, Numbers]:
        cost, gradient = loss(weights)
        drift = weights - prior
        return cost + float((caution * drift) @ drift) / 2, gradient + caution * drift

    return np.asarray(minimize(with_caution, prior, jac=True, method="L-BFGS-B", bounds=bounds, options=search).x)


def logistic_loss(
    features: Matrix, is_positive: Mask, *, importance: float | Numbers = 1, offsets: float | Numbers = 0
) -> Loss:
    """`offsets` are log odds that the weights only correct."""

    def loss(weights: Numbers) -> tuple[float, Numbers]:
        odds = offsets + features @ weights
        costs = np.logaddexp(0, odds) - odds * is_positive
        return float(np.sum(importance * costs)), features.T @ (importance * (expit(odds) - is_positive))

    return loss


def chances_with_sum(odds: Numbers, total: float) -> Scores:
    """From log odds, all shifted alike so that they expect `total` cases: a new order, and no more or fewer of them."""
    reach = np.abs(odds).max() + _FAR_ODDS
    chances: Scores = expit(odds + brentq(lambda shift: expit(odds + shift).sum() - total, -reach, reach))
    return chances
