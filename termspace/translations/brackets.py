"""Equivalents that a text gives in brackets: "blackwater (eaux-vannes)", or at the end of the term's definition."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from termspace.corpus.positions import Matches
from termspace.language.term import TAGS
from termspace.translations.phrases import LONGEST
from termspace.translations.sides import Expression, Side

_SENTENCES_READ = 200
_PLACES_READ = 20
_VERBS = (TAGS.index("VERB"), TAGS.index("AUX"))


class _Brackets(NamedTuple):
    inside: range
    """The positions of its words."""
    sentence: range


def bracketed(source: Side, target: Side, query: Expression) -> Iterator[Expression]:
    """What the source gives in brackets for the query, and what the target gives the query in brackets for."""
    yield from map(target.expression, _glosses_of(source, query.matches))
    for run in _glossed_with(target, query.text):
        yield target.of_forms(target.corpus.positions.forms[run].tolist())


def _glosses_of(side: Side, matches: Matches) -> Iterator[str]:
    """The texts in brackets that follow the phrase, and that occur nowhere else but in brackets."""
    for brackets in _brackets_in(side, matches):
        first, end = np.searchsorted(matches.starts, [brackets.sentence.start, brackets.sentence.stop])
        occurrences = (range(start, start + matches.length) for start in matches.starts[first:end].tolist())
        if any(occurrence in _glossed(side, brackets) for occurrence in occurrences):
            [text] = side.corpus.wordings(_as_match(side, brackets.inside))
            if _is_only_quoted(side, as_written(side, text)):
                yield text


def _glossed_with(side: Side, text: str) -> Iterator[range]:
    """The phrases that have this text in brackets, if it occurs nowhere else."""
    quoted = as_written(side, text)
    if not _is_only_quoted(side, quoted):
        return
    for brackets in _brackets_in(side, quoted):
        if len(brackets.inside) == quoted.length and brackets.inside.start in quoted.starts:
            yield from _glossed(side, brackets)


def is_quotation(source: Side, target: Side, candidate: Expression) -> bool:
    """Whether these are words of the source's language, which the target's text only quotes."""
    if target.is_foreign[target.corpus.positions.forms_of(candidate.matches[:1])].any():
        return True
    words = source.corpus.lexicon.split(candidate.text)
    source_has_them = all(len(source.corpus.lexicon.written(word)) for word in words)
    return source_has_them and _is_only_quoted(target, candidate.matches)


def _is_only_quoted(side: Side, matches: Matches) -> bool:
    def is_in_brackets(match: Matches) -> bool:
        return any(match.starts[0] in brackets.inside for brackets in _brackets_in(side, match))

    sample = matches.sample(_PLACES_READ)
    return len(sample) > 0 and all(is_in_brackets(sample[place : place + 1]) for place in range(len(sample)))


def as_written(side: Side, text: str) -> Matches:
    """As it is spelt, since a word of another language has no lemma here."""
    lexicon = side.corpus.lexicon
    return side.corpus.positions.find([lexicon.written(word) for word in lexicon.split(text) or [text]])


def _brackets_in(side: Side, matches: Matches) -> Iterator[_Brackets]:
    """In the sentences of the matches, with preference for those that they open."""
    positions, lexicon = side.corpus.positions, side.corpus.lexicon
    opening, closing = (set(lexicon.written(mark).tolist()) for mark in "()")
    is_inside = matches.starts > positions.sentence_starts[matches.sentences]
    likeliest = np.argsort(is_inside & ~np.isin(positions.around(matches, 1), list(opening)), kind="stable")
    for number in dict.fromkeys(matches.sentences[likeliest[:_SENTENCES_READ]].tolist()):
        sentence, opened = range(positions.sentence_starts[number], positions.sentence_ends[number]), None
        for place, form in enumerate(positions.forms[sentence.start : sentence.stop].tolist(), sentence.start):
            if form in opening:
                opened = place + 1
            elif form in closing and opened:
                if 0 < place - opened <= LONGEST:
                    yield _Brackets(range(opened, place), sentence)
                opened = None


def _glossed(side: Side, brackets: _Brackets) -> list[range]:
    """The whole phrases that stand just before the brackets, or that open the sentence which the brackets end."""
    lexicon, forms, sentence = side.corpus.lexicon, side.corpus.positions.forms, brackets.sentence
    opening = brackets.inside.start - 1

    def joins(place: int) -> bool:
        form = forms[place]
        is_noun_or_adjective = side.is_content[form] and lexicon.forms["tag"][form] not in _VERBS
        text = lexicon.text(form)
        return text in side.language.linkers or (is_noun_or_adjective and text not in side.language.defining_verbs)

    starts = range(max(sentence.start, opening - LONGEST), opening)
    runs = [range(start, opening) for start in starts if start == sentence.start or not joins(start - 1)]
    if sentence.stop - brackets.inside.stop <= 2:
        ends = range(sentence.start + 1, min(sentence.start + LONGEST, opening))
        first_end = next((end for end in ends if not joins(end) or lexicon.is_capitalised[forms[end]]), None)
        runs += [range(sentence.start, first_end)] if first_end else []
    return [
        run for run in runs if lexicon.is_word[forms[run]].all() and side.is_content[forms[[run[0], run[-1]]]].all()
    ]


def _as_match(side: Side, words: range) -> Matches:
    start = np.array([words.start])
    return Matches(start, np.searchsorted(side.corpus.positions.sentence_ends, start, "right"), len(words))
