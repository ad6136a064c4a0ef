"""Count all of a build's candidates at once: in some of its documents, or in another space's corpus."""

import numpy as np

from service.corpus.positions import Positions
from service.limits import check_deadline
from service.loaded.snapshot import Snapshot
from termspace.extraction.candidates import TermCandidates
from termspace.extraction.sequences import NONE, Trie, sentence_ends
from termspace.similarity import Ids, Mask
from termspace.terms import normalise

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


def lemmas_for(own: Snapshot, other: Snapshot) -> Ids:
    """Our lemma for each form of the other corpus. Each build numbers its lemmas itself, so the words must match."""
    ours, theirs = own.corpus().lexicon.forms["lemma"], other.corpus().lexicon.forms["lemma"]
    texts = own.stored_corpus.forms()
    by_text = dict(zip(reversed(texts), reversed(ours.tolist()), strict=True))
    by_word = {normalise(text): by_text[text] for text in reversed(texts)}
    lemmas = np.array([by_text.get(t, by_word.get(normalise(t), NONE)) for t in other.stored_corpus.forms()], np.int32)
    # An inflection that only the other corpus has goes with that word's commonest form.
    known = np.flatnonzero(lemmas != NONE)[::-1]
    by_lemma = np.full(int(theirs.max()) + 1, NONE, np.int32)
    by_lemma[theirs[known]] = lemmas[known]
    return np.where(lemmas != NONE, lemmas, by_lemma[theirs])
