"""Which encoding a file is in. Documents, tables and termbases all ask here."""

import re
from collections.abc import Collection
from itertools import islice
from pathlib import Path

from termspace.base.files import FileError, opened

_HEAD_BYTES = 2**22
_SAMPLE_WORDS = 500
_FOREIGN_LEAD = 2
"""How many times better another language's encoding must fit, for the file to be refused."""
_NO_EVIDENCE = 0.001
_LEGACY_WEIGHT = 0.8
_LEGACY_DOUBT = 0.01
"""Files from DOS, old Macs and old Unix are rare, so their encodings must clearly fit better."""
_WRITTEN_LIKE = {"az": "tr", "bs": "hr", "kk": "ru", "nb": "no", "nn": "no", "sq": "hr", "ur": "ar"}
_UTF8_READ_AS_WESTERN = re.compile("Ã[\xa0-\xbf]|â€")


def encoding_of(path: Path, languages: Collection[str], stated: str = "") -> str:
    """Unicode speaks for itself. Another file is in the `stated` encoding, or else in one that suits `languages`.

    Those are codes without a region, such as `ru`.
    """
    sample = _telling_words(path)
    if not sample:
        return stated or "utf-8"
    candidates = _encodings_for(languages)
    fit = _fits(sample, candidates)
    best = max(fit, key=fit.__getitem__)
    if best in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        return best
    if stated:
        return stated
    usual = max(candidates, key=lambda encoding: fit.get(encoding, -1))
    text = sample.decode(usual, "replace")
    is_outdone = fit[best] > _FOREIGN_LEAD * (fit.get(usual, 0) + _NO_EVIDENCE)
    if _UTF8_READ_AS_WESTERN.search(text):
        cause = "it mixes UTF-8 with another encoding; save it again as UTF-8"
    elif is_outdone and text != sample.decode(best, "replace"):
        cause = f"its encoding is unclear, and may be {encoding_name(best)}; save it as UTF-8"
    else:
        return usual
    raise FileError(path, cause, setting="set 'encoding'")


def encoding_name(encoding: str) -> str:
    """As editors and spreadsheets show it: `windows-1251` for `cp1251`."""
    return re.sub(r"^cp(?=125\d)", "windows-", encoding.removesuffix("-sig"))


def _telling_words(path: Path) -> bytes:
    """Those outside ASCII. In a glossary the English beside them would outweigh them."""
    with opened(path) as file:
        words = file.read(_HEAD_BYTES).translate(bytes.maketrans(b",;", b"  ")).split()
    return b" ".join(islice((word for word in words if not word.isascii()), _SAMPLE_WORDS))


def _fits(sample: bytes, candidates: Collection[str]) -> dict[str, float]:
    """Of the encodings in use today, and of the older ones among the candidates."""
    from chardet import EncodingEra, detect_all

    def guessed(era: EncodingEra) -> dict[str, float]:
        guesses = detect_all(sample, ignore_threshold=True, encoding_era=era, compat_names=False)
        return {guess["encoding"] or "utf-8": guess["confidence"] for guess in guesses}

    legacy = guessed(EncodingEra.ALL).items()
    older = {name: fit * _LEGACY_WEIGHT - _LEGACY_DOUBT for name, fit in legacy if name in candidates}
    return older | guessed(EncodingEra.MODERN_WEB)


def _encodings_for(languages: Collection[str]) -> list[str]:
    """English needs no letters of its own, so the language beside it decides."""
    from chardet import EncodingEra
    from chardet.registry import get_candidates

    codes = {_WRITTEN_LIKE.get(code, code) for code in languages} - {"en"}
    eras = (EncodingEra.MODERN_WEB, EncodingEra.LEGACY_ISO | EncodingEra.LEGACY_MAC | EncodingEra.DOS)
    candidates = [each for era in eras for each in get_candidates(era)]
    return [each.name for each in candidates if codes.intersection(each.languages)] or ["cp1252"]
