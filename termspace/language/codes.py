"""Languages as termbase files name them: `fr`, `FR_ca`, `fra`, `French (Canada)`, `Français`."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from langcodes import Language, standardize_tag, tag_is_valid

from termspace.base.text import fold
from termspace.errors import InvalidInputError

_NAMED_IN = ("en", "fr", "de", "es", "it", "nl", "pt", "ru")
_TAG = re.compile(r"[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{1,8})*")
_WITH_REGION = re.compile(r"(.+?) ?\((.+)\)")
_WORDS_IN_HEADINGS = {"id", "no", "nr", "to", "as", "or", "cat", "per", "sub"}
_TOOLS_OWN = re.compile(r"([A-Z]{2})-[A-Z]{2}")
"""Trados has regions of its own, as in `ES-EM`."""
_TOOLS_CODES = {"no-ny": "nn", "zh-chs": "zh-Hans", "zh-cht": "zh-Hant", "es-xl": "es-419", "en-uk": "en-GB"}
_OWN_NAMES = {
    "ar": "العربية",
    "bg": "български",
    "ca": "català",
    "cs": "čeština",
    "da": "dansk",
    "el": "ελληνικά",
    "et": "eesti",
    "fi": "suomi",
    "he": "עברית",
    "hr": "hrvatski",
    "hu": "magyar",
    "ja": "日本語",
    "ko": "한국어",
    "lt": "lietuvių",
    "lv": "latviešu",
    "no": "norsk",
    "pl": "polski",
    "ro": "română",
    "sk": "slovenčina",
    "sl": "slovenščina",
    "sv": "svenska",
    "tr": "türkçe",
    "uk": "українська",
    "zh": "中文",
}
_VARIETIES = {
    "simplified": "Hans",
    "simplifie": "Hans",
    "vereinfacht": "Hans",
    "traditional": "Hant",
    "traditionnel": "Hant",
    "traditionell": "Hant",
    "cyrillic": "Cyrl",
    "cyrillique": "Cyrl",
    "kyrillisch": "Cyrl",
    "latin": "Latn",
    "american": "US",
    "brazilian": "BR",
    "british": "GB",
    "canadian": "CA",
    "mexican": "MX",
    "swiss": "CH",
    "uk": "GB",
    "usa": "US",
    "prc": "CN",
    "hong kong": "HK",
    **dict.fromkeys(("modern", "modern sort", "traditional sort", "international", "standard", "european"), ""),
}
"""Words beside a language's name that give its script, its region, or nothing that a tag can say."""
_NO_REGIONS = {"id", "no", "bt", "tm"}
"""`English ID` is not the English of Indonesia."""
_MOST_WORDS = 8
# Where the standard's choice is not the code under which lemmatisers and taggers know the language.
_USUAL_CODES = {"no": "nb", "fil": "tl", "sh": "hbs", "hbs": "hbs"}


