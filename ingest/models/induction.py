"""Vectors for multi-word terms in a model that knows only words."""

import numpy as np

from ingest.counting import count
from ingest.prepared import Prepared
from ingest.weighting import Association
from ingest.workers import Workers
from termspace.similarity import Matrix, unit_rows

_WINDOW = 4
_RIDGE = 0.1


def with_phrases(rows: Matrix, prepared: Prepared, workers: Workers) -> Matrix:
    """Fill the empty multi-word rows of a dense matrix of unit rows. The words' own rows do not change.

    A linear map from a word's contexts to its vector is fitted on the words and applied to the contexts
    of each multi-word term. That is averaged with the vectors of the term's own words.
    """
    vocabulary, words = prepared.vocabulary, prepared.vocabulary.words
    if not vocabulary.phrases:
        return rows
    window = count(prepared, _WINDOW, workers).window(_WINDOW, "triangular", "left+right")
    known = np.flatnonzero(rows[:words].any(axis=1))
    contexts = unit_rows(Association(window, words).weigh("log-simple-ll") @ rows[:words]).astype(np.float64)
    seen = contexts[known]
    mapping = np.linalg.solve(seen.T @ seen + _RIDGE * np.eye(rows.shape[1]), seen.T @ rows[known])

    term_of = {lemma: term for term, lemma in enumerate(vocabulary.lemmas.tolist())}
    own = [rows[[term_of[w] for w in phrase if w in term_of]].sum(axis=0) for phrase in vocabulary.phrases]
    induced = unit_rows(unit_rows(contexts[words:] @ mapping) + unit_rows(np.array(own)))
    given = rows[words:].any(axis=1, keepdims=True)
    return np.vstack([rows[:words], np.where(given, rows[words:], induced)])
