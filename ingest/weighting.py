"""Association measures: from observed (O) and expected (E) co-occurrence to a cell of a BOW model."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from termspace.similarity import Matrix

Cells: TypeAlias = NDArray[np.floating]

_CELLS_AT_ONCE = 2**15  # so that a measure's steps stay in the processor's cache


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


class Association:
    """A CSR matrix of counts, ready for any weighting.

    The first `words` rows are single words. They alone give each context its expected share, so that the
    multi-word rows below them change nothing in theirs.
    """

    def __init__(self, counts: Matrix, words: int, smoothing: float = 1.0) -> None:
        self._counts = counts
        is_word = np.arange(counts.shape[0]) < words
        shares = (is_word.astype(np.float32) @ counts).astype(np.float64) ** smoothing
        shares = (np.where(shares > 0, shares, 1) / max(shares.sum(), 1)).astype(np.float32)
        self._expected = np.repeat(counts.sum(axis=1), np.diff(counts.indptr)) * shares[counts.indices]

    def weigh(self, weighting: str) -> Matrix:
        counts, values = self._counts, np.empty(self._counts.nnz, np.float32)
        for start in range(0, counts.nnz, _CELLS_AT_ONCE):
            cells = slice(start, start + _CELLS_AT_ONCE)
            values[cells] = WEIGHTINGS[weighting](counts.data[cells], self._expected[cells])
        weighted = sparse.csr_array((values, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)
        weighted.eliminate_zeros()
        return weighted
