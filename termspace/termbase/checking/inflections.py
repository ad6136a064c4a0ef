"""The words of a text, each with the dictionary forms that it may be an inflection of."""

import re
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

import regex

from termspace.base.text import fold, normalise
from termspace.language.lemmatiser import is_listed, listed_lemma
from termspace.language.rules import Language, load_language
from termspace.language.term import MAX_TERM_LENGTH
from termspace.language.words import token_pattern

_REMEMBERED_WORDS = 100_000
_REMEMBERED_SENTENCES = 1024
_SHORTEST_STEM = 3
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_PART = regex.compile(rf"[{_UNSPACED}]|[^-‐‑{_UNSPACED}]+")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ß": "ss"})


class Wordform:
    """One object serves every occurrence of a spelling, so what is derived from it is worked out once."""

    def __init__(self, written: str, language: Language) -> None:
        self._language = language
        self.written = written
        self.form = normalise(written).translate(_LIGATURES)
        self.readings = _readings(written, language)
        """The form, and what it is likely to be an inflection of."""
        self.is_capitals = written.isupper()
        self.is_mark = not self.form[:1].isalnum()
        # `A` in `class A` is no article.
        self.is_content = not self.is_mark and (self.is_capitals or self.form not in language.function_words)

    @cached_property
    def term_keys(self) -> frozenset[str]:
        """Capitals are often typed without accents, so the term `éolienne` is also `Eolienne` and `EOLIENNE`."""
        accented = [reading for reading in self._possible_readings if not reading.isascii()]
        unaccented = [key for r in accented for key in (fold(r).upper(), fold(r[0]).upper() + r[1:])]
        return self._possible_readings.union(unaccented) if unaccented else self._possible_readings

    @cached_property
    def text_keys(self) -> frozenset[str]:
        """In a text, it may be any word of a term that has one of these among its `term_keys`."""
        if not self.written[0].isupper():
            return self._possible_readings
        capitalise = str.upper if self.is_capitals else str.capitalize
        return self._possible_readings.union(map(capitalise, self._possible_readings))

    @cached_property
    def folded_readings(self) -> tuple[str, ...]:
        return tuple(map(fold, self.readings))

    @cached_property
    def folded_headwords(self) -> tuple[str, ...]:
        """What it stands for as a whole term. `coating` and `traité` are words of their own, not forms of verbs."""
        if self.form.endswith(self._language.participles):
            return (fold(self.form),)
        return tuple(fold(reading) for reading in self.readings if len(reading) <= len(self.form))

    @cached_property
    def _possible_readings(self) -> frozenset[str]:
        """With the unlikely ones, such as `new` for `news`, which the rest of a phrase may bear out."""
        possible = {*self.readings, *_without_endings(self.form, self._language.plurals)}
        lemmas = (lemma for reading in possible - {self.form} for lemma in _lemmas(reading, self._language))
        return frozenset(possible.union(lemma.translate(_LIGATURES) for lemma in lemmas))


class TextWord(NamedTuple):
    word: Wordform
    start: int
    end: int


class Inflections:
    """By the language's dictionary and its regular endings, so that no corpus need have the form."""

    def __init__(self, code: str) -> None:
        self.language = load_language(code)
        self._pattern = token_pattern(self.language.splitting)
        self._wordform = lru_cache(_REMEMBERED_WORDS)(partial(Wordform, language=self.language))
        self.words = lru_cache(_REMEMBERED_SENTENCES)(self._split_text)

    def _split_text(self, text: str) -> list[TextWord]:
        """Marks count as words. A hyphen parts words as a space does, and so does each sign of an unspaced script."""
        words = []
        for token in self._pattern.finditer(text):
            written = token[0].lstrip()
            start = token.end() - len(written)
            if written.isascii() and ("-" not in written or written == "-"):
                words.append(TextWord(self._wordform(written), start, token.end()))
            else:
                parts = _PART.finditer(written)
                words += (TextWord(self._wordform(part[0]), start + part.start(), start + part.end()) for part in parts)
        return words


@cache
def inflections_of(code: str) -> Inflections:
    return Inflections(code)


def _readings(written: str, language: Language) -> tuple[str, ...]:
    form = normalise(written)
    readings = {form} | _lemmas(form, language)
    if _is_inflectable(form) and not is_listed(form, language.code):
        readings |= _without_endings(form, language.plurals + language.other_inflections)
    elif len(readings) > 1 or written[:-1].isupper():
        readings |= _without_endings(form, language.plurals)  # the dictionary gives one lemma, and `leaves` has two
    return tuple({reading.translate(_LIGATURES) for reading in readings})


def _lemmas(form: str, language: Language) -> set[str]:
    if not _is_inflectable(form):
        return set()
    spellings = [form, form.capitalize()] if language.capital_nouns else [form]
    return {normalise(listed_lemma(spelling, language.code)) for spelling in spellings}


def _without_endings(form: str, endings: Iterable[tuple[str, str]]) -> set[str]:
    stems = {re.sub(ending, replacement, form) for ending, replacement in endings}
    return {stem for stem in stems if len(stem) >= _SHORTEST_STEM}


def _is_inflectable(form: str) -> bool:
    return form[:1].isalpha() and len(form) <= MAX_TERM_LENGTH
