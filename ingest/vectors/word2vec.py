"""Predict models, trained on every lemma of the corpus."""

import numpy as np

from ingest.compute.workers import Workers
from ingest.prepared import Prepared
from ingest.vectors.induction import dense_model
from ingest.vectors.settings import Word2VecSettings
from ingest.vectors.trained import Trained
from ingest.vectors.word2vec_training import lemma_vectors
from termspace.vectors.geometry import Whitening, has_collapsed
from termspace.vectors.similarity import unit_rows


def word2vec(prepared: Prepared, settings: Word2VecSettings, workers: Workers) -> Trained:
    by_lemma = lemma_vectors(prepared.corpus, prepared.lexicon, settings, prepared.cache, workers)
    lemmas = prepared.vocabulary.lemmas
    rows = np.zeros((len(prepared.vocabulary.terms), settings.dimensions), np.float32)
    trained = np.flatnonzero(lemmas < len(by_lemma))
    rows[trained] = by_lemma[lemmas[trained]]
    rows = unit_rows(rows)
    collapsed = has_collapsed(rows)
    if settings.whiten and rows.any() and not collapsed:
        rows = Whitening.of(by_lemma)(rows)
    return dense_model(rows, prepared, workers)._replace(collapsed=collapsed)
