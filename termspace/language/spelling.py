"""Which texts are spellings or abbreviations of one another."""

import re

from termspace.base.text import fold
from termspace.language.rules import Language


def spelling_key(text: str, language: Language) -> str:
    """Equal for the spellings of one normalised text, with or without its hyphens and spaces."""
    words = re.split("[- ]", text)
    for pattern, replacement in language.spellings:
        words = [re.sub(pattern, replacement, word) for word in words]
    return "".join(words)


def abbreviates(short: str, long: str) -> bool:
    letters, rest = [c for c in fold(short) if c.isalpha()], iter(fold(long))
    return len(long) > 2 * len(letters) > 0 and letters[0] == fold(long)[:1] and all(c in rest for c in letters)
