"""A build's term candidates, as a few arrays: tens of thousands of them then load at once and take little room."""

import io
from dataclasses import dataclass, field, fields
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from termspace.base.arrays import Ids
from termspace.corpus.sequences import NONE

LIKELY = 0.22
"""The least score of a likely term. For a calibrated score, F1 peaks near half of its own best value."""


class Kind(IntEnum):
    """How a spelling differs from its candidate's head. The numbers are those of the proto."""

    HEAD = 0
    INFLECTION = 1
    SPELLING = 2
    ACRONYM = 3
    REORDERING = 4


FACTS = np.dtype(
    [
        ("score", "<f4"),
        ("name", "?"),
        ("frequency", "<u4"),
        ("documents", "<u4"),
        ("words", "u1"),
        ("tag", "i1"),  # of TAGS, or -1
        ("head", "<i4"),  # the lemma that heads it
        ("keyness", "<f4"),  # of its most typical word, against general language; NaN without a list
        ("unlisted", "?"),  # whether the list lacks that word
        ("key_start", "u1"),  # where the word stands in its head
        ("key_end", "u1"),
        ("free", "<f2"),  # the share of its occurrences that are no part of a longer noun phrase
        ("capitals", "<f2"),  # the share of those amid a sentence that have a capital
        ("headings", "<u4"),
        ("longer", "<u4"),  # the likely terms that hold it
        ("sentence", "<u4"),  # one that shows it, from `start` to `end`
        ("start", "<u2"),
        ("end", "<u2"),
    ]
)

SPELLING = np.dtype([("candidate", "<i4"), ("kind", "u1"), ("frequency", "<u4")])
"""By candidate. Its head is first, with a frequency of 0 if the corpus only inflects it; then the commonest."""


@dataclass(frozen=True, kw_only=True)
class TermCandidates:
    facts: NDArray[np.void]
    """FACTS for each candidate, best first."""
    spellings: NDArray[np.void]
    texts: NDArray[np.uint8]
    """A line of UTF-8 for each of the spellings, as people write it."""
    sequences: Ids
    """Padded rows of lemmas: those of each candidate's head, followed by those of its variants."""
    owners: Ids
    """The candidate of each sequence, rising."""
    traits: NDArray[np.int8]
    """A row for each candidate. Verdicts carry over between candidates whose rows are alike."""
    defined: Ids = field(default_factory=lambda: np.empty(0, int))
    """The candidates that the documents define."""

    def __len__(self) -> int:
        return len(self.facts)

    def lemmas_of_head(self, candidate: int) -> list[int]:
        row = self.sequences[np.searchsorted(self.owners, candidate)]
        return list(row[row != NONE].tolist())

    def pack(self) -> bytes:
        file = io.BytesIO()
        np.savez(file, **{array.name: getattr(self, array.name) for array in fields(self)})
        return file.getvalue()

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            return cls(**arrays)


class Spelling(NamedTuple):
    text: str
    kind: Kind
    frequency: int
