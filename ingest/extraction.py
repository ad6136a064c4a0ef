"""Run term extraction, and cache each of its steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from ingest.compute.cache import Cache, Slot
from ingest.compute.fingerprints import digest
from ingest.compute.progress import stage
from ingest.compute.workers import Workers
from ingest.corpus.encoding import EncodedCorpus
from ingest.definitions import DefinedTerms
from ingest.encoder import Encoder
from termspace.base.arrays import Scores
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.word_classes import WordClasses
from termspace.terms.candidates import TermCandidates
from termspace.terms.extraction.assessing import Assessment, assess
from termspace.terms.extraction.describing import describe
from termspace.terms.extraction.features import features_of
from termspace.terms.extraction.meaning import Meanings
from termspace.terms.extraction.model import CORRECTION, WEIGHTS, shipped_correction, shipped_model
from termspace.terms.extraction.pool import Counted, Pool, count


class WordVectors(Protocol):
    key: str

    def embed(self, words: Sequence[str]) -> Scores: ...


@dataclass(frozen=True)
class Extraction:
    """The scored proposals. They are large, so they wait in their slots."""

    lexicon: Lexicon
    counted: Slot[Counted]
    assessed: Slot[Assessment]
    """Without the encoder. The vocabulary follows this one, so turning that on changes no other model."""

    def pool(self) -> Pool:
        return Pool(self.lexicon, *self.counted.load())


def extract_terms(
    corpus: EncodedCorpus,
    lexicon: Lexicon,
    classes: WordClasses,
    defined: DefinedTerms,
    general: WordVectors | None,
    cache: Cache,
    workers: Workers,
) -> Extraction:
    counted = cache.slot(__name__, "proposals", defined.key)
    assessed = cache.slot(
        __name__, "termhood", counted, general and general.key, digest(WEIGHTS.read_bytes() + CORRECTION.read_bytes())
    )
    extraction = Extraction(lexicon, counted, assessed)
    if not counted.filled:
        counted.save(count(corpus.on(workers), lexicon, classes, defined.phrases))
    if not assessed.filled:
        pool = extraction.pool()
        assessed.save(_assess(pool, general=Meanings.of(pool, general.embed) if general else None))
    return extraction


def list_candidates(
    corpus: EncodedCorpus, extraction: Extraction, encoder: Encoder | None, cache: Cache, workers: Workers
) -> TermCandidates:
    def compute() -> TermCandidates:
        pool = extraction.pool()
        assessment = _assess(pool, encoded=Meanings.of(pool, encoder.embed)) if encoder else extraction.assessed.load()
        return describe(corpus.on(workers), pool, *assessment)

    slot: Slot[TermCandidates] = cache.slot(__name__, "candidates", extraction.assessed, encoder and encoder.key)
    return slot.get(compute)


def _assess(pool: Pool, *, general: Meanings | None = None, encoded: Meanings | None = None) -> Assessment:
    with stage("Scoring terms"):
        return assess(pool, features_of(pool), shipped_model(), shipped_correction(), general=general, encoded=encoded)
