"""A term's grammar, from the function words and marks on either side of it."""

import numpy as np

from ingest.compute.workers import Workers
from ingest.prepared import Prepared
from ingest.vectors.counting import count
from termspace.base.arrays import Scores
from termspace.vectors.similarity import unit_rows

GRAMMAR_WIDTH = 24
_FUNCTION_WORDS = 100


def grammar_vectors(prepared: Prepared, workers: Workers) -> Scores:
    """A unit row for each term."""
    lexicon, vocabulary = prepared.lexicon, prepared.vocabulary
    # Without a stop list the commonest lemmas of all serve, since they are function words in any language.
    others = np.unique(lexicon.lemma_of[~vocabulary.classes.content])
    contexts = np.union1d(others[:_FUNCTION_WORDS], np.arange(min(_FUNCTION_WORDS // 5, len(lexicon.lemmas))))
    rows = unit_rows(np.sqrt(count(prepared, 1, workers, contexts).window(1, "rectangular", "left&right").toarray()))
    rows -= rows[: vocabulary.words].mean(axis=0)
    found = np.zeros((len(rows), GRAMMAR_WIDTH), np.float32)
    axes = np.linalg.eigh(rows.T @ rows)[1][:, -GRAMMAR_WIDTH:]
    found[:, : axes.shape[1]] = unit_rows(rows @ axes)
    return found
