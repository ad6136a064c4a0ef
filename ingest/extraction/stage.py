"""Extraction as a build runs it. Each step is cached, and none is taken until its result is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ingest.annotation.lexicon import Lexicon
from ingest.compute.cache import Cache, Slot
from ingest.compute.fingerprints import digest
from ingest.compute.progress import stage
from ingest.compute.workers import Workers
from ingest.corpus.encoding import Corpus
from ingest.extraction.describing import describe
from ingest.extraction.features import Features, features_of
from ingest.extraction.meaning import Meanings
from ingest.extraction.network import WEIGHTS, Chances, Model, shipped_model
from ingest.extraction.pool import Counted, Pool, count
from ingest.extraction.traits import traits_of
from ingest.models.encoder import Encoder, EncoderSettings
from ingest.vocabulary.word_classes import WordClasses, classify
from termspace.extraction.candidates import TermCandidates

_OF_A_FRAGMENT = 0.25


class Assessment(NamedTuple):
    """Of each proposal."""

    chances: Chances
    traits: NDArray[np.int8]


@dataclass(frozen=True)
class Extraction:
    corpus: Corpus
    lexicon: Lexicon
    stop_words: Sequence[str]
    cache: Cache

    @property
    def key(self) -> str:
        """Stands for everything here that needs no encoder."""
        return repr(self._assessed)

    def classes(self, workers: Workers) -> WordClasses:
        slot: Slot[WordClasses] = self.cache.slot("classes", self.lexicon.key, self.stop_words)
        return slot.get(lambda: classify(self.corpus, self.lexicon, self.stop_words, workers))

    def pool(self, workers: Workers) -> Pool:
        slot: Slot[Counted] = self.cache.slot("proposals", self.lexicon.key, self.stop_words)
        return Pool(self.lexicon, *slot.get(lambda: count(self.corpus, self.lexicon, self.classes(workers), workers)))

    def assessment(self, pool: Pool) -> Assessment:
        """Without the encoder. The vocabulary follows this one, so turning that on changes no other model."""
        return self._assessed.get(lambda: assess(pool, features_of(pool), shipped_model()))

    def candidates(self, settings: EncoderSettings | None, workers: Workers) -> TermCandidates:
        encoder = Encoder.of(settings) if settings else None

        def compute() -> TermCandidates:
            pool = self.pool(workers)
            if encoder:
                assessment = assess(pool, features_of(pool), shipped_model(), Meanings.of(pool, encoder))
            else:
                assessment = self.assessment(pool)
            return describe(self.corpus, pool, *assessment, workers)

        slot: Slot[TermCandidates] = self.cache.slot("candidates", self.key, encoder and encoder.key)
        return slot.get(compute)

    @property
    def _assessed(self) -> Slot[Assessment]:
        return self.cache.slot("termhood", self.lexicon.key, self.stop_words, digest(WEIGHTS.read_bytes()))


def assess(pool: Pool, features: Features, model: Model, meanings: Meanings | None = None) -> Assessment:
    with stage("Scoring terms"):
        chances = model.plain.chances(features)
        if meanings and model.with_encoder:
            chances = model.with_encoder.chances({**features, **meanings.features(pool, chances.term)})
        # The gold marks terms inside longer ones too, so the model is kinder to fragments than an editor is.
        chances = Chances(*(np.where(pool.fragments, some * _OF_A_FRAGMENT, some) for some in chances))
        return Assessment(chances, traits_of(pool, features, model.plain, chances.term, meanings))
