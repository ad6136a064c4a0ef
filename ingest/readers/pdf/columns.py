"""Columns that are drawn row by row. Most pages draw one column after the other, and keep that order."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from ingest.readers.paragraphs import is_finished
from ingest.readers.pdf.lines import Line

_FEWEST_LINES = 3
_SHORTEST_LINE = 18
"""Characters, in a column's usual line."""
_FULL_LINE = 0.75
_NARROWEST_GUTTER = 0.8
"""In ems."""


def in_reading_order(lines: Sequence[Line]) -> list[Line]:
    ordered: list[Line] = []
    start = 0
    while start < len(lines):
        columns, length = _columns_at(lines[start:])
        ordered += columns
        start += length
    return ordered


def _columns_at(lines: Sequence[Line]) -> tuple[list[Line], int]:
    """The columns that begin with the first line, one after the other, and how many lines they were."""
    for low, high in _gaps(lines):
        length, gutter = _gutter(lines, low, high)
        block = lines[:length]
        left = [Line(cells) for line in block if (cells := [c for c in line.cells if c.left < gutter])]
        right = [Line(cells) for line in block if (cells := [c for c in line.cells if c.left >= gutter])]
        if _is_prose(left) and _is_prose(right):
            first, second = (right, left) if lines[0].right_to_left else (left, right)
            return in_reading_order(first) + in_reading_order(second), length
    return [lines[0]], 1


def _gaps(lines: Sequence[Line]) -> list[tuple[float, float]]:
    """Those in the first line, or between it and the next where two columns' lines are not level."""
    cells = lines[0].cells if len(lines[0].cells) > 1 else [cell for line in lines[:2] for cell in line.cells]
    cells = sorted(cells, key=lambda cell: cell.left)
    return [(before.right, after.left) for before, after in pairwise(cells) if after.left > before.right]


def _gutter(lines: Sequence[Line], low: float, high: float) -> tuple[int, float]:
    """How many lines leave some of this gap empty, and the middle of what they leave."""
    for length, line in enumerate(lines):
        edges = [low, *(edge for cell in line.cells for edge in (cell.left, cell.right)), high]
        free = [(max(start, low), min(end, high)) for start, end in zip(edges[::2], edges[1::2], strict=True)]
        start, end = max(free, key=lambda gap: gap[1] - gap[0])
        if end - start < line.main.size * _NARROWEST_GUTTER:
            return length, (low + high) / 2
        low, high = start, end
    return len(lines), (low + high) / 2


def _is_prose(column: Sequence[Line]) -> bool:
    """Its lines fill their width and run on into each other, as the cells of a table's column do not."""
    if len(column) < _FEWEST_LINES or median(len(line.main.text) for line in column) < _SHORTEST_LINE:
        return False
    width = max(line.right - line.left for line in column)
    running = sum(
        line.right - line.left >= width * _FULL_LINE and not (is_finished(line.text) and following.text[0].isupper())
        for line, following in pairwise(column)
    )
    capitals = sum(line.text[0].isupper() for line in column)
    return running >= (len(column) - 1) / 2 and capitals < len(column) * _FULL_LINE
