"""When two texts are one term. A query forgives much; a record must not, as `left` is not `leave`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache

from termspace.base.text import fold, normalise
from termspace.language.lemmatiser import is_listed, listed_lemma
from termspace.language.lookup import Found, How
from termspace.language.rules import known_languages, load_language
from termspace.language.term import Term, as_acronym

_WITHOUT_UMLAUTS = str.maketrans("äöü", "aou")
_LONGEST_TWIN = 4
_WORD_BREAK = re.compile("[ -]")
_CONSONANTS = str.maketrans("vzc", "fss", "aeiouy'")
_DOUBLED = re.compile(r"([a-z])\1+")
_STEM_LENGTH = 200


def same_term(one: str, other: str, language: str) -> bool:
    """Whether they differ only in letter case, spacing and number. `POP` is not `pop`, nor `news` `new`."""
    if same_spelling(one, other):
        return True
    if term_stem(one) != term_stem(other) or _is_short_acronym(one) != _is_short_acronym(other):
        return False
    return _word_by_word(one, other, lambda a, b: _is_plural(a, b, language) or _is_plural(b, a, language))


def same_spelling(one: str, other: str) -> bool:
    return spelling_of(one) == spelling_of(other)


def spelling_of(text: str) -> str:
    """Normalised, except that a short acronym keeps its capitals."""
    return text.strip() if _is_short_acronym(text) else normalise(text)


def closest(text: str, texts: Iterable[str], language: str) -> list[str]:
    """The texts that are this term. Where some have its very spelling, their plurals and singulars are left out."""
    texts = list(texts)
    spelt_so = [other for other in texts if same_spelling(text, other)]
    return spelt_so or [other for other in texts if same_term(text, other, language)]


def term_stem(text: str) -> str:
    """A key for indexes, which is equal for texts that are the same term in any language, and for some others.

    Termbases store it, so a change here needs a migration.
    """
    return " ".join(map(_word_stem, _WORD_BREAK.split(normalise(text))))[:_STEM_LENGTH]


def find_recorded(find: Callable[[str], Found | None], terms: Sequence[Term], text: str) -> int | None:
    """The build's term that the text is, apart from letter case and spacing, or whose plural it is."""
    found = find(text)
    if found and (found.how in (How.EXACT, How.NORMALISED) or normalise(text) in spellings_of(terms[found.term])):
        return found.term
    return None


def spellings_of(term: Term) -> set[str]:
    """Normalised: the term itself, and the plurals among its forms. The corpus vouches for those, in any language."""

    def is_plural(word: str, singular: str) -> bool:
        return any(singular in _singulars(word, language) for language in _plural_endings())

    own = {normalise(term.key), normalise(term.display)}
    return own | {form for form in term.forms if any(_word_by_word(form, text, is_plural) for text in own)}


def _word_by_word(one: str, other: str, agree: Callable[[str, str], bool]) -> bool:
    ones, others = _WORD_BREAK.split(normalise(one)), _WORD_BREAK.split(normalise(other))
    return len(ones) == len(others) and all(a == b or agree(a, b) for a, b in zip(ones, others, strict=True))


def _is_plural(word: str, singular: str, language: str) -> bool:
    if language not in _plural_endings():
        return word == f"{singular}s" or listed_lemma(word, language) == singular
    if singular not in _singulars(word, language):
        return False
    # Only a final s is checked: Dutch and German dictionaries list many plurals in -en as infinitives.
    is_own_word = word.endswith("s") and is_listed(word, language) and listed_lemma(word, language) == word
    return not is_own_word


def _singulars(word: str, language: str) -> Iterator[str]:
    for ending, replacement in _plural_endings()[language]:
        singular = re.sub(ending, replacement, word)
        if len(singular) > 1 and singular != word:
            yield singular
            yield singular.translate(_WITHOUT_UMLAUTS)


@cache
def _plural_endings() -> dict[str, tuple[tuple[str, str], ...]]:
    """By language, a plural's ending and the singular's. Other languages go by simplemma's dictionary."""
    languages = map(load_language, known_languages())
    return {language.code: (*language.plurals, *language.doubtful_plurals) for language in languages}


def _is_short_acronym(text: str) -> bool:
    acronym = as_acronym(text)
    return acronym is not None and len(acronym) <= _LONGEST_TWIN


@lru_cache(2**16)
def _word_stem(word: str) -> str:
    """Its first letter and its consonants, without those that endings are made of: `klp` for `klep` and `kleppen`."""
    plain = fold(word)
    return plain[:1] + _DOUBLED.sub(r"\1", plain[1:].translate(_CONSONANTS)).rstrip("lmnrsx")
