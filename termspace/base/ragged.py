"""A list of records for each term, all in one array."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from termspace.base.arrays import Ids, Records


@dataclass(frozen=True)
class Ragged:
    records: Records
    bounds: Ids
    """Term `t` has those from `bounds[t]` to `bounds[t + 1]`."""

    @classmethod
    def unpack(cls, rows: Iterable[tuple[int, bytes]], terms: int, record: np.dtype[Any]) -> Self:
        """`rows` are terms, rising, each with its records. The other terms have none."""
        packed, ends = bytearray(), np.zeros(terms + 1, np.int64)
        for term, data in rows:
            packed += data
            ends[term + 1] = len(packed) // record.itemsize
        return cls(np.frombuffer(packed, record), np.maximum.accumulate(ends))

    def __getitem__(self, term: int) -> Records:
        return self.records[self.bounds[term] : self.bounds[term + 1]]

    def __reduce__(self) -> tuple[Any, ...]:
        return _plain, (self.records, self.bounds)

    @property
    def lengths(self) -> Ids:
        return np.diff(self.bounds)


def _plain(records: Records, bounds: Ids) -> Ragged:
    """Mapped from a file, they come as `memmap`s, which are several times as slow to slice."""
    return Ragged(np.asarray(records), np.asarray(bounds))
