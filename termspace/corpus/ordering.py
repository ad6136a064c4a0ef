"""Sort a concordance by the words on one side of the phrase, so that its patterns line up."""

import numpy as np

from termspace.base.text import fold
from termspace.corpus.positions import Matches
from termspace.corpus.search import Corpus

_WORDS_COMPARED = 3


def sorted_by_context(corpus: Corpus, matches: Matches, *, left: bool) -> Matches:
    """By the nearest word first. Marks come after words, and then the sentence's edge."""
    distances = range(1, _WORDS_COMPARED + 1)
    around = np.stack([corpus.positions.around(matches, -distance if left else distance) for distance in distances])
    forms, places = np.unique(around, return_inverse=True)
    keys = [_sort_key(corpus, form) for form in forms.tolist()]
    rank_of = {key: rank for rank, key in enumerate(sorted(set(keys)))}
    ranks = np.array([rank_of[key] for key in keys], int)[places.reshape(around.shape)]
    return matches[np.lexsort(ranks[::-1])]


def _sort_key(corpus: Corpus, form: int) -> tuple[bool, bool, str]:
    text = fold(corpus.lexicon.text(form)) if form >= 0 else ""
    return form < 0, not text[:1].isalpha(), text
