"""The stored heads of rankings."""

import numpy as np

from termspace.base.arrays import Ids, Records, Scores

CANDIDATE = np.dtype([("term", "<i4"), ("score", "<f4"), ("direction", "i1")])
"""An entry of a ranking, best first. `direction` is a `Direction`."""

LIST_LENGTH = 50
"""How much of each ranking is stored."""


def candidate_list(terms: Ids, scores: Scores, directions: Ids | int = 0) -> Records:
    candidates = np.empty(len(terms), CANDIDATE)
    candidates["term"], candidates["score"], candidates["direction"] = terms, scores, directions
    return candidates
