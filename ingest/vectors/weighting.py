"""Weigh a whole matrix of counts."""

import numpy as np
from scipy import sparse

from termspace.base.arrays import Matrix
from termspace.vectors.weighting import WEIGHTINGS

__all__ = ["WEIGHTINGS", "Association"]

_CELLS_AT_ONCE = 2**15  # so that a measure's steps stay in the processor's cache


class Association:
    """A CSR matrix of counts, ready for any weighting.

    The first `words` rows are single words. They alone give each context its expected share, so that the
    multi-word rows below them change nothing in theirs.
    """

    def __init__(self, counts: Matrix, words: int, smoothing: float = 1.0) -> None:
        self._counts = counts
        is_word = np.arange(counts.shape[0]) < words
        shares = (is_word.astype(np.float32) @ counts).astype(np.float64) ** smoothing
        self.shares = (np.where(shares > 0, shares, 1) / max(shares.sum(), 1)).astype(np.float32)
        self._expected = np.repeat(counts.sum(axis=1), np.diff(counts.indptr)) * self.shares[counts.indices]

    def weigh(self, weighting: str) -> Matrix:
        counts, values = self._counts, np.empty(self._counts.nnz, np.float32)
        for start in range(0, counts.nnz, _CELLS_AT_ONCE):
            cells = slice(start, start + _CELLS_AT_ONCE)
            values[cells] = WEIGHTINGS[weighting](counts.data[cells], self._expected[cells])
        weighted = sparse.csr_array((values, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)
        weighted.eliminate_zeros()
        return weighted
