"""The shape of a dense model as a whole."""

from typing import NamedTuple, Self

import numpy as np

from termspace.base.arrays import Scores
from termspace.vectors.similarity import unit_rows

_COLLAPSED = 0.9
_EVENING = 0.28
"""At 0.5 all directions would count the same, which gives noise too much say."""
_LEAST_VARIANCE = 0.05


def has_collapsed(rows: Scores) -> bool:
    """Whether the unit rows all point much the same way, so that every term is close to every other."""
    known = rows[rows.any(axis=1)]
    return len(known) > 1 and float(np.square(known.mean(axis=0)).sum()) > _COLLAPSED


class Whitening(NamedTuple):
    """Takes away what all words have in common, and damps the strongest directions, which mostly tell frequency."""

    mean: Scores
    matrix: Scores

    @classmethod
    def of(cls, sample: Scores) -> Self:
        rows = unit_rows(sample[sample.any(axis=1)])
        mean = rows.mean(axis=0)
        variances, axes = np.linalg.eigh((rows - mean).T @ (rows - mean))
        return cls(mean, axes * variances.clip(_LEAST_VARIANCE * variances.mean()) ** -_EVENING)

    def __call__(self, rows: Scores) -> Scores:
        """Unit rows. Rows of zeros stay so."""
        known = rows.any(axis=1, keepdims=True)
        return np.asarray(unit_rows((unit_rows(rows) - self.mean) @ self.matrix * known))
