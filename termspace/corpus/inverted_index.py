"""Find the places at which an array has given values, without reading all of it."""

import numpy as np

from termspace.base.arrays import Ids


class InvertedIndex:
    """The places of each value of an array of numbers from 0 up: an inverted index."""

    def __init__(self, values: Ids) -> None:
        # Sorting each value together with its place is several times as fast as an argsort.
        keys = values.astype(np.int64)
        keys <<= 32
        keys |= np.arange(len(values), dtype=np.uint32)
        keys.sort()
        self._starts = np.searchsorted(keys, np.arange(int(values.max(initial=0)) + 2) << 32)
        self._places = keys.astype(np.uint32)
        self.sizes = np.diff(self._starts)

    def places(self, values: Ids) -> Ids:
        """Rising."""
        stretches = zip(self._starts[values].tolist(), self._starts[values + 1].tolist(), strict=True)
        places = np.concatenate([self._places[:0], *(self._places[start:end] for start, end in stretches)])
        places.sort()
        return places.astype(np.int64)
