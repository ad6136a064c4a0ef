"""Alphabetical order: word by word, with accents and capitals only breaking ties."""

import re
import unicodedata

from termspace.language.codes import code_of

_OWN_LETTERS = {
    "cs": "cč rř sš zž",
    "da": "zæøå",
    "es": "nñ",
    "fi": "zåäö",
    "hr": "cčć dđ sš zž",
    "nb": "zæøå",
    "pl": "aą cć eę lł nń oó sś zźż",
    "ro": "aăâ iî sș tț",
    "ru": "ий",
    "sl": "cč sš zž",
    "sv": "zåäö",
    "tr": "cç gğ hı oö sş uü",
    "uk": "гґ еє иіїй",
}
"""Letters in their own right. In each group they follow the first, in that order."""
_PLACES = {
    language: {letter: (group[0], place) for group in groups.split() for place, letter in enumerate(group)}
    for language, groups in _OWN_LETTERS.items()
}
_SPELT_OUT = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d"})


def sort_key(text: str, language: str) -> tuple[list[tuple[str, int]], str, str]:
    own = _PLACES.get(code_of(language), {})
    return [own.get(letter, (letter, 0)) for letter in _letters(text, language)], text.casefold(), text.swapcase()


def initial(text: str, language: str) -> str:
    """The letter under which a term stands."""
    first = _letters(text, language)[:1]
    return first.upper() if first.isalpha() else "0–9"


def _letters(text: str, language: str) -> str:
    own = _PLACES.get(code_of(language), {})
    words = " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))
    return "".join(letter if letter in own else _plain(letter) for letter in words)


def _plain(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter.translate(_SPELT_OUT))
    return "".join(part for part in parts if not unicodedata.combining(part))
