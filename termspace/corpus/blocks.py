"""A stretch of a corpus as integer ids. Passes over the whole text take one block at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, TypeVar

import numpy as np

from termspace.base.arrays import Ids, Records, starts_of

T = TypeVar("T")


@dataclass(frozen=True)
class Block:
    tokens: Records
    sentence_lengths: Ids
    sentence_documents: Ids
    """Numbered through the corpus."""

    @cached_property
    def forms(self) -> Ids:
        # `take` would copy a column of records whole, on every call.
        return np.ascontiguousarray(self.tokens["form"])

    @cached_property
    def sentence_starts(self) -> Ids:
        return starts_of(self.sentence_lengths)

    @cached_property
    def sentences(self) -> Ids:
        """Each token's sentence, numbered through the block."""
        return np.repeat(np.arange(len(self.sentence_lengths), dtype=np.int32), self.sentence_lengths)

    @cached_property
    def documents(self) -> Ids:
        return np.repeat(self.sentence_documents, self.sentence_lengths)


class OverBlocks(Protocol):
    def __call__(self, task: Callable[[Block], T], stage: str) -> Iterator[T]:
        """The task's result for each block of a corpus, in order. It may run in another process."""
