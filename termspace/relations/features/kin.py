"""What the derivatives of two words say about them: if `begin` is like `commence`, so is `beginning`."""

from functools import partial

import numpy as np
from scipy import sparse

from termspace.base.arrays import Scores
from termspace.relations.candidates import Candidates, cells_of, remembered
from termspace.relations.features.feature import Feature, Values
from termspace.vectors.similarity import unit_rows

_TYPICAL_RANK = 10
_CLOSE = 0.7


@remembered
def _near_kin(c: Candidates, role: str) -> Scores:
    """By query and term, the cosine with the query's derivatives, over that of their tenth neighbour."""
    model = c.facts.vectors[c.facts.state.models[role]]
    kin = {query: some for query, term in enumerate(c.asked.terms) if (some := c.facts.spelling.kin(term))}
    near = np.zeros(c.allowed.shape, np.float32)
    if kin:
        families, members = cells_of(list(kin.values()))
        membership = sparse.csr_array((np.ones(len(members), np.float32), (families, np.arange(len(members)))))
        cosines = np.maximum(model.cosines(unit_rows(membership @ model.rows[members])), 0)
        cosines[families, members] = 0
        typical = np.sort(cosines[:, : c.facts.words])[:, -_TYPICAL_RANK:][:, :1]
        near[list(kin)] = cosines / np.maximum(typical, 0.01)
    return near * c.allowed


def _beyond_close(ratios: Values) -> Values:
    return np.clip(ratios - _CLOSE, 0, 2)


def _near_its_kin(role: str, c: Candidates) -> Values:
    return _beyond_close(_near_kin(c, role)[c.owners, c.ids])


def _kin_near_its_kin(role: str, c: Candidates) -> Values:
    kin = c.facts.kin[c.ids]
    return _beyond_close((_near_kin(c, role)[c.owners[:, None], kin] * (kin >= 0)).max(axis=1))


_NEAR = "is used like one of its derivatives"
_KIN_NEAR = "has a derivative that is used like one of its own"

FEATURES = {
    "near its kin": Feature(_NEAR, partial(_near_its_kin, "narrow")),
    "kin near its kin": Feature(_KIN_NEAR, partial(_kin_near_its_kin, "narrow")),
    "near its kin in general": Feature(_NEAR, partial(_near_its_kin, "general"), "general"),
    "kin near its kin in general": Feature(_KIN_NEAR, partial(_kin_near_its_kin, "general"), "general"),
}
