"""Which words stand near a term more than their frequency would have it. Builds and live searches share this."""

from collections.abc import Sequence

import numpy as np

from termspace.base.arrays import Ids, Mask, Records
from termspace.corpus.positions import Matches
from termspace.corpus.search import Corpus
from termspace.language.term import Term
from termspace.vectors.similarity import best

REACH = 2
"""Words on each side."""

COLLOCATE = np.dtype([("term", "<i4"), ("left", "?"), ("count", "<u4"), ("score", "<f4")])
"""A term within two words to the left or right, by falling logDice."""

_PER_SIDE = 30
_MIN_COUNT = 2


def strongest_collocates(terms: Ids, left: Mask, counts: Ids, frequency: int, frequencies: Ids) -> Records:
    """COLLOCATEs by logDice, from how often each of `terms` stands on one side of something of that `frequency`."""
    found = np.empty(len(terms), COLLOCATE)
    found["term"], found["left"], found["count"] = terms, left, counts
    found = found[found["count"] >= min(_MIN_COUNT, frequency)]
    found["score"] = 14 + np.log2(2 * found["count"] / (frequency + frequencies[found["term"]]))
    sides = found[found["left"]], found[~found["left"]]
    kept = np.concatenate([side[best(side["score"], _PER_SIDE)] for side in sides])
    return kept[np.argsort(-kept["score"], kind="stable")]


def phrase_collocates(corpus: Corpus, vocabulary: Sequence[Term], matches: Matches) -> Records:
    """For a phrase that is no term, and so has none stored."""
    size = len(vocabulary)
    term_of = np.append(corpus.lexicon.forms["term"], -1)
    counts = np.zeros((2, size), int)
    for distance in range(1, REACH + 1):
        for side, sign in enumerate((-1, 1)):
            terms = term_of[corpus.positions.around(matches, sign * distance)]
            counts[side] += np.bincount(terms[terms >= 0], minlength=size)
    sides, terms = np.nonzero(counts)
    frequencies = np.array([term.frequency for term in vocabulary])
    return strongest_collocates(terms, sides == 0, counts[sides, terms], len(matches), frequencies)
