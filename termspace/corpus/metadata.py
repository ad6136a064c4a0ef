"""The metadata of a corpus's documents, by sentence."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from termspace.base.arrays import Ids, Mask
from termspace.base.text import normalise
from termspace.corpus.text import CorpusSource
from termspace.errors import InvalidInputError

_KEYS_IN_MEMORY = 8
_KEYS_NAMED = 20


class MetadataColumn(NamedTuple):
    values: list[str]
    """Sorted. The empty one stands for the documents that lack the key."""
    by_sentence: Ids


class Metadata:
    def __init__(self, stored: CorpusSource, sentences: int) -> None:
        self._stored, self._sentences = stored, sentences
        self.column = lru_cache(_KEYS_IN_MEMORY)(self._column)

    @cached_property
    def keys(self) -> list[str]:
        return self._stored.metadata_keys()

    def key(self, typed: str) -> str:
        alike = [key for key in self.keys if normalise(key) == normalise(typed)]
        if not alike:
            known = ", ".join(self.keys[:_KEYS_NAMED])
            raise InvalidInputError(f"no document has the key {typed[:63]!r}; use one of: {known}")
        return typed if typed in alike else alike[0]

    def where(self, conditions: Sequence[str]) -> Mask:
        """By sentence. Its document must have one of the given values for each of the given keys."""
        wanted = defaultdict(set)
        for condition in conditions:
            key, equals, value = condition.partition("=")
            if not equals:
                raise InvalidInputError(f"write a condition as KEY=VALUE, not {condition[:63]!r}")
            wanted[self.key(key)].add(normalise(value))
        allowed = np.ones(self._sentences, bool)
        for key, values in wanted.items():
            column = self.column(key)
            allowed &= np.array([normalise(value) in values for value in column.values])[column.by_sentence]
        return allowed

    def _column(self, key: str) -> MetadataColumn:
        firsts, values = zip(*self._stored.metadata_values(key), strict=True)
        ids = {value: id_ for id_, value in enumerate(sorted(set(values)))}
        by_passage = np.array([ids[value] for value in values], np.int32)
        return MetadataColumn(list(ids), np.repeat(by_passage, np.diff([*firsts, self._sentences])))
