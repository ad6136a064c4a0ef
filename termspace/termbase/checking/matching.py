"""Whether words of a text are a term."""

from collections.abc import Sequence
from itertools import pairwise

from termspace.language.rules import Language
from termspace.termbase.checking.inflections import Wordform

_SHORTEST_IN_COMPOUND = 4
_WORDS_INSERTED = 1
_WORDS_COORDINATED = 4


def is_occurrence(words: Sequence[Wordform], term: Sequence[Wordform], language: Language, *, noun: bool) -> bool:
    """For words that share a key with each of the term's. A word alone has no others to bear out a doubtful reading."""
    if not all(map(_keeps_capitals, words, term)):
        return False
    if len(term) > 1 or words[0].form == term[0].form:
        return True
    if noun and words[0].form.endswith(language.participles):
        return False
    return any(reading in term[0].folded_headwords for reading in words[0].folded_readings)


def is_rendered(term: Sequence[Wordform], words: Sequence[Wordform], language: Language) -> bool:
    """Whether a translation has the term, as a translator would judge it.

    Its articles and prepositions may vary, a word may stand inside it, and it may share a word with another term, as in
    `ministres provinciaux et territoriaux`. It may also be a part of a longer term, or of a compound.
    """
    content = [word for word in term if word.is_content] or term
    reached = _places(content[0], words, language)
    for one, following in pairwise(content):
        if not reached:
            break
        reached = [
            place
            for place in _places(following, words, language)
            if any(_may_intervene(words[before + 1 : place], language) for before in _just_before(place, reached))
            or (place in reached and one.form + following.form in words[place].form)
        ]
    return bool(reached)


def _places(wanted: Wordform, words: Sequence[Wordform], language: Language) -> list[int]:
    keys = wanted.term_keys
    in_compounds = language.closed_compounds and len(wanted.form) >= _SHORTEST_IN_COMPOUND
    return [
        place
        for place, word in enumerate(words)
        if (not keys.isdisjoint(word.text_keys) and _keeps_capitals(word, wanted))
        or (in_compounds and any(wanted.form in reading for reading in word.readings))
    ]


def _just_before(place: int, places: Sequence[int]) -> list[int]:
    return [other for other in places if 0 < place - other <= 2 * _WORDS_COORDINATED + 1]


def _may_intervene(words: Sequence[Wordform], language: Language) -> bool:
    content = sum(word.is_content for word in words)
    if any(word.form in language.conjunctions for word in words):
        return content <= _WORDS_COORDINATED
    return content <= _WORDS_INSERTED and not any(word.is_mark for word in words)


def _keeps_capitals(word: Wordform, term: Wordform) -> bool:
    """An acronym is found only in capitals: `MES` is not `mes`."""
    return not term.is_capitals or word.written.removesuffix("s").isupper()
