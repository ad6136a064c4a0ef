"""The figures of merit, from arrays to numbers."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from termspace.base.arrays import Ids, Matrix
from termspace.vectors.similarity import unit_rows

Table = NDArray[np.float64]
"""A row for each item."""

_RESAMPLES = 1000
_BISECTION_TRIALS = 10


def average_precision(ranks: Sequence[int] | Ids, relevant: int | None = None) -> float:
    """`relevant` may count further answers, which were never found."""
    return float(sum(found / rank for found, rank in enumerate(sorted(ranks), 1)) / (relevant or len(ranks)))


def mean(table: Table) -> float:
    return float(table[:, 0].mean())


def ratio(table: Table) -> float:
    return float(table[:, 0].sum() / max(table[:, 1].sum(), 1))


def pearson(table: Table) -> float:
    first, second = (table - table.mean(axis=0)).T
    scale = np.sqrt((first @ first) * (second @ second))
    return float(first @ second / scale) if scale > 1e-12 else 0.0


def spearman(table: Table) -> float:
    from scipy.stats import rankdata

    return pearson(rankdata(table, axis=0))


def resamples(items: int) -> Iterator[Ids]:
    generator = np.random.default_rng(0)
    return (generator.integers(items, size=items) for _ in range(_RESAMPLES))


def interval(statistic: Callable[[Table], float], table: Table) -> tuple[float, float]:
    """The 95% bootstrap interval over items."""
    low, high = np.percentile([statistic(table[rows]) for rows in resamples(len(table))], [2.5, 97.5])
    return float(low), float(high)


def chance_of_no_loss(statistic: Callable[[Table], float], before: Table, after: Table) -> float:
    """A one-sided paired bootstrap test, of two runs on the same items."""
    holds = [statistic(after[rows]) >= statistic(before[rows]) for rows in resamples(len(before))]
    return (sum(holds) + 1) / (len(holds) + 1)


def repeated_bisection(rows: Matrix, clusters: int) -> Ids:
    """As CLUTO's `rbr` with its I2 criterion: make the best split each time, then refine the whole."""
    rows = unit_rows(rows)
    cosines = rows @ rows.T
    cosines = np.asarray(cosines.toarray() if hasattr(cosines, "toarray") else cosines, np.float64)
    labels, generator = np.zeros(len(cosines), int), np.random.default_rng(0)

    def best_split(cluster: int) -> tuple[float, Ids]:
        members = np.flatnonzero(labels == cluster)
        if len(members) < 2:
            return -np.inf, members
        within = cosines[np.ix_(members, members)]
        starts = (generator.permutation(len(members)) % 2 for _ in range(_BISECTION_TRIALS))
        quality, halves = max((_refined(within, start) for start in starts), key=lambda split: split[0])
        return quality - np.sqrt(max(within.sum(), 0)), members[halves == 1]

    splits = [best_split(0)]
    for new in range(1, min(clusters, len(labels))):
        chosen = max(range(new), key=lambda cluster: splits[cluster][0])
        labels[splits[chosen][1]] = new
        splits[chosen] = best_split(chosen)
        splits.append(best_split(new))
    return _refined(cosines, labels)[1]


def _refined(cosines: Table, labels: Ids) -> tuple[float, Ids]:
    """Move one item at a time, while that raises I2: the summed lengths of the clusters' vector sums."""
    labels, moved = labels.copy(), True
    membership = np.eye(labels.max() + 1)[labels]
    affinities = cosines @ membership
    squares = (affinities * membership).sum(axis=0)
    while moved:
        moved = False
        for item, own in enumerate(labels):
            changed = squares + 2 * affinities[item] + 1
            changed[own] -= 4 * affinities[item, own]
            gains = np.sqrt(changed.clip(0)) - np.sqrt(squares.clip(0))
            gains += gains[own]
            gains[own] = 0
            if gains[target := gains.argmax()] > 1e-6 and (labels == own).sum() > 1:
                squares[[own, target]] = changed[[own, target]]
                affinities[:, own] -= cosines[item]
                affinities[:, target] += cosines[item]
                labels[item], moved = target, True
    return float(np.sqrt(squares.clip(0)).sum()), labels
