"""Association measures: from observed (O) and expected (E) co-occurrence to a cell of a BOW model."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Cells: TypeAlias = NDArray[np.floating]


def _positive(scores: Cells) -> Cells:
    return np.maximum(scores, 0)


def _simple_ll(o: Cells, e: Cells) -> Cells:
    return _positive(2 * (o * np.log(o / e) - (o - e))) * (o > e)


WEIGHTINGS: dict[str, Callable[[Cells, Cells], Cells]] = {
    "none": lambda o, e: o,
    "log": lambda o, e: np.log1p(o),
    "mi": lambda o, e: _positive(np.log2(o / e)),
    "mi2": lambda o, e: _positive(np.log2(o * o / e)),
    "mi3": lambda o, e: _positive(np.log2(o * o * o / e)),
    "local-mi": lambda o, e: _positive(o * np.log2(o / e)),
    "log-local-mi": lambda o, e: np.log1p(_positive(o * np.log2(o / e))),
    "log-simple-ll": lambda o, e: np.log1p(_simple_ll(o, e)),
    "sqrt-t-score": lambda o, e: np.sqrt(_positive((o - e) / np.sqrt(o))),
    "sqrt-z-score": lambda o, e: np.sqrt(_positive((o - e) / np.sqrt(e))),
}
