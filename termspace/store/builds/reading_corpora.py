"""Read a corpus back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from termspace.base.arrays import Ids
from termspace.corpus.text import Sentence, WordBlock
from termspace.store.builds.reading import PrunedError
from termspace.store.database import Database


@dataclass(frozen=True)
class StoredCorpus:
    database: Database
    id: int

    def forms(self) -> list[str]:
        return list(self._rows("corpus_forms")[0][0])

    def words(self) -> WordBlock:
        """All blocks as one."""
        lengths = [np.frombuffer(some, "<i4") for (some,) in self._rows("corpus_sentence_lengths")]
        forms, start = np.empty(sum(int(some.sum()) for some in lengths), np.int32), 0
        for number in range(len(lengths)):
            block = np.frombuffer(self._rows("corpus_block", number=number)[0][0], "<i4")
            forms[start : start + len(block)] = block
            start += len(block)
        return WordBlock(forms, np.concatenate(lengths))

    def document_starts(self) -> Ids:
        """The first sentence of each."""
        return np.array([first for (first,) in self._rows("document_starts")])

    def aligned(self) -> tuple[Ids, Ids]:
        """Units of translation memories, and a sentence of each, by rising sentence. Both may repeat."""
        [(units, sentences)] = self._rows("aligned_sentences")
        return np.array(units, np.int64), np.array(sentences, np.int64)

    def has_erased_files(self) -> bool:
        return bool(self.database.rows("any_erased_passage", corpus=self.id))

    def has_files_beyond(self, other: int | None) -> bool:
        """Whether it quotes a file that the other corpus lacks."""
        return bool(self.database.rows("file_beyond", corpus=self.id, other=other or 0))

    def metadata_keys(self) -> list[str]:
        return [key for (key,) in self.database.rows("metadata_keys", corpus=self.id)]

    def metadata_values(self, key: str) -> list[tuple[int, str]]:
        """The first sentence of each passage, and its value, which may be empty."""
        return self._rows("metadata_values", key=key)

    def sentences(self, numbers: Sequence[int]) -> list[Sentence]:
        return list(map(Sentence._make, self._rows("sentences", numbers=list(numbers)))) if numbers else []

    def _rows(self, query: str, /, **parameters: Any) -> list[Any]:
        """For queries that always give rows while the corpus exists."""
        if rows := self.database.rows(query, corpus=self.id, **parameters):
            return rows
        raise PrunedError("the build has been pruned; ask again without naming it")
