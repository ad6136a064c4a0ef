"""The one normaliser that corpus, query and gold share."""

import unicodedata

from anyascii import anyascii

_TYPOGRAPHY = str.maketrans({"’": "'", "ʼ": "'", "‐": "-"} | dict.fromkeys("\u00ad\u200b\u2060\ufeff"))


def normalise(text: str) -> str:
    """Reduce text to the form in which it is compared: ` CO₂  Émissions` becomes `co2 émissions`."""
    if text.isascii():
        return " ".join(text.lower().split())
    plain = unicodedata.normalize("NFKC", text).replace("İ", "i").lower().translate(_TYPOGRAPHY)
    return " ".join(unicodedata.normalize("NFKC", plain).split())


def fold(text: str) -> str:
    """Normalise, and spell in ASCII: `Émissions` becomes `emissions`."""
    return normalise(anyascii(normalise(text)))
