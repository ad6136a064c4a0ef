"""The unit of an alignment."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array


class Bead(NamedTuple):
    """Consecutive sentences, and those that translate them."""

    source: range
    target: range
    confidence: float
    """From 0 to 1."""


def in_source_order(beads: Iterable[Bead]) -> list[Bead]:
    return sorted(beads, key=lambda bead: (bead.source.start, bead.source.stop, bead.target.start))


def membership(stretches: Sequence[range], sentences: int) -> csr_array:
    """A row for each stretch, with a 1 for each of its sentences."""
    columns = np.array([sentence for stretch in stretches for sentence in stretch], np.int32)
    bounds = np.cumsum([0, *map(len, stretches)], dtype=np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, bounds), shape=(len(stretches), sentences))


def left_out(stretches: Sequence[range], whole: range) -> list[int]:
    taken = {sentence for stretch in stretches for sentence in stretch}
    return [sentence for sentence in whole if sentence not in taken]
