"""Vectors for multi-word terms, and for phrases on request, in a model that knows only words."""

import numpy as np

from ingest.compute.workers import Workers
from ingest.prepared import Prepared
from ingest.vectors.settings import BowSettings
from ingest.vectors.trained import Trained
from ingest.vectors.windows import weigh_window
from termspace.base.arrays import Matrix
from termspace.vectors.similarity import Vectors, induce, unit_rows

_CONTEXTS = BowSettings(window=4, shape="triangular", direction="left+right", weighting="log-simple-ll")
_RIDGE = 0.1


def dense_model(rows: Matrix, prepared: Prepared, workers: Workers) -> Trained:
    """Fill the empty multi-word rows of a dense matrix of unit rows. The words' own rows do not change.

    A linear map from a word's contexts to its vector is fitted on the words and applied to the contexts
    of each multi-word term. That is averaged with the vectors of the term's own words.
    """
    vocabulary, words = prepared.vocabulary, prepared.vocabulary.words
    weighted, _, window = weigh_window(prepared, _CONTEXTS, workers)
    known = np.flatnonzero(rows[:words].any(axis=1))
    contexts = unit_rows(weighted @ rows[:words])
    seen = contexts[known].astype(np.float64)
    mapping = np.linalg.solve(seen.T @ seen + _RIDGE * np.eye(rows.shape[1]), seen.T @ rows[known]).astype(np.float32)

    term_of = {lemma: term for term, lemma in enumerate(vocabulary.lemmas.tolist())}
    own = np.zeros_like(rows[words:])
    for row, phrase in zip(own, vocabulary.phrases, strict=True):
        row += rows[[term_of[lemma] for lemma in phrase if lemma in term_of]].sum(axis=0)
    given = rows[words:].any(axis=1, keepdims=True)
    phrases = np.where(given, rows[words:], induce(contexts[words:], mapping, own))
    return Trained(Vectors(np.vstack([rows[:words], phrases])), recipe=window._replace(mapping=mapping))
