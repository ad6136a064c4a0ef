"""A count model that is also held by context, so that a rare term or a phrase meets only the terms that share one."""

import numpy as np

from termspace.base.arrays import Matrix, Scores
from termspace.vectors.similarity import Vectors

_SHARE_WORTH_PICKING = 1 / 3
"""Of the model's cells. Picking more of them out costs more than multiplying all."""


class ByContext(Vectors):
    def __init__(self, rows: Matrix) -> None:
        super().__init__(rows)
        self._columns = rows.T.tocsr()
        self._sizes = np.diff(self._columns.indptr)

    def _products(self, queries: Matrix) -> Scores:
        if queries.shape[0] != 1 or self._sizes[queries.indices].sum() > _SHARE_WORTH_PICKING * self.rows.nnz:
            return super()._products(queries)
        return np.asarray(queries.data @ self._columns[queries.indices])[None]
