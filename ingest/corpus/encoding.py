"""The corpus as integers, made once and read by every model."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from ingest.compute.cache import Cache, Slot
from ingest.compute.workers import Workers
from ingest.corpus.blocks import PlacedPiece, group, join
from ingest.corpus.reading import Piece, Reading, read_corpus
from ingest.corpus.repeats import repeated_paragraphs
from ingest.corpus.tokenising import Form, tokenise
from ingest.readers import CorpusSettings
from ingest.tagging.settings import AnnotationSettings
from ingest.tagging.spacy_tagger import SpacyTagger, spacy_tagger
from termspace.base.arrays import Ids
from termspace.corpus.blocks import Block, OverBlocks
from termspace.errors import InvalidInputError
from termspace.language.rules import Language

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Totals:
    form_counts: Ids
    sentences: Sequence[int]
    """By block."""
    documents: int

    @property
    def tokens(self) -> int:
        return int(self.form_counts.sum())


@dataclass(frozen=True, kw_only=True)
class EncodedCorpus:
    language: Language
    pieces: Sequence[PlacedPiece]
    blocks: Sequence[Slot[Block]]
    forms: Slot[list[Form]]
    """By falling frequency. Its key stands for the whole corpus."""
    totals: Totals
    reading: Reading

    @property
    def verbatim(self) -> bool:
        return all(placed.piece.verbatim for placed in self.pieces)

    @property
    def skipped(self) -> Counter[str]:
        repeated = sum(len(placed.repeated) for placed in self.pieces)
        return self.reading.skipped + Counter({"repeated paragraphs": repeated})

    def on(self, workers: Workers) -> OverBlocks:
        def over_blocks(task: Callable[[Block], T], stage: str) -> Iterator[T]:
            return workers.map(partial(_with_loaded, task), self.blocks, stage)

        return over_blocks


def _with_loaded(task: Callable[[Block], T], slot: Slot[Block]) -> T:
    return task(slot.load())


def encode_corpus(
    settings: CorpusSettings, language: Language, annotation: AnnotationSettings, cache: Cache, workers: Workers
) -> EncodedCorpus:
    reading = read_corpus(settings, language.code, cache, workers)
    in_full = annotation.tags_every_token(language.code, sum(piece.characters for piece in reading.pieces))
    tagger = spacy_tagger(annotation.pipeline_for(language.code)) if in_full else None
    pieces = _placed(reading.pieces, language, tagger, cache)
    workers.fill({p.tokenised: partial(tokenise, p.piece.documents, language, tagger) for p in pieces}, "Tokenising")

    groups = group(pieces)
    forms = cache.slot(__name__, "forms", [placed.tokenised for placed in pieces])
    totals = cache.slot(__name__, "totals", forms)
    if not (forms.filled and totals.filled):
        totals.save(_survey(groups, forms, workers))
    if not totals.load().tokens:
        cause = reading.problems[0] if reading.problems else ", ".join(reading.skipped) or "the files are empty"
        raise InvalidInputError(f"the corpus gives no terms, as it holds no text: {cause}")

    blocks = {cache.slot(__name__, "block", forms, n): partial(join, some, forms) for n, some in enumerate(groups)}
    workers.fill(blocks, "Encoding")
    return EncodedCorpus(
        language=language,
        pieces=pieces,
        blocks=list(blocks),
        forms=forms,
        totals=totals.load(),
        reading=reading,
    )


def _placed(pieces: Sequence[Piece], language: Language, tagger: SpacyTagger | None, cache: Cache) -> list[PlacedPiece]:
    placed, documents = [], 0
    for piece, repeated in zip(pieces, repeated_paragraphs(pieces), strict=True):
        tokenised = cache.slot(__name__, "tokens", piece.documents, language, tagger)
        placed.append(PlacedPiece(piece=piece, tokenised=tokenised, repeated=repeated, documents_before=documents))
        documents += int(piece.opens.sum())
    return placed


def _survey(groups: Sequence[Sequence[PlacedPiece]], forms: Slot[list[Form]], workers: Workers) -> Totals:
    counts: Counter[Form] = Counter()
    sentences, documents = [], 0
    for some_counts, some_sentences, some_documents in workers.map(_count, groups, "Counting word forms"):
        counts.update(some_counts)
        sentences.append(some_sentences)
        documents += some_documents
    ranked = counts.most_common()
    forms.save([form for form, _ in ranked])
    return Totals(form_counts=np.array([n for _, n in ranked], int), sentences=sentences, documents=documents)


def _count(pieces: Sequence[PlacedPiece]) -> tuple[Counter[Form], int, int]:
    counts: Counter[Form] = Counter()
    sentences = documents = 0
    for placed in pieces:
        tokenised = placed.load()
        seen = np.bincount(tokenised.tokens["form"], minlength=len(tokenised.forms)).tolist()
        counts.update({form: n for form, n in zip(tokenised.forms, seen, strict=True) if n})
        sentences += len(tokenised.sentences)
        documents += int(placed.piece.opens[np.unique(tokenised.sentences["document"])].sum())
    return counts, sentences, documents
