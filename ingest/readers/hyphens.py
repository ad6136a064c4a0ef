"""Mend the words that the end of a line has broken."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from termspace.language.rules import load_language

_BROKEN_WORD = re.compile(r"\b([^\W\d]++)([-‐\xad])\n([^\W\d]++)")
_WORD = re.compile(r"\w+(?:-\w+)*")
_NO_MERE_SUFFIX = 1e-5
"""Frequencies in the language. Lists of words hold strays such as `ness`, but below this."""
_EVERYDAY = 5e-5
"""A word this frequent is meant even where its halves are words too, as in `with-out`."""


def mend_broken_words(paragraphs: Sequence[str], language: str) -> list[str]:
    """`seman-tic` is joined and `low-carbon` keeps its hyphen. A paragraph has a newline after each doubtful one."""
    if not any("\n" in paragraph for paragraph in paragraphs):
        return list(paragraphs)
    written = Counter(_WORD.findall(_BROKEN_WORD.sub(" ", " ".join(paragraphs)).lower()))

    def mend(broken: re.Match[str]) -> str:
        first, hyphen, second = broken.groups()
        if hyphen == "\xad":
            return first + second
        in_longer_compound = broken.string.startswith("-", broken.end()) and len(second) < 4  # `state-of-the-art`
        if in_longer_compound and first.lower() + second not in _common_words(language):
            return f"{first}-{second}"
        return first + _joint(first, second, written, language) + second

    return [_BROKEN_WORD.sub(mend, paragraph).replace("\n", "") for paragraph in paragraphs]


def _joint(first: str, second: str, written: Counter[str], language: str) -> str:
    """As the rest of the document has it, or else as the language does."""
    capital = second.istitle() or (first.isupper() and second.islower() and len(first) > 1)
    first = first.lower()
    second = second.lower()
    joined = written[first + second]
    hyphenated = written[f"{first}-{second}"]
    if joined or hyphenated:
        return "-" if hyphenated > joined else ""
    common = _common_words(language)
    whole = common.get(first + second, 0)
    if whole:
        rarer_half = min(common.get(first, 0), common.get(second, 0))
        compound = rarer_half >= max(whole, _NO_MERE_SUFFIX) and whole < _EVERYDAY
    elif second in load_language(language).conjunctions:
        return "- "  # as in `pre- and post-war`
    else:
        compound = all(half in written or half in common for half in (first, second))
    return "-" if capital or (compound and min(len(first), len(second)) > 2) else ""


@cache
def _common_words(language: str) -> Mapping[str, float]:
    import wordfreq

    return wordfreq.get_frequency_dict(language, "small") if language in wordfreq.available_languages("small") else {}
