"""The corpus as integers, made once and read by every model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

import numpy as np

from ingest.cache import Cache, Slot
from ingest.config import CorpusSettings
from ingest.corpus.blocks import Block, Part, group, join
from ingest.corpus.reading import read_corpus
from ingest.corpus.repeats import repeated_paragraphs
from ingest.corpus.tokenising import Form, Tagger, tokenise
from ingest.workers import Workers
from termspace.errors import InvalidInputError
from termspace.similarity import Ids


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
class Corpus:
    language: str
    parts: Sequence[Part]
    blocks: Sequence[Slot[Block]]
    forms: Slot[list[Form]]
    """By falling frequency. Its key stands for the whole corpus."""
    totals: Totals
    skipped: Counter[str]
    problems: Sequence[str]

    @property
    def verbatim(self) -> bool:
        return all(part.piece.verbatim for part in self.parts)


def encode_corpus(
    settings: CorpusSettings, language: str, tagger: Tagger | None, cache: Cache, workers: Workers
) -> Corpus:
    reading = read_corpus(settings, language, cache, workers)
    pieces = reading.pieces
    before = accumulate((int(piece.opens.sum()) for piece in pieces), initial=0)
    parts = [
        Part(piece=p, shard=cache.slot("shard", p.documents, language, tagger), repeated=r, documents_before=b)
        for p, r, b in zip(pieces, repeated_paragraphs(pieces), before, strict=False)
    ]
    workers.fill({p.shard: partial(tokenise, p.piece.documents, language, tagger) for p in parts}, "Tokenising")

    groups = group(parts)
    forms = cache.slot("forms", [part.shard for part in parts])
    totals = cache.slot("totals", forms)
    if not (forms.filled and totals.filled):
        totals.save(_survey(groups, forms, workers))
    if not totals.load().tokens:
        cause = reading.problems[0] if reading.problems else ", ".join(reading.skipped) or "the files are empty"
        raise InvalidInputError(f"the corpus gives no terms, as it holds no text: {cause}")

    blocks = {cache.slot("block", forms, n): partial(join, some, forms) for n, some in enumerate(groups)}
    workers.fill(blocks, "Encoding")
    return Corpus(
        language=language,
        parts=parts,
        blocks=list(blocks),
        forms=forms,
        totals=totals.load(),
        skipped=reading.skipped + Counter({"repeated paragraphs": sum(len(part.repeated) for part in parts)}),
        problems=reading.problems,
    )


def _survey(groups: Sequence[Sequence[Part]], forms: Slot[list[Form]], workers: Workers) -> Totals:
    counts: Counter[Form] = Counter()
    sentences, documents = [], 0
    for some_counts, some_sentences, some_documents in workers.map(_count, groups, "Counting word forms"):
        counts.update(some_counts)
        sentences.append(some_sentences)
        documents += some_documents
    ranked = counts.most_common()
    forms.save([form for form, _ in ranked])
    return Totals(form_counts=np.array([n for _, n in ranked], int), sentences=sentences, documents=documents)


def _count(parts: Sequence[Part]) -> tuple[Counter[Form], int, int]:
    counts: Counter[Form] = Counter()
    sentences = documents = 0
    for part in parts:
        shard = part.load()
        seen = np.bincount(shard.tokens["form"], minlength=len(shard.forms)).tolist()
        counts.update({form: n for form, n in zip(shard.forms, seen, strict=True) if n})
        sentences += len(shard.sentences)
        documents += int(part.piece.opens[np.unique(shard.sentences["document"])].sum())
    return counts, sentences, documents
