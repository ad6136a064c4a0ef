"""The words that typically stand just before or after a term."""

from collections.abc import Iterator

import numpy as np

from ingest.counting import count
from ingest.prepared import Prepared
from ingest.workers import Workers
from termspace.build import COLLOCATE, Records
from termspace.similarity import best

_REACH = 2
_PER_SIDE = 30
_MIN_COUNT = 2


def collocates(prepared: Prepared, workers: Workers) -> Iterator[Records]:
    """For each term in turn, by logDice."""
    vocabulary = prepared.vocabulary
    window = count(prepared, _REACH, workers).window(_REACH, "rectangular", "left&right")
    frequencies = np.array([term.frequency for term in vocabulary.terms])
    for term in range(len(vocabulary.terms)):
        cells = slice(*window.indptr[term : term + 2])
        row = np.empty(cells.stop - cells.start, COLLOCATE)
        row["term"] = window.indices[cells] % vocabulary.words
        row["left"] = window.indices[cells] < vocabulary.words
        row["count"] = window.data[cells]
        row = row[(row["count"] >= min(_MIN_COUNT, frequencies[term])) & (row["term"] != term)]
        row["score"] = 14 + np.log2(2 * row["count"] / (frequencies[term] + frequencies[row["term"]]))
        row = np.concatenate([side[best(side["score"], _PER_SIDE)] for side in (row[row["left"]], row[~row["left"]])])
        yield row[np.argsort(-row["score"], kind="stable")]
