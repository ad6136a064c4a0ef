"""From glyphs to lines of text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from ingest.readers.pdf.direction import has_right_to_left, in_logical_order, ligature
from ingest.readers.trees import join_cells

# Distances are in ems.
_WORD_GAP = 0.2
_CELL_GAP = 0.9
_TABLE_GAP = 1.8
"""A narrower gap may be a stretched space in a justified line."""
_COMBINING = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_PRESENTATION_FORMS = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")
_BEFORE_NOTE_MARK = re.compile(r"[a-z]{4}$")


class Glyph(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    top: float
    size: float
    bold: bool
    spaced: bool
    """Whether a space is drawn or implied before it."""


class Cell(NamedTuple):
    """A stretch of a line without a wide gap."""

    text: str
    left: float
    right: float
    bottom: float
    size: float
    bold: bool


@dataclass(frozen=True)
class Line:
    cells: Sequence[Cell]
    """From left to right. They may yet turn out to belong to different columns."""

    @property
    def left(self) -> float:
        return self.cells[0].left

    @property
    def right(self) -> float:
        return self.cells[-1].right

    @property
    def main(self) -> Cell:
        return max(self.cells, key=lambda cell: len(cell.text))

    @property
    def right_to_left(self) -> bool:
        return has_right_to_left(self.main.text)

    @property
    def text(self) -> str:
        columns = [[self.cells[0].text]]
        for before, cell in pairwise(self.cells):
            if cell.left - before.right > cell.size * _TABLE_GAP:
                columns.append([])
            columns[-1].append(cell.text)
        step = -1 if self.right_to_left else 1
        return join_cells(" ".join(column[::step]) for column in columns[::step])


def lines_of(glyphs: Iterable[Glyph]) -> list[Line]:
    return [_line(row) for row in _rows(glyphs)]


def _rows(glyphs: Iterable[Glyph]) -> Iterator[list[Glyph]]:
    """Glyphs that are drawn one after another at one height."""
    row: list[Glyph] = []
    for glyph in glyphs:
        if row and not (_level(glyph, row[-1]) or _level(glyph, row[0])):
            yield row
            row = []
        row.append(glyph)
    if row:
        yield row


def _level(one: Glyph, other: Glyph) -> bool:
    """A raised or lowered glyph still counts."""
    return abs(one.bottom - other.bottom) < max(one.size, other.size) * 0.7


def _line(row: list[Glyph]) -> Line:
    row = _with_accents(row)
    right_to_left = has_right_to_left("".join(glyph.text for glyph in row))
    if right_to_left:
        row = _as_seen(row)
    runs = [[row[0]]]
    for before, glyph in pairwise(row):
        if glyph.left - before.right > glyph.size * _CELL_GAP or glyph.right < runs[-1][0].left - glyph.size:
            runs.append([])
        runs[-1].append(glyph)
    return Line(sorted((_cell(run, right_to_left) for run in runs), key=lambda cell: cell.left))


def _with_accents(row: list[Glyph]) -> list[Glyph]:
    """TeX draws an accent as a glyph of its own, over or under its letter."""
    placed = set()
    for place in [place for place, glyph in enumerate(row) if glyph.text in _COMBINING]:
        accent = row[place]
        middle = (accent.left + accent.right) / 2
        under = (n for n, glyph in enumerate(row) if glyph.left < middle < glyph.right and n != place)
        base = next((n for n in under if row[n].text[0].isalpha() and row[n].text not in _COMBINING), None)
        if base is not None:
            text = unicodedata.normalize("NFC", row[base].text.replace("ı", "i") + _COMBINING[accent.text])
            row[base] = row[base]._replace(text=text)
            placed.add(place)
    if not placed:
        return row
    return _spaced_by_gaps([glyph for place, glyph in enumerate(row) if place not in placed])


def _as_seen(row: Sequence[Glyph]) -> list[Glyph]:
    """From left to right, whatever the order of drawing. A ligature's letters and a letter's marks become one glyph."""
    letters: list[Glyph] = []
    marks = [glyph for glyph in row if unicodedata.combining(glyph.text[0])]
    for glyph in sorted((glyph for glyph in row if glyph not in marks), key=lambda glyph: glyph.left + glyph.right):
        if letters and (glyph.left, glyph.right) == (letters[-1].left, letters[-1].right):
            letters[-1] = glyph._replace(text=ligature(letters[-1].text, glyph.text))
        else:
            letters.append(glyph)
    for mark in sorted(marks, key=lambda mark: -mark.right) if letters else ():
        place = min(range(len(letters)), key=lambda n: _distance(mark, letters[n]))
        base = letters[place]
        letters[place] = base._replace(text=base.text + mark.text, left=min(base.left, mark.left))
    return _spaced_by_gaps(letters or marks)


def _distance(mark: Glyph, letter: Glyph) -> float:
    """Negative for a mark over its letter. PDFium may also set a mark just to the left of it."""
    middle = (mark.left + mark.right) / 2
    return -letter.size if abs(mark.right - letter.left) < 0.01 else max(letter.left - middle, middle - letter.right)


def _spaced_by_gaps(row: Sequence[Glyph]) -> list[Glyph]:
    later = (
        glyph._replace(spaced=glyph.left - before.right > glyph.size * _WORD_GAP) for before, glyph in pairwise(row)
    )
    return [row[0], *later]


def _cell(run: Sequence[Glyph], right_to_left: bool) -> Cell:
    pieces = [run[0].text]
    for before, glyph in pairwise(run):
        raised = glyph.text.isdigit() and glyph.bottom - before.bottom > before.size * 0.25
        if glyph.spaced or (raised and _BEFORE_NOTE_MARK.search("".join(pieces[-4:]))):
            pieces.append(" ")
        pieces.append(glyph.text)
    text = "".join(in_logical_order(pieces) if right_to_left else pieces)
    return Cell(
        text=_PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text),
        left=min(glyph.left for glyph in run),
        right=max(glyph.right for glyph in run),
        bottom=median_low(glyph.bottom for glyph in run),
        size=median_low(glyph.size for glyph in run),
        bold=all(glyph.bold for glyph in run),
    )
