"""Tell which stretches of a document are in another language.

A word's advantage is how much commoner it is in another language than in ours. A language's lead in a stretch is the
sum of those over the root of their number, so that chance gives about the same lead at any length.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np
from scipy import sparse

from ingest.readers.foreign.stretches import MAIN_SHARE, Stretch, stretches_of
from ingest.readers.foreign.unlisted import with_unlisted_languages
from termspace.base.arrays import Ids, Mask, Scores
from termspace.language.identifying import listed_as, mean_commonness, telling_words, word_lists

_CLEAR_LEAD = 2.5
_LEAD_OF_A_SEEN_LANGUAGE = 1.0
"""Less will do for a language that the document clearly has elsewhere."""
_LEAD_OF_THE_MAIN_LANGUAGE = -1.5
"""Where a document is mainly in another language, so is all that is not plainly ours."""
_LEAD_OF_A_GLOSS = -0.5
"""Where definitions end in the other language's term, that may be spelt as ours is."""
_ADVANTAGE_OF_A_RUN = 9.0
"""Of words that no mark sets off from their sentence, as a title in italics."""
_ADVANTAGE_AROUND_A_RUN = -5.0

_WORDS_TO_BE_SEEN = 10
_WORDS_OF_A_CLAUSE = 3
_LETTERS_OF_A_PHRASE = 3
_GLOSSED_SHARE = 0.3
_PLAINLY_OURS = 3.0
"""The mean commonness of a stretch that gives no cause to load the other languages' lists."""
_COMMONNESS_WITHOUT_A_LIST = 2.2
_SHARED_SCRIPT = ("ja", "ko", "zh")
_NO_RIVAL = -1e3
_OURS = -1


def foreign_stretches(paragraphs: Sequence[str], language: str) -> list[Stretch]:
    """All the stretches, the foreign ones with their language."""
    stretches = [stretch for place, text in enumerate(paragraphs) for stretch in stretches_of(place, text, language)]
    if all(mean_commonness(stretch.words, language) >= _PLAINLY_OURS for stretch in stretches):
        return stretches
    counts, advantages = _advantages([stretch.words for stretch in stretches], language)
    rivals = _rivals_within(counts, advantages)
    if (rivals != _OURS).any():
        stretches = [
            part
            for stretch, rival in zip(stretches, rivals.tolist(), strict=True)
            for part in ([stretch] if rival == _OURS else _runs_apart(stretch, paragraphs, language, rival))
        ]
        counts, advantages = _advantages([stretch.words for stretch in stretches], language)
    found = _judge(stretches, counts @ advantages)
    for place in np.flatnonzero(found != _OURS).tolist():
        stretches[place] = stretches[place]._replace(language=word_lists().languages[found[place]])
    return with_unlisted_languages(stretches, paragraphs, language)


def _advantages(texts: Sequence[Sequence[str]], language: str) -> tuple[sparse.csr_array, Scores]:
    """How often each text has each distinct word, and the advantage of those words in each language."""
    codes, own = word_lists().languages, listed_as(language)
    counts, by_word = word_lists().look_up(texts)
    no_rivals: tuple[str, ...]
    if own in codes:
        advantages = by_word - by_word[:, [codes.index(own)]]
        no_rivals = _SHARED_SCRIPT if own in _SHARED_SCRIPT else (own,)
    else:  # its words would be taken for those of its nearest kin
        advantages = by_word - _COMMONNESS_WITHOUT_A_LIST
        no_rivals = tuple(code for code in codes if code != "en")
    advantages[:, [codes.index(code) for code in no_rivals]] = _NO_RIVAL
    return counts, advantages


def _rivals_within(counts: sparse.csr_array, advantages: Scores) -> Ids:
    """For each stretch that has words both of ours and of another language, that language."""
    in_favour = counts @ np.maximum(advantages, 0)
    rivals = in_favour.argmax(axis=1)
    rows = np.arange(len(rivals))
    against = (counts @ np.minimum(advantages, 0))[rows, rivals]
    is_mixed = (in_favour[rows, rivals] >= _ADVANTAGE_OF_A_RUN) & (against <= _ADVANTAGE_AROUND_A_RUN)
    return np.where(is_mixed, rivals, _OURS)


def _runs_apart(stretch: Stretch, paragraphs: Sequence[str], language: str, rival: int) -> Iterator[Stretch]:
    """The stretch, cut before and after the run of words that is most like the rival language."""
    tokens = list(re.compile(r"\S+").finditer(paragraphs[stretch.paragraph], stretch.start, stretch.end))
    words = [telling_words(token[0], language) for token in tokens]
    counts, advantages = _advantages(words, language)
    totals = np.cumsum([0, *(counts @ advantages[:, rival])])
    last = int((totals - np.minimum.accumulate(totals)).argmax())
    first = last - int(totals[last::-1].argmin())
    run = totals[last] - totals[first]
    if run < _ADVANTAGE_OF_A_RUN or totals[-1] - run > _ADVANTAGE_AROUND_A_RUN:
        yield stretch
        return
    for start, end in ((0, first), (first, last), (last, len(tokens))):
        if its_words := [word for some in words[start:end] for word in some]:
            yield Stretch(stretch.paragraph, tokens[start].start(), tokens[end - 1].end(), its_words)


def _judge(stretches: Sequence[Stretch], advantages: Scores) -> Ids:
    """For each stretch, the column of its language."""
    sizes = np.array([len(stretch.words) for stretch in stretches])
    leads = advantages / np.sqrt(sizes)[:, None]
    is_clause = sizes >= _WORDS_OF_A_CLAUSE
    is_long_enough = np.array([len("".join(stretch.words)) >= _LETTERS_OF_A_PHRASE for stretch in stretches])
    is_phrase = is_long_enough & [stretch.enclosed for stretch in stretches]
    found = np.where((leads.max(axis=1) >= _CLEAR_LEAD) & (is_clause | is_phrase), leads.argmax(axis=1), _OURS)

    clear_words = np.bincount(found[found != _OURS], sizes[found != _OURS], minlength=leads.shape[1])
    main = int(clear_words.argmax())
    if clear_words[main] >= MAIN_SHARE * sizes[is_clause].sum() > 0:
        found[leads[:, main] >= _LEAD_OF_THE_MAIN_LANGUAGE] = main
    else:
        for seen in np.flatnonzero(clear_words >= _WORDS_TO_BE_SEEN):
            found[(found == _OURS) & is_long_enough & (leads[:, seen] >= _LEAD_OF_A_SEEN_LANGUAGE)] = seen
        found[_loan_words(stretches, found != _OURS, is_clause)] = _OURS

    is_gloss = np.array([stretch.gloss for stretch in stretches]) & is_phrase
    glossed_in = int(leads[is_gloss].sum(axis=0).argmax())
    if (leads[is_gloss, glossed_in] >= _LEAD_OF_A_SEEN_LANGUAGE).sum() > _GLOSSED_SHARE * is_gloss.sum():
        found[is_gloss & (leads[:, glossed_in] >= _LEAD_OF_A_GLOSS)] = glossed_in
    return found


def _loan_words(stretches: Sequence[Stretch], is_foreign: Mask, is_clause: Mask) -> list[int]:
    """The short foreign phrases whose words the document also uses in its own sentences: “terroir” means…"""
    short = np.flatnonzero(is_foreign & ~is_clause).tolist()
    ours = {word for stretch in compress(stretches, ~is_foreign) for word in stretch.words} if short else set()
    return [place for place in short if ours.issuperset(stretches[place].words)]
