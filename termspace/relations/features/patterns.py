"""How patterns such as `X or Y` and `Y such as X` join two terms."""

from functools import partial

import numpy as np
from scipy import sparse

from termspace.base.arrays import Matrix, Scores
from termspace.relations.candidates import Candidates, remembered
from termspace.relations.features.feature import Feature, Values
from termspace.relations.hierarchy import classings
from termspace.relations.pairings import Pairings, damped

_PEERS = 10


@remembered
def _coordinations(c: Candidates) -> tuple[Scores, Scores]:
    """By `X and Y` and the like, in either order."""
    return c.count_matches(~c.facts.hierarchical)


@remembered
def _peers(c: Candidates) -> Matrix:
    """By query and term, a weight for each of the few words that are used most like the query."""
    nearness = np.add(*((c.ranks[role] <= _PEERS) / c.ranks[role] for role in ("narrow", "syntactic")))
    is_peer = (nearness > 0) & (c.cosines["narrow"] > 0) & ~c.facts.multi_word[c.ids]
    weights = np.sqrt(nearness[is_peer], dtype=np.float32)
    return sparse.csr_array((weights, (c.owners[is_peer], c.ids[is_peer])), c.allowed.shape)


def _pattern(kind: str, c: Candidates) -> Values:
    as_x, as_y = c.count_matches(c.facts.kinds == kind)
    return np.log1p(as_x + as_y)


def _dice(counts: Values, c: Candidates) -> Values:
    """A count of matches, beside all those that the two terms have."""
    return damped(counts / np.sqrt(c.facts.matched[c.ids] * c.asked.matched[c.owners]))


def _with_peers(pairings: Pairings, c: Candidates) -> Values:
    """`amplify` may never be set against `decrease`, but `increase` is."""
    return damped(pairings.through(_peers(c))[c.owners, c.ids])


def _same_partners(pairings: Pairings, c: Candidates) -> Values:
    return 5 * pairings.shared_partners(c.asked)[c.owners, c.ids]


_PATTERNS = {
    "and": "is joined to it by “and”",
    "or": "is joined to it by “or”",
    "list": "is listed with it",
    "slash": "is joined to it by a slash",
    "brackets": "is glossed in brackets",
    "alias": "is given as another name",
    "contrast": "is contrasted with it",
    "example": "one is given as an example of the other",
    "inclusion": "one is said to include the other",
    "other": "one is counted among the other's kinds",
    "kind": "one is said to be a kind of the other",
    "part": "one is said to be a part of the other",
}
_PAIRED = "is often paired with it"
_CLASSED = "one is classed under the other"
_PAIRED_WITH_PEERS = "is paired with terms like it"
_SAME_PARTNERS = "is paired with the same terms"

FEATURES = {
    **{f"{kind} pattern": Feature(reason, partial(_pattern, kind)) for kind, reason in _PATTERNS.items()},
    "paired": Feature(_PAIRED, lambda c: _dice(np.add(*_coordinations(c)), c)),
    "paired both ways": Feature(_PAIRED, lambda c: np.log1p(np.minimum(*_coordinations(c)))),
    "classed": Feature(_CLASSED, lambda c: _dice(np.maximum(*classings(c)), c)),
    "classed one way": Feature(_CLASSED, lambda c: np.abs(np.subtract(*np.log1p(classings(c))))),
    "paired with peers": Feature(_PAIRED_WITH_PEERS, lambda c: _with_peers(c.facts.paired, c)),
    "contrasted with peers": Feature(_PAIRED_WITH_PEERS, lambda c: _with_peers(c.facts.contrasted, c)),
    "classed with peers": Feature("is classed with terms like it", lambda c: _with_peers(c.facts.classed, c)),
    "same partners": Feature(_SAME_PARTNERS, lambda c: _same_partners(c.facts.paired, c)),
    "same opposites": Feature(_SAME_PARTNERS, lambda c: _same_partners(c.facts.contrasted, c)),
}
