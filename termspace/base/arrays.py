"""The types of arrays, and idioms over them."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ids: TypeAlias = NDArray[np.integer[Any]]

Scores: TypeAlias = NDArray[np.float32]

Mask: TypeAlias = NDArray[np.bool_]

Matrix: TypeAlias = Any
"""A float32 `ndarray` or `csr_array`, a row for each term."""


Records: TypeAlias = NDArray[np.void]
"""An array of records with named fields. Builds store their bytes, so a record's type must not change."""


def starts_of(lengths: Ids) -> Ids:
    """Where each of consecutive stretches begins: lengths 2, 3, 1 start at 0, 2, 5."""
    return np.cumsum(lengths, dtype=np.int64) - lengths


def changes(values: NDArray[Any]) -> Mask:
    """True for the first of each run of equal values."""
    changed = np.ones(len(values), dtype=bool)
    changed[1:] = values[1:] != values[:-1]
    return changed


def places(groups: Ids) -> Ids:
    """Each item's place in its run of equal values: 7, 7, 9, 9, 9 gives 0, 1, 0, 1, 2."""
    index = np.arange(len(groups))
    return index - np.maximum.accumulate(index * changes(groups))


def runs(groups: Ids) -> Iterator[tuple[int, slice]]:
    """Each run of equal values, with the stretch that it covers."""
    edges = [*np.flatnonzero(changes(groups)).tolist(), len(groups)]
    return zip(groups[edges[:-1]].tolist(), map(slice, edges, edges[1:]), strict=True)


def pair_keys(high: Ids, low: Ids) -> Ids:
    """One sortable integer for each pair of non-negative 32-bit numbers."""
    return high.astype(np.int64) << 32 | low


def extend_hashes(hashes: Ids, values: Ids) -> Ids:
    """The 64-bit hash of each sequence with one more value. That of an empty sequence is 0."""
    return (hashes + values + 1) * np.int64(0x5851F42D4C957F2D)


def tally(keys: Ids, counts: NDArray[Any]) -> tuple[Ids, Ids, NDArray[Any]]:
    """The distinct keys, the first place of each, and the sum of its counts."""
    order = np.argsort(keys, kind="stable")
    firsts = np.flatnonzero(changes(keys[order]))
    return keys[order[firsts]], order[firsts], np.add.reduceat(counts[order], firsts)
