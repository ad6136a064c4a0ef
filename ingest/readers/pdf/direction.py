"""Right-to-left text, from the order in which it is seen to the order in which it is read."""

import re
import unicodedata
from collections.abc import Sequence

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_KINDS = {"R": "R", "AL": "R", "L": "L", "EN": "N", "AN": "N", "CS": ".", "ES": ".", "ET": "%"}
_READ_FORWARDS = re.compile(r"L(?:[^R]*[LN])?|%?N(?:\.?N)*%?")
_READ_BACKWARDS = re.compile(r"R(?:[^L]*R)?")
_MIRRORED = str.maketrans("()[]{}«»<>", ")(][}{»«><")


def has_right_to_left(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(text))


def ligature(earlier: str, later: str) -> str:
    """Two letters of one glyph. PDFium mostly gives those of a right-to-left one backwards."""
    lam_then_alef = earlier == "ل" and later in "اأإآ"
    return later + earlier if has_right_to_left(later) and not lam_then_alef else earlier + later


def in_logical_order(seen: Sequence[str]) -> list[str]:
    """`seen` is the glyphs of a line from left to right. Numbers and Latin words keep their own direction."""
    kinds = _kinds(seen)
    if kinds.count("R") > kinds.count("L") / 2:
        return _backwards(seen)
    read = list(seen)
    for run in _READ_BACKWARDS.finditer(kinds):
        read[run.start() : run.end()] = _backwards(seen[run.start() : run.end()])
    return read


def _kinds(glyphs: Sequence[str]) -> str:
    return "".join(_KINDS.get(unicodedata.bidirectional(glyph[0]), " ") for glyph in glyphs)


def _backwards(seen: Sequence[str]) -> list[str]:
    glyphs = [glyph.translate(_MIRRORED) for glyph in seen]
    for run in _READ_FORWARDS.finditer(_kinds(seen)):
        glyphs[run.start() : run.end()] = reversed(seen[run.start() : run.end()])
    return glyphs[::-1]
