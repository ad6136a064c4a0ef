"""Runs of words in the other corpus that may be equivalents, though its vocabulary lacks them."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from termspace.base.arrays import Ids, Scores
from termspace.corpus.positions import Matches
from termspace.translations.sides import Expression, Side
from termspace.vectors.similarity import best

LONGEST = 12

_LONGEST_COMPOSED = 6
_TRANSLATIONS_OF_A_WORD = 8
_LEAST_LIKENESS = 0.3
_MOST_PLACES = 5000
_PHRASES = 25


def composed(side: Side, likeness: Scores) -> Iterator[Expression]:
    """Those that recur, begin with a translation of one word of the query, and end with that of another."""
    forms, positions = side.corpus.lexicon.forms, side.corpus.positions
    translates = np.full(side.word_count + 1, -1)
    for term in {term for row in likeness for term in best(row, _TRANSLATIONS_OF_A_WORD).tolist()}:
        if likeness[:, term].max() >= _LEAST_LIKENESS:
            translates[term] = likeness[:, term].argmax()
    word_of = translates[forms["term"]]
    openings = positions.find([np.flatnonzero(word_of >= 0)])
    counts, wordings = Counter[tuple[int, ...]](), {}
    for length in range(2, _LONGEST_COMPOSED + 1):
        last = positions.around(openings, length - 1)
        ends_well = (last >= 0) & (word_of[last] >= 0) & (word_of[last] != word_of[positions.forms[openings.starts]])
        runs = positions.forms_of(Matches(openings.starts, openings.sentences, length)[ends_well].sample(_MOST_PLACES))
        for run in runs[side.may_stand_in_term[runs].all(axis=1)]:
            lemmas = tuple(forms["lemma"][run].tolist())
            counts[lemmas] += 1
            wordings[lemmas] = run.tolist()
    return (side.of_forms(wordings[lemmas]) for lemmas, count in counts.most_common(_PHRASES) if count > 1)


def could_be_terms(side: Side, words: range) -> tuple[Ids, Ids]:
    """The start and the end, counted within `words`, of each run that has a content word at both ends."""
    positions = side.corpus.positions
    forms = positions.forms[words.start : words.stop]
    sentences = np.searchsorted(positions.sentence_ends, words, "right")
    stretches = np.cumsum(~side.may_stand_in_term[forms]) + sentences
    content = np.flatnonzero(side.is_content[forms])
    firsts, lasts = (content[places] for places in np.triu_indices(len(content)))
    is_run = (lasts - firsts < LONGEST) & (stretches[firsts] == stretches[lasts])
    return firsts[is_run], lasts[is_run] + 1
