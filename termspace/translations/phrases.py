"""Phrases of the other corpus that may be equivalents, though its vocabulary lacks them."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from termspace.base.arrays import Ids, Mask, Scores
from termspace.corpus.positions import Matches
from termspace.language.term import TAGS
from termspace.translations.sides import Side
from termspace.vectors.similarity import best

_LONGEST = 6
_TRANSLATIONS_OF_A_WORD = 8
_LEAST_LIKENESS = 0.3
_MOST_PLACES = 5000
_PHRASES = 25
_USUAL_SHARE = 0.1
_JOIN_CLAUSES = [TAGS.index(tag) for tag in ("AUX", "SCONJ", "PRON")]


def composed(side: Side, likeness: Scores) -> list[str]:
    """Those that begin with a translation of one word of the query, and end with that of another."""
    forms, positions = side.corpus.lexicon.forms, side.corpus.positions
    translates = np.full(side.word_count + 1, -1)
    for term in {term for row in likeness for term in best(row, _TRANSLATIONS_OF_A_WORD).tolist()}:
        if likeness[:, term].max() >= _LEAST_LIKENESS:
            translates[term] = likeness[:, term].argmax()
    word_of = translates[forms["term"]]
    openings = positions.find([np.flatnonzero(word_of >= 0)])
    runs = []
    for length in range(2, _LONGEST + 1):
        last = positions.around(openings, length - 1)
        ends_well = (last >= 0) & (word_of[last] >= 0) & (word_of[last] != word_of[positions.forms[openings.starts]])
        runs.append(Matches(openings.starts, openings.sentences, length)[ends_well].sample(_MOST_PLACES))
    return _commonest(side, runs)


def recurring(side: Side, sentences: Ids) -> list[str]:
    """Those that these sentences have most often."""
    positions = side.corpus.positions
    starts = positions.words_of(sentences)
    owners = np.repeat(sentences, positions.sentence_lengths[sentences])
    runs = [
        Matches(starts, owners, length)[starts + length <= positions.sentence_ends[owners]]
        for length in range(1, _LONGEST + 1)
    ]
    return _commonest(side, runs)


def _commonest(side: Side, runs: list[Matches]) -> list[str]:
    counts = Counter[tuple[int, ...]]()
    for matches in runs:
        counts.update(_lemmas(side, matches))
    chosen = [lemmas for lemmas, count in counts.most_common(_PHRASES) if count > 1]
    return [_cited(side, lemmas) for lemmas in chosen]


def _lemmas(side: Side, matches: Matches) -> Iterator[tuple[int, ...]]:
    """Of those that could be terms: no marks, and a content word at each end."""
    lexicon = side.corpus.lexicon
    table = side.corpus.positions.forms_of(matches)
    forms = lexicon.forms[table]
    fits: Mask = (lexicon.is_word[table] & ~np.isin(forms["tag"], _JOIN_CLAUSES)).all(axis=1)
    fits &= ~(forms["stop"] | lexicon.is_number[table])[:, [0, -1]].any(axis=1)
    return map(tuple, forms["lemma"][fits].tolist())


def _cited(side: Side, lemmas: tuple[int, ...]) -> str:
    """Of its usual wordings the shortest, which is the singular, and then the one with the fewest capitals."""
    wordings = side.corpus.wordings(side.corpus.positions.find(side.corpus.lexicon.of_lemmas(lemmas)))
    usual = [text for text, count in wordings.items() if count >= _USUAL_SHARE * max(wordings.values())]
    return min(usual, key=lambda text: (len(text), sum(map(str.isupper, text))))
