"""Which words stand near a term more than their frequency would have it. Builds and live searches share this."""

import numpy as np

from termspace.build import COLLOCATE, Records
from termspace.similarity import Ids, Mask, best

REACH = 2
"""Words on each side."""

_PER_SIDE = 30
_MIN_COUNT = 2


def strongest_collocates(terms: Ids, left: Mask, counts: Ids, frequency: int, frequencies: Ids) -> Records:
    """COLLOCATEs by logDice, from how often each of `terms` stands on one side of something of that `frequency`."""
    found = np.empty(len(terms), COLLOCATE)
    found["term"], found["left"], found["count"] = terms, left, counts
    found = found[found["count"] >= min(_MIN_COUNT, frequency)]
    found["score"] = 14 + np.log2(2 * found["count"] / (frequency + frequencies[found["term"]]))
    sides = found[found["left"]], found[~found["left"]]
    kept = np.concatenate([side[best(side["score"], _PER_SIDE)] for side in sides])
    return kept[np.argsort(-kept["score"], kind="stable")]
