"""All the models of a grid on the same items of one dataset, so that none wins by answering only the easy ones."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from evaluation.measures import Table
from evaluation.scoring import STATISTICS
from ingest.sweep.running import SweptScore
from termspace.base.arrays import Mask

_SPLITS = 20


class Winner(NamedTuple):
    model: int
    maximum: float
    held_out: float | None
    """What choosing on half of the items scores on the other half."""


class Contest:
    """The items are those that any model covers. What a model lacks of them counts as wrong, or as a cosine of 0.

    Keeping to the items that all cover would not do: a model with few vectors also ranks among few rivals.
    """

    def __init__(self, outcomes: Sequence[SweptScore]) -> None:
        covered = np.array([outcome.covered for outcome in outcomes])
        items = np.flatnonzero(covered.any(axis=0))
        covered = covered[:, items]
        tables = np.array([outcome.table[items] for outcome in outcomes])
        # The last column is the model's. Any other is the gold's, which only a model that covers the item has.
        tables[:, :, :-1] = tables[covered.argmax(axis=0), np.arange(len(items)), :-1]
        tables[:, :, -1] *= covered / covered.max(axis=0)
        self._tables = tables
        self._statistic = STATISTICS[outcomes[0].statistic]
        self._hashes = outcomes[0].hashes[items]
        self.scores = self._scores_on(np.ones(len(items), bool)) if len(items) else np.zeros(len(outcomes))

    def winner(self) -> Winner | None:
        """None where no model covers any item."""
        if not len(self._hashes):
            return None
        return Winner(int(self.scores.argmax()), float(self.scores.max()), self._held_out())

    def _held_out(self) -> float | None:
        """Each bit of the items' hashes gives one split."""
        estimates = []
        for bit in range(_SPLITS):
            half = (self._hashes >> bit) % 2 == 1
            if half.any() and not half.all():
                one = self._scores_on(half)
                other = self._scores_on(~half)
                estimates += [one[other.argmax()], other[one.argmax()]]
        return float(np.mean(estimates)) if estimates else None

    def _scores_on(self, items: Mask) -> Table:
        return np.array([self._statistic(table[items]) for table in self._tables])
