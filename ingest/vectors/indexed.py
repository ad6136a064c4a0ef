"""A model laid out for many searches at once. That takes a second copy of it, so the service does without."""

import hashlib
from functools import cached_property

import numpy as np

from termspace.base.arrays import Ids, Matrix, Scores
from termspace.vectors.similarity import Vectors

_CROWDED = 0.14
"""The share of the terms that must have a context for BLAS to multiply it sooner than a sparse product."""

_MOST_DENSE_CELLS = 2**25


class Indexed(Vectors):
    """Contexts that many terms share go through BLAS, and the long tail through a sparse product."""

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256(repr(self.rows.shape).encode())
        for part in (self.rows.data, self.rows.indices, self.rows.indptr) if self.sparse else (self.rows,):
            digest.update(np.ascontiguousarray(part).data)
        return digest.hexdigest()

    def _products(self, queries: Matrix) -> Scores:
        if not self.sparse:
            return super()._products(queries)
        from sklearn.utils.sparsefuncs import sparse_matmul_to_dense

        crowded, dense, by_context = self._layout
        scores: Scores = sparse_matmul_to_dense(queries, by_context)
        if len(crowded):
            scores += queries[:, crowded].toarray() @ dense
        return scores

    @cached_property
    def _layout(self) -> tuple[Ids, Scores, Matrix]:
        """The crowded contexts, a dense row for each, and a sparse row for every context, empty for those."""
        by_context = self.rows.T.tocsr()
        sizes = np.diff(by_context.indptr)
        commonest = np.argsort(-sizes, kind="stable")[: _MOST_DENSE_CELLS // len(self)]
        crowded = np.sort(commonest[sizes[commonest] > _CROWDED * len(self)])
        dense = by_context[crowded].toarray()
        by_context.data[np.repeat(np.isin(np.arange(len(sizes)), crowded), sizes)] = 0
        by_context.eliminate_zeros()
        return crowded, dense, by_context


def indexed(model: Vectors) -> Indexed:
    return model if isinstance(model, Indexed) else Indexed(model.rows)
