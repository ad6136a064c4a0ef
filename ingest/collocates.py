"""The words that typically stand just before or after a term."""

from collections.abc import Iterator

import numpy as np

from ingest.compute.workers import Workers
from ingest.prepared import Prepared
from ingest.vectors.counting import count
from termspace.base.arrays import Records
from termspace.collocations.collocates import REACH, strongest_collocates


def collocates(prepared: Prepared, workers: Workers) -> Iterator[Records]:
    """For each term in turn."""
    vocabulary = prepared.vocabulary
    window = count(prepared, REACH, workers).window(REACH, "rectangular", "left&right")
    frequencies = np.array([term.frequency for term in vocabulary.terms])
    for term, frequency in enumerate(frequencies.tolist()):
        cells = slice(*window.indptr[term : term + 2])
        sides, words = np.divmod(window.indices[cells], vocabulary.words)
        others = words != term
        yield strongest_collocates(
            words[others], sides[others] == 0, window.data[cells][others], frequency, frequencies
        )
