"""How strongly some patterns join each two terms."""

from functools import cached_property

import numpy as np
from scipy import sparse

from termspace.base.arrays import Mask, Matrix, Scores
from termspace.relations.table import TermTable
from termspace.vectors.similarity import unit_rows


class Pairings:
    def __init__(self, terms: TermTable, patterns: Mask) -> None:
        self._terms = terms
        self._patterns = patterns
        self.strengths = self._strengths_of(terms)

    def through(self, weights: Matrix) -> Scores:
        """For each row of weights over the terms, how strongly every term is joined to those."""
        return np.asarray((weights @ self.strengths).toarray())

    def shared_partners(self, queries: TermTable) -> Scores:
        """For each query and term, the cosine between the terms that they are joined to."""
        return np.asarray((_partners(self._strengths_of(queries)) @ self._by_partner).toarray())

    @cached_property
    def _by_partner(self) -> Matrix:
        return _partners(self.strengths).T.tocsr()

    def _strengths_of(self, owners: TermTable) -> Matrix:
        """A count of matches, beside all those that the two terms have."""
        chosen = self._patterns[owners.matches["pattern"]]
        rows, columns = owners.match_owners[chosen], owners.matches["other"][chosen]
        values = owners.matches["count"][chosen] / np.sqrt(owners.matched[rows] * self._terms.matched[columns])
        shape = len(owners.terms), len(self._terms.terms)
        return sparse.csr_array((values.astype(np.float32), (rows, columns)), shape)


def damped(strengths: Scores) -> Scores:
    return np.log1p(300 * strengths)


def _partners(strengths: Matrix) -> Matrix:
    return unit_rows(sparse.csr_array((damped(strengths.data), strengths.indices, strengths.indptr), strengths.shape))
