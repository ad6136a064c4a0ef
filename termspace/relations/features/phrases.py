"""What the words of multi-word terms say about them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from termspace.base.arrays import Ids
from termspace.relations.candidates import Candidates, remembered
from termspace.relations.facts import Facts
from termspace.relations.features.feature import Feature, Values
from termspace.relations.pairings import damped
from termspace.relations.wording import Comparison
from termspace.vectors.similarity import paired_cosines


@remembered
def _with_phrase(c: Candidates) -> Ids:
    """The pairs that hold a multi-word term."""
    return np.flatnonzero(c.facts.multi_word[c.ids] | c.asked.multi_word[c.owners])


@remembered
def _comparison(c: Candidates) -> Comparison:
    """Of those pairs."""
    wording, pairs = c.facts.wording, _with_phrase(c)
    return Comparison(wording.describe(c.asked.terms).of(c.owners[pairs]), wording.words.of(c.ids[pairs]))


def _worded(how: Callable[[Comparison], Values], c: Candidates) -> Values:
    values = np.zeros(len(c), np.float32)
    values[_with_phrase(c)] = how(_comparison(c))
    return values


def _of_swapped_words(measure: Callable[[Facts, Ids, Ids], Values], c: Candidates) -> Values:
    """Two phrases that differ in one word are related as those two words are."""
    wording, values = _comparison(c), np.zeros(len(c), np.float32)
    swapped = wording.swapped & (np.maximum(wording.before, wording.after) < c.facts.words)
    if swapped.any():
        values[_with_phrase(c)[swapped]] = measure(c.facts, wording.before[swapped], wording.after[swapped])
    return values


def _close(role: str, facts: Facts, words: Ids, others: Ids) -> Values:
    """Beside how close each is to its own neighbours, and zero where they are less so."""
    rows = facts.vectors[facts.state.models[role]].rows
    density = facts.density(role)
    usual = np.maximum((density[words] + density[others]) / 2, 0.01)
    return np.clip(paired_cosines(rows[words], rows[others]) / usual - 1, 0, 1)


def _opposed(facts: Facts, words: Ids, others: Ids) -> Values:
    spelling = facts.spelling
    opposed = {
        word: spelling.negations(facts.terms[word]) + spelling.opposites(facts.terms[word])
        for word in set(words.tolist())
    }
    return [other in opposed[word] for word, other in zip(words.tolist(), others.tolist(), strict=True)]


def _of_one_stem(facts: Facts, words: Ids, others: Ids) -> Values:
    return (facts.kin[words] == others[:, None]).any(axis=1)


def _contrasted(facts: Facts, words: Ids, others: Ids) -> Values:
    return damped(facts.contrasted.strengths[words, others])


def _paired(facts: Facts, words: Ids, others: Ids) -> Values:
    return damped(facts.paired.strengths[words, others])


_HEAD = "one is the head of the other"
_OWN_WORD = "one is a word of the other"
_ALIKE_WORD = "differs by a word of like meaning"
_OPPOSED_WORD = "differs by an opposite word"

FEATURES = {
    "head": Feature(_HEAD, lambda c: np.maximum(c.alike("wider"), c.alike("narrower"))),
    "its head": Feature(_HEAD, lambda c: c.alike("wider")),
    "other length": Feature("has as many words", lambda c: c.facts.multi_word[c.ids] != c.asked.multi_word[c.owners]),
    "two phrases": Feature("has as many words", lambda c: c.facts.multi_word[c.ids] & c.asked.multi_word[c.owners]),
    "initials": Feature("one is the initials of the other", lambda c: c.alike("initials")),
    "within": Feature(_OWN_WORD, partial(_worded, lambda words: words.within)),
    "modifier": Feature(_OWN_WORD, partial(_worded, lambda words: words.within & ~words.same_head)),
    "same words": Feature("has the same words", partial(_worded, lambda words: words.same_words)),
    "same roots": Feature("has words of the same roots", partial(_worded, lambda words: words.same_roots)),
    "negated": Feature("differs by a word that negates", partial(_worded, lambda words: words.negated)),
    "sibling": Feature("has the same head", partial(_worded, lambda words: words.swapped & words.same_head)),
    "another head": Feature("differs by its head", partial(_worded, lambda words: words.swapped & ~words.same_head)),
    "swap in contexts": Feature(_ALIKE_WORD, partial(_of_swapped_words, partial(_close, "syntactic"))),
    "general swap": Feature(_ALIKE_WORD, partial(_of_swapped_words, partial(_close, "general")), "general"),
    "encoder swap": Feature(_ALIKE_WORD, partial(_of_swapped_words, partial(_close, "encoder")), "encoder"),
    "swap of one stem": Feature("has words of the same roots", partial(_of_swapped_words, _of_one_stem)),
    "swap by prefix": Feature(_OPPOSED_WORD, partial(_of_swapped_words, _opposed)),
    "swap contrasted": Feature(_OPPOSED_WORD, partial(_of_swapped_words, _contrasted)),
    "swap paired": Feature("differs by a word that is often paired with its own", partial(_of_swapped_words, _paired)),
}
