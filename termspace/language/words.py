"""Split text into words and marks. The corpus and a typed phrase go through the same rules."""

import re
import unicodedata
from functools import cache

from termspace.base.settings import Settings


class Splitting(Settings):
    """What a language adds to the rules. A build stores it."""

    elision: str = ""
    """A regular expression for the words that end at an apostrophe, as in `l'eau`."""
    apart: tuple[str, ...] = ()
    """Abbreviations that are split at their full stops, so that `e.g.` and `e. g.` read alike."""


_FOREIGN = "foreign:"
_LETTER = r"[^\W\d_]"
_END = r"(?![^\W_])"
_ORDINARY = r"[a-zA-Z]++(?=[ ,]|\.(?!\w))"  # most tokens, and quick to match
_POSSESSIVE = r"['’][sS]\b"
_INITIALS = rf"(?:{_LETTER}\.)+{_LETTER}{_END}\.?"  # U.S.
_PARTNERS = rf"{_LETTER}{{1,3}}&{_LETTER}{{1,2}}{_END}"  # R&D
_DEGREES = rf"[°º][CFKcfk]{_END}|[℃℉]"
_METRIC = r"[nµμmcdhkgtp]?(?:m|g|l|s|t|wh?|j|v|pa|mol|bit|bq|sv)(?:co[2₂](?:-?eq?)?|c)?"
_UNIT = rf"(?:{_METRIC}|ha|h|min|d|a|yr)[23²³]?"
_RATE = rf"(?i:{_UNIT}(?:/(?:{_UNIT}|day|year|an){_END})+)"  # km/h, but not oil/gas
_JOINT = "|".join(
    [
        "[-‐‑]",
        r"['’](?![sS]\b)",
        r"(?<=\d)[.,](?=\d)",  # PM2.5, 2,4-D
        rf"(?<={_LETTER})·(?={_LETTER})",  # col·lecció
        rf"(?<={_LETTER})[(\[]{_LETTER}{{1,2}}[)\]]",  # benzo[a]pyrene, Ca(OH)2
    ]
)
_VALENCE = rf"(?<={_LETTER})\((?i:i{{1,3}}|iv|vi{{0,3}})\)"  # Cr(VI)
_SIGN = r"(?:\+{1,3}+|[#−⁺⁻])(?![\w(])"  # Na+, C++


def split_words(text: str, splitting: Splitting) -> list[str]:
    """`low-carbon` and `PM2.5` are one word; `Earth's` and `l'eau` are two. Letter case makes no difference."""
    return [token.strip() for token in token_pattern(splitting).findall(text)]


def is_word(text: str) -> bool:
    """Whether it is one word, and no bare number, mark or clitic."""
    return any(map(str.isalpha, text)) and bool(_word_pattern().fullmatch(text))


def foreign_lemma(word: str) -> str:
    """That of a word in a phrase of another language. It is no word itself, so it is part of no term."""
    return f"{_FOREIGN}{word}"


def is_foreign_lemma(lemma: str) -> bool:
    return lemma.startswith(_FOREIGN)


@cache
def token_pattern(splitting: Splitting) -> re.Pattern[str]:
    """Matches a token with the white space before it."""
    kinds = [_ORDINARY]
    if splitting.elision:
        kinds.append(rf"(?i:{splitting.elision})['’]")
    if splitting.apart:
        kinds.append(rf"(?=(?i:{'|'.join(map(re.escape, splitting.apart))})){_LETTER}")
    kinds += [_word_pattern().pattern, _POSSESSIVE, r"\S"]
    return re.compile(rf"\s*+(?:{'|'.join(kinds)})")


@cache
def _word_pattern() -> re.Pattern[str]:
    marks = "".join(c for c in map(chr, range(0x10000)) if unicodedata.category(c)[0] == "M")
    # The soft hyphen and the zero-width joiners stand inside words.
    letters = rf"[^\W_]++(?:[{marks}\xad\u200c\u200d]++[^\W_]*+)*+"
    part = rf"(?:{_INITIALS}|{_PARTNERS}|{letters})"
    return re.compile(rf"{_DEGREES}|{_RATE}|{part}(?:(?:{_JOINT}){part})*+(?:{_VALENCE}|(?<!\d\d){_SIGN})?")
