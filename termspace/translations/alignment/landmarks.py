"""Match texts by their rare words, wherever they stand. It takes time in proportion to the text."""

from bisect import bisect_left

import numpy as np
from scipy.sparse import csr_array

from termspace.base.arrays import Ids, places

_MOST_HOLDERS = 30
"""A stem that more texts have is ignored."""
_LEAST_LINK = 0.2


def best_matches(ours: csr_array, theirs: csr_array, links: csr_array, among: int = 1) -> tuple[Ids, Ids]:
    """The rows of stems that are `among` each other's best matches, in the order of `ours`."""
    strong = links.multiply(links >= _LEAST_LINK)
    likeness = (_weighted(ours) @ strong @ _weighted(theirs).T).tocoo()
    mutual = np.ones(likeness.nnz, bool)
    for side in (likeness.row, likeness.col):
        best_first = np.lexsort((-likeness.data, side))
        mutual[best_first[places(side[best_first]) >= among]] = False
    return likeness.row[mutual], likeness.col[mutual]


def longest_rising(values: Ids) -> list[int]:
    """The places of a longest rising subsequence."""
    ends: list[int] = []
    end_places: list[int] = []
    previous = []
    for place, value in enumerate(values.tolist()):
        length = bisect_left(ends, value)
        previous.append(end_places[length - 1] if length else -1)
        ends[length : length + 1], end_places[length : length + 1] = [value], [place]
    chain = end_places[-1:]
    while chain and previous[chain[-1]] >= 0:
        chain.append(previous[chain[-1]])
    return chain[::-1]


def _weighted(counts: csr_array) -> csr_array:
    """Unit rows by tf-idf, less their common stems."""
    weights = counts.sorted_indices()
    _, stems, holders = np.unique(weights.indices, return_inverse=True, return_counts=True)
    weights.data = np.log1p(weights.data) * np.log((counts.shape[0] + 1) / holders[stems])
    weights.data /= np.repeat(np.sqrt(weights.power(2).sum(axis=1)), np.diff(weights.indptr))
    weights.data[holders[stems] > _MOST_HOLDERS] = 0
    weights.eliminate_zeros()
    return weights
