"""A term's grammar, from the function words and marks on either side of it."""

import numpy as np

from ingest.counting import count
from ingest.prepared import Prepared
from ingest.workers import Workers
from termspace.build import TRAITS, Records
from termspace.similarity import unit_rows

_FUNCTION_WORDS = 100


def traits(prepared: Prepared, workers: Workers) -> Records:
    """By term, with `grammar` filled in."""
    lexicon, vocabulary = prepared.lexicon, prepared.vocabulary
    # Without a stop list the commonest lemmas of all serve, since they are function words in any language.
    others = np.unique(lexicon.lemma_of[~vocabulary.classes.content])
    contexts = np.union1d(others[:_FUNCTION_WORDS], np.arange(min(_FUNCTION_WORDS // 5, len(lexicon.lemmas))))
    rows = unit_rows(np.sqrt(count(prepared, 1, workers, contexts).window(1, "rectangular", "left&right").toarray()))
    rows -= rows[: vocabulary.words].mean(axis=0)
    found = np.zeros(len(rows), TRAITS)
    axes = np.linalg.eigh(rows.T @ rows)[1][:, -found["grammar"].shape[1] :]
    found["grammar"][:, : axes.shape[1]] = unit_rows(rows @ axes)
    return found
