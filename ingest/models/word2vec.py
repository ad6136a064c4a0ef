"""Predict models, trained on every lemma of the corpus."""

import numpy as np

from ingest.compute.workers import Workers
from ingest.config import Word2VecSettings
from ingest.models.induction import dense_model
from ingest.models.trained import Trained
from ingest.models.word2vec_training import lemma_vectors
from ingest.prepared import Prepared
from termspace.similarity import unit_rows


def word2vec(prepared: Prepared, settings: Word2VecSettings, workers: Workers) -> Trained:
    by_lemma = lemma_vectors(prepared.corpus, prepared.lexicon, settings, prepared.cache, workers)
    lemmas = prepared.vocabulary.lemmas
    rows = np.zeros((len(prepared.vocabulary.terms), settings.dimensions), np.float32)
    trained = np.flatnonzero(lemmas < len(by_lemma))
    rows[trained] = by_lemma[lemmas[trained]]
    return dense_model(unit_rows(rows), prepared, workers)
