"""Blocks: runs of tokenised pieces with corpus-wide form ids. Every later stage is a task over one block."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np

from ingest.compute.cache import Slot
from ingest.corpus.reading import Piece
from ingest.corpus.tokenising import Form, Tokenised
from ingest.readers.documents import paragraph_texts
from termspace.base.arrays import runs, starts_of
from termspace.corpus.blocks import Block
from termspace.corpus.text import SourceDocument

BLOCK_CHARACTERS = 8_000_000


@dataclass(frozen=True, kw_only=True)
class PlacedPiece:
    """A piece as it stands in this corpus."""

    piece: Piece
    tokenised: Slot[Tokenised]
    repeated: Sequence[int]
    documents_before: int

    def load(self) -> Tokenised:
        return self.tokenised.load().without(self.repeated)


def group(pieces: Sequence[PlacedPiece]) -> list[list[PlacedPiece]]:
    starts = starts_of(np.array([placed.piece.characters for placed in pieces], int)) // BLOCK_CHARACTERS
    return [[pieces[i] for i in run] for _, run in groupby(range(len(pieces)), lambda i: starts[i])]


def join(pieces: Sequence[PlacedPiece], all_forms: Slot[list[Form]]) -> Block:
    ids, columns = _ids_of(all_forms), []
    for placed in pieces:
        tokenised = placed.load()
        tokens = tokenised.tokens
        tokens["form"] = np.array([ids.get(form, -1) for form in tokenised.forms], np.int32)[tokens["form"]]
        opened = np.cumsum(placed.piece.opens)
        documents = (placed.documents_before + opened - 1).astype(np.int32)[tokenised.sentences["document"]]
        columns.append((tokens, tokenised.sentences["tokens"], documents))
    return Block(*map(np.concatenate, zip(*columns, strict=True)))


@lru_cache(maxsize=1)
def _ids_of(forms: Slot[list[Form]]) -> dict[Form, int]:
    return {form: id_ for id_, form in enumerate(forms.load())}


def source_documents(pieces: Sequence[PlacedPiece]) -> Iterator[SourceDocument]:
    """The original sentences, in the order in which blocks number them."""
    for placed in pieces:
        documents, tokenised = placed.piece.documents.load(), placed.load()
        paragraphs = [text for document in documents for text in paragraph_texts(document)]
        offsets = np.column_stack([tokenised.tokens["start"], tokenised.tokens["end"]])
        first_words = starts_of(tokenised.sentences["tokens"])
        for number, stretch in runs(tokenised.sentences["document"]):
            document, rows = documents[number], tokenised.sentences[stretch]
            yield SourceDocument(
                source=document.id,
                title=document.title,
                metadata=document.metadata,
                sentences=[paragraphs[paragraph][start:end] for _, _, paragraph, start, end in rows.tolist()],
                sentence_lengths=rows["tokens"],
                offsets=offsets[first_words[stretch.start] :][: rows["tokens"].sum()],
            )
