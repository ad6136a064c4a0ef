"""Blocks: runs of shards with corpus-wide form ids. Every later stage is a task over one block."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

import numpy as np

from ingest.arrays import starts_of
from ingest.cache import Slot
from ingest.corpus.reading import Piece, paragraph_texts
from ingest.corpus.tokenising import Form, Shard
from termspace.build import Records, SourceDocument
from termspace.similarity import Ids

BLOCK_CHARACTERS = 8_000_000


@dataclass(frozen=True, kw_only=True)
class Part:
    """A piece as it stands in this corpus."""

    piece: Piece
    shard: Slot[Shard]
    repeated: Sequence[int]
    documents_before: int

    def load(self) -> Shard:
        return self.shard.load().without(self.repeated)


@dataclass(frozen=True)
class Block:
    tokens: Records
    sentence_lengths: Ids
    sentence_documents: Ids
    """Numbered through the corpus."""

    @property
    def forms(self) -> Ids:
        return self.tokens["form"]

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


def group(parts: Sequence[Part]) -> list[list[Part]]:
    starts = starts_of(np.array([part.piece.characters for part in parts], int)) // BLOCK_CHARACTERS
    return [[parts[i] for i in run] for _, run in groupby(range(len(parts)), lambda i: starts[i])]


def join(parts: Sequence[Part], all_forms: Slot[list[Form]]) -> Block:
    ids, columns = _ids_of(all_forms), []
    for part in parts:
        shard = part.load()
        tokens = shard.tokens
        tokens["form"] = np.array([ids.get(form, -1) for form in shard.forms], np.int32)[tokens["form"]]
        opened = np.cumsum(part.piece.opens)
        documents = (part.documents_before + opened - 1).astype(np.int32)[shard.sentences["document"]]
        columns.append((tokens, shard.sentences["tokens"], documents))
    return Block(*map(np.concatenate, zip(*columns, strict=True)))


@lru_cache(maxsize=1)
def _ids_of(forms: Slot[list[Form]]) -> dict[Form, int]:
    return {form: id_ for id_, form in enumerate(forms.load())}


def source_documents(parts: Sequence[Part]) -> Iterator[SourceDocument]:
    """The original sentences, in the order in which blocks number them."""
    for part in parts:
        documents = part.piece.documents.load()
        paragraphs = [text for document in documents for text in paragraph_texts(document)]
        for number, rows in groupby(part.load().sentences.tolist(), lambda row: row[1]):
            sentences = [paragraphs[paragraph][start:end] for _, _, paragraph, start, end in rows]
            yield SourceDocument(source=documents[number].id, title=documents[number].title, sentences=sentences)
