"""What the derivatives of two words say about them: if `begin` is like `commence`, so is `beginning`."""

import numpy as np

from termspace.relations.candidates import Candidates
from termspace.relations.features.feature import Feature, Values

_CLOSE = 0.7


def _beyond_close(ratios: Values) -> Values:
    return np.clip(ratios - _CLOSE, 0, 2)


def _of_its_kin(c: Candidates) -> Values:
    kin = c.facts.kin[c.ids]
    return _beyond_close((c.near_kin[c.owners[:, None], kin] * (kin >= 0)).max(axis=1))


FEATURES = {
    "near its kin": Feature(
        "is used like one of its derivatives", lambda c: _beyond_close(c.near_kin[c.owners, c.ids])
    ),
    "kin near its kin": Feature("has a derivative that is used like one of its own", _of_its_kin),
}
