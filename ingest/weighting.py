"""Association measures: from observed (O) and expected (E) co-occurrence to a cell of a BOW model."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from termspace.similarity import Matrix

Cells: TypeAlias = NDArray[np.floating]

_ROWS_AT_ONCE = 256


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


def weigh(counts: Matrix, weighting: str, *, words: int, smoothing: float = 1.0) -> Matrix:
    """Weight a CSR matrix of counts.

    The first `words` rows are single words. They alone give each context its expected share, so that the
    multi-word rows below them change nothing in theirs.
    """
    is_word = np.arange(counts.shape[0]) < words
    row_sums = np.asarray(counts.sum(axis=1), dtype=np.float64)
    shares = (is_word.astype(np.float32) @ counts).astype(np.float64) ** smoothing
    shares = np.where(shares > 0, shares, 1) / max(shares.sum(), 1)
    values = np.empty(counts.nnz, dtype=np.float32)
    for first in range(0, counts.shape[0], _ROWS_AT_ONCE):
        edges = counts.indptr[first : first + _ROWS_AT_ONCE + 1]
        cells = slice(edges[0], edges[-1])
        totals = np.repeat(row_sums[first : first + _ROWS_AT_ONCE], np.diff(edges))
        observed = counts.data[cells].astype(np.float64)
        values[cells] = WEIGHTINGS[weighting](observed, totals * shares[counts.indices[cells]])
    weighted = sparse.csr_array((values, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)
    weighted.eliminate_zeros()
    return weighted
