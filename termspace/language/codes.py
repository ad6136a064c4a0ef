"""Languages as termbase files name them: `fr`, `FR_ca`, `fra`, `French (Canada)`, `Français`."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from langcodes import Language, standardize_tag, tag_is_valid

from termspace.base.files import language_code
from termspace.base.text import fold
from termspace.errors import InvalidInputError

_NAMED_IN = ("en", "fr", "de", "es", "it", "nl", "pt", "ru")
_TAG = re.compile(r"[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{1,8})*")
_WITH_REGION = re.compile(r"(.+?) ?\((.+)\)")
_WORDS_IN_HEADINGS = {"id", "no", "nr", "to", "as", "or", "cat", "per", "sub"}

code_of = lru_cache(1024)(language_code)


@lru_cache(1024)
def tag_of(text: str) -> str:
    """The standard tag for a code or a name, or nothing."""
    text = text.strip()
    if _TAG.fullmatch(text) and tag_is_valid(text):
        # The standard would also replace some codes of two letters, such as the `tl` that a space may have.
        is_short = len(re.split("[-_]", text)[0]) == 2
        standard = standardize_tag(text)
        return standard if not is_short and code_of(standard) == code_of(text) else Language.get(text, False).to_tag()
    if found := _WITH_REGION.fullmatch(text):
        language = tag_of(found[1])
        within = tag_of(found[2])
        if language and code_of(within) == code_of(language) and ("-" in within or found[2].islower()):
            return within  # English (en-GB)
        region = _regions().get(fold(found[2]))
        return f"{language}-{region}" if language and region else ""
    return _languages().get(fold(text), "") if text else ""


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


def is_name_of(text: str, language: str) -> bool:
    return text[:1].isupper() and len(text) > 3 and code_of(tag_of(text)) == code_of(language)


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


@cache
def _languages() -> dict[str, str]:
    from babel import Locale

    names = (item for locale in reversed(_NAMED_IN) for item in Locale(locale).languages.items())
    return {fold(name): standardize_tag(code) for code, name in names if tag_is_valid(code) and code != "root"}


@cache
def _regions() -> dict[str, str]:
    from babel import Locale

    names = (item for locale in reversed(_NAMED_IN) for item in Locale(locale).territories.items())
    return {fold(name): code for code, region in names for name in (code, region)} | {"uk": "GB", "usa": "US"}