@lru_cache(1024)
def code_of(tag: str) -> str:
    """`en` for `EN-GB`, `en_US` and `eng`. Tags of one language give one code: `no` and `nb`, `tl` and `fil`."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    if code not in _USUAL_CODES and tag_is_valid(code):
        code = standardize_tag(code, macro=True).partition("-")[0]
    return _USUAL_CODES.get(code, code)


@lru_cache(1024)
def tag_of(text: str) -> str:
    """The standard tag for a code or a name, or nothing."""
    text = text.strip()
    if text.lower() in _TOOLS_CODES:
        return _TOOLS_CODES[text.lower()]
    if _TAG.fullmatch(text) and tag_is_valid(text):
        # The standard would also replace some codes of two letters, such as the `tl` that a space may have.
        is_short = len(re.split("[-_]", text)[0]) == 2
        standard = standardize_tag(text)
        return standard if not is_short and code_of(standard) == code_of(text) else Language.get(text, False).to_tag()
    if found := _TOOLS_OWN.fullmatch(text):
        return tag_of(found[1])
    if found := _WITH_REGION.fullmatch(text[:200]):
        within = tag_of(found[2])
        if within and code_of(within) == code_of(tag_of(found[1])) and ("-" in within or found[2].islower()):
            return within  # English (en-GB)
    return _tag_of_name(_words(text[:200]))


def required_tag(text: str, default: str = "") -> str:
    if not text.strip() and default:
        return default
    if tag := tag_of(text):
        return tag
    raise InvalidInputError(f"{text[:50]!r} is no language; use a code such as en or fr-CA")


@lru_cache(1024)
def declared_tag(text: str) -> str:
    """What a file declares to be a language stays one, though no standard knows it: `und-x-klingon`."""
    private = re.findall("[a-z0-9]{1,8}", fold(text).removeprefix("x-"))
    return tag_of(text) or ("und-x-" + "-".join(private) if private else "")


def check_tag(tag: str) -> None:
    if tag_of(tag).lower() != tag.lower() or not tag:
        raise InvalidInputError(f"{tag[:50]!r} is no language tag; use one such as {tag_of(tag) or 'en or fr-CA'}")


def tag_in_heading(text: str) -> str:
    """Most words of three letters are the code of some language, and a few of two are common headings."""
    tag = "" if text.lower() in _WORDS_IN_HEADINGS else tag_of(text)
    return "" if _TAG.fullmatch(text) and len(tag.partition("-")[0]) > 2 else tag


def name_of(tag: str) -> str:
    """A heading from which `tag_in_heading` gives the tag again."""
    from babel import Locale

    english = Locale("en")
    language, _, region = tag.partition("-")
    name = english.languages.get(language, language)
    names = [f"{name} ({english.territories.get(region)})" if region else name, f"{name} ({tag})"]
    return next((name for name in names if tag_in_heading(name) == tag), f"{language} ({tag})")


def in_order(tags: Iterable[str], first: Sequence[str]) -> list[str]:
    """The distinct tags, with those of the languages in `first` before the others."""
    places = {code_of(language): place for place, language in reversed(list(enumerate(first)))}
    return sorted(set(tags), key=lambda tag: (places.get(code_of(tag), len(first)), tag))


def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[a-z0-9]+", fold(name)))


def _tag_of_name(words: tuple[str, ...]) -> str:
    """A language's name, and after it any script and region: `Serbian (Latin, Serbia)`, `English_United_States`."""
    for end in range(min(len(words), _MOST_WORDS), 0, -1):
        language = _languages().get(words[:end])
        if language and (subtags := _subtags(words[end:])) is not None:
            tag = "-".join([language, *sorted(filter(None, subtags), key=len, reverse=True)])
            return tag if tag_is_valid(tag) else ""
    return ""


def _subtags(words: tuple[str, ...]) -> list[str] | None:
    """None unless every word belongs to the name of a script or a region."""
    subtags = []
    while words:
        ends = [end for end in range(1, min(len(words), _MOST_WORDS) + 1) if words[:end] in _varieties()]
        if not ends:
            return None
        subtags.append(_varieties()[words[: ends[-1]]])
        words = words[ends[-1] :]
    return subtags


@cache
def _languages() -> dict[tuple[str, ...], str]:
    from babel import Locale

    names = [item for locale in reversed(_NAMED_IN) for item in Locale(locale).languages.items()]
    return {
        _words(name): standardize_tag(code)
        for code, name in (*_OWN_NAMES.items(), *names)
        if tag_is_valid(code) and code != "root"
    }


@cache
def _varieties() -> dict[tuple[str, ...], str]:
    from babel import Locale

    regions = [item for locale in reversed(_NAMED_IN) for item in Locale(locale).territories.items()]
    codes = {code.lower(): code for code, _ in regions if code.isalpha() and code.lower() not in _NO_REGIONS}
    names = {name: code for code, name in regions} | codes | _VARIETIES
    return {_words(name): subtag for name, subtag in names.items()}
