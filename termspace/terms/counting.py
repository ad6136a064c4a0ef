"""Count all of a build's candidates at once: in some of its documents, or in another space's corpus."""

from typing import NamedTuple

import numpy as np

from termspace.base.arrays import Ids, Mask, Scores
from termspace.base.deadline import check_deadline
from termspace.base.text import normalise
from termspace.corpus.forms import FormIndex
from termspace.corpus.positions import Positions
from termspace.corpus.sequences import NONE, Trie, sentence_ends
from termspace.terms.candidates import TermCandidates

_SENTENCES_AT_ONCE = 20_000


def count_in(candidates: TermCandidates, positions: Positions, lemma_of: Ids, sentences: Mask | None = None) -> Ids:
    """`lemma_of` gives the candidates' lemma for each form of that corpus."""
    trie, counts = Trie(candidates.sequences), np.zeros(len(candidates), np.int64)
    for first in range(0, len(positions.sentence_lengths), _SENTENCES_AT_ONCE):
        check_deadline()
        some = slice(first, first + _SENTENCES_AT_ONCE)
        lengths = positions.sentence_lengths[some]
        forms = positions.forms[positions.sentence_starts[first] :][: lengths.sum()]
        if sentences is not None:
            forms, lengths = forms[np.repeat(sentences[some], lengths)], lengths[sentences[some]]
        rows, _ = trie.find(lemma_of[forms], sentence_ends(lengths))
        counts += np.bincount(candidates.owners[rows], minlength=len(counts))
    return counts


def lemmas_for(own: FormIndex, other: FormIndex) -> Ids:
    """Our lemma for each form of the other corpus. Each build numbers its lemmas itself, so the words must match."""
    ours, theirs = own.forms["lemma"], other.forms["lemma"]
    texts = own.texts()
    by_text = dict(zip(reversed(texts), reversed(ours.tolist()), strict=True))
    by_word = {normalise(text): by_text[text] for text in reversed(texts)}
    lemmas = np.array([by_text.get(t, by_word.get(normalise(t), NONE)) for t in other.texts()], np.int32)
    # An inflection that only the other corpus has goes with that word's commonest form.
    known = np.flatnonzero(lemmas != NONE)[::-1]
    by_lemma = np.full(int(theirs.max()) + 1, NONE, np.int32)
    by_lemma[theirs[known]] = lemmas[known]
    return np.where(lemmas != NONE, lemmas, by_lemma[theirs])


_SINKING = 8
"""A candidate that is as common in the reference as here keeps one part in so many more of its score."""


class ReferenceCounts(NamedTuple):
    """With another space."""

    space: str
    counts: Ids
    expected: Scores
    """What the counts would be if it used each candidate as much as this one does."""

    @property
    def factors(self) -> Scores:
        factors: Scores = 1 / (1 + _SINKING * (self.counts / (self.expected + 0.5)) ** 2)
        return factors
