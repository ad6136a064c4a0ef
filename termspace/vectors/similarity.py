"""Cosine search over sparse and dense vectors alike. Equal scores are ordered by term id."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from termspace.base.arrays import Ids, Mask, Matrix, Scores

_DENSE_CELLS = 2**24
_QUERIES_AT_ONCE = 32


def unit_rows(matrix: Matrix) -> Matrix:
    """Scale each row to length 1. Rows of zeros stay so."""
    if not sparse.issparse(matrix):
        matrix = np.asarray(matrix, dtype=np.float32)
        lengths = np.linalg.norm(matrix, axis=-1, keepdims=True)
        return matrix / np.where(lengths > 0, lengths, np.float32(1))
    matrix = sparse.csr_array(matrix, dtype=np.float32)
    sizes = np.diff(matrix.indptr)
    lengths = np.sqrt(np.add.reduceat(np.square(matrix.data), matrix.indptr[:-1][sizes > 0]))
    values = matrix.data / np.repeat(np.where(lengths > 0, lengths, np.float32(1)), sizes[sizes > 0])
    return sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


class Vectors:
    """A model's unit rows. A term whose row is zero has no vector and is nobody's neighbour.

    The rows are never copied or written to, so processes may share them.
    """

    def __init__(self, rows: Matrix) -> None:
        self.rows = rows
        self.sparse = bool(sparse.issparse(rows))
        self.known: Mask = np.diff(rows.indptr) > 0 if self.sparse else rows.any(axis=1)

    def __len__(self) -> int:
        return int(self.rows.shape[0])

    def cosines(self, queries: Matrix) -> Scores:
        """Each unit row of `queries` against every term; minus infinity for terms without a vector."""
        scores = self._products(queries.astype(np.float32, copy=False))
        scores[:, ~self.known] = -np.inf
        return scores

    def similar_to(self, terms: Ids | Sequence[int]) -> Scores:
        """`cosines` for terms of this model, each left out of its own row."""
        ids = np.asarray(terms)
        scores = self.cosines(self.rows[ids])
        scores[np.arange(len(ids)), ids] = -np.inf
        scores[~self.known[ids]] = -np.inf
        return scores

    def _products(self, queries: Matrix) -> Scores:
        if not self.sparse:
            return np.asarray(queries @ self.rows.T)
        scores = np.empty((queries.shape[0], len(self)), np.float32)
        for first in range(0, len(scores), _QUERIES_AT_ONCE):
            some = slice(first, first + _QUERIES_AT_ONCE)
            scores[some] = (self.rows @ queries[some].toarray().T).T
        return scores


def best(scores: Scores, limit: int) -> Ids:
    """Ids of the `limit` highest finite scores of one row, best first."""
    floor = np.partition(scores, -limit)[-limit] if 0 < limit < len(scores) else -np.inf
    ids = np.flatnonzero(scores >= floor if floor > -np.inf else scores > floor)
    return ids[np.argsort(-scores[ids], kind="stable")[:limit]]


def among_best(scores: Scores, limit: int, ordered: Scores | None = None) -> Mask:
    """For each row, whether `best` would give each of its places that score over zero.

    `ordered` is the rows sorted. Sorting beats partitioning where many scores are equal, as zeros are.
    """
    if limit >= scores.shape[1]:
        return scores > 0
    ordered = np.sort(scores) if ordered is None else ordered
    floors = np.maximum(ordered[:, -limit], np.finfo(np.float32).tiny)
    chosen: Mask = scores >= floors[:, None]
    for row in np.flatnonzero(ordered[:, -limit - 1] == floors):
        room = np.count_nonzero(ordered[row, -limit:] == floors[row])
        chosen[row, np.flatnonzero(scores[row] == floors[row])[room:]] = False
    return chosen


def ranks(scores: Scores, terms: Ids | Sequence[int]) -> Ids:
    """Where `terms` stand, from 1, in the order that `best` gives to one row."""
    ahead = [np.count_nonzero(scores[:i] >= scores[i]) + np.count_nonzero(scores[i:] > scores[i]) for i in terms]
    return np.array([count + 1 for count in ahead], int)


def combine(rows: Matrix, signs: Sequence[float]) -> Matrix:
    """The signed sum of rows, as one unit row."""
    weights = np.array([signs], np.float32)
    return unit_rows((sparse.csr_array(weights) if sparse.issparse(rows) else weights) @ rows)


def induce(contexts: Scores, mapping: Scores, own_words: Scores) -> Matrix:
    """Unit rows for phrases: halfway between where their contexts map to and the sums of their own words."""
    return unit_rows(unit_rows(contexts @ mapping) + unit_rows(own_words))


def paired_cosines(first: Matrix, second: Matrix) -> Scores:
    """Of each unit row of `first` with the same row of `second`, or with its only row."""
    return np.asarray((first * second).sum(axis=1), np.float32)


def analogy_scores(vectors: Vectors, questions: Ids, *, multiply: bool = False) -> Iterator[Scores]:
    """For each row (a, b, c), how well every term completes it: by 3CosAdd, or by 3CosMul."""
    words_at_once, start = max(3, 4 * _DENSE_CELLS // len(vectors)), 0
    while start < len(questions):
        # Questions share their words, so each word's cosines are computed once for many.
        places: dict[int, int] = {}
        end = start
        while end < len(questions) and len(places) + 3 <= words_at_once:
            for word in questions[end].tolist():
                places.setdefault(word, len(places))
            end += 1
        cosines = np.maximum(vectors.cosines(vectors.rows[list(places)]), -1)
        if multiply:
            cosines = (cosines + 1) / 2
        for question in questions[start:end]:
            a, b, c = (cosines[places[word]] for word in question)
            scores = b * c / (a + np.float32(1e-6)) if multiply else b - a + c
            scores[~vectors.known] = scores[question] = -np.inf
            yield scores
        start = end
