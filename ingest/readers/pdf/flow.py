"""From the lines of all pages to paragraphs."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from ingest.readers.paragraphs import is_finished, join_lines, opens_item, with_labels
from ingest.readers.pdf.lines import Line

_EDGE_LINES = 2
_PAGE_NUMBER = re.compile(r"(?i)(page )?[-–]? ?0 ?[-–]?( ?(of|/) ?0)?")
_OTHER_SIZE = 0.07
_PARAGRAPH_GAP = 1.3
"""Times the usual distance between lines."""
_CAPTION = re.compile(r"\w+\.? \d+(\.\d+)*[:.] ")
_LONGEST_INTERRUPTION = 30
"""Notes, captions and rows of tables, between the two halves of a sentence."""


def without_page_furniture(pages: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """Less the headers and page numbers that would interrupt a sentence."""
    edges = [_edge_shapes(page) for page in pages]
    repeats = Counter(shape for page in edges for shape in set(page.values()))
    furniture = {shape for shape, times in repeats.items() if times >= max(3, len(pages) / 3)}
    furniture.update(filter(_PAGE_NUMBER.fullmatch, repeats))
    return [
        [line for place, line in enumerate(page) if shapes.get(place) not in furniture]
        for page, shapes in zip(pages, edges, strict=True)
    ]


def _edge_shapes(page: Sequence[Line]) -> dict[int, str]:
    by_height = sorted(range(len(page)), key=lambda place: page[place].main.bottom)
    return {
        place: re.sub(r"\d+", "0", page[place].text) for place in by_height[:_EDGE_LINES] + by_height[-_EDGE_LINES:]
    }


def paragraphs_of(lines: Sequence[Line]) -> list[str]:
    drops = [drop for line, following in pairwise(lines) if (drop := _drop(line, following)) > 0]
    leading = median(drops) if drops else 0
    paragraphs: list[list[Line]] = []
    current: list[Line] = []
    for line in lines:
        if not (current and _runs_on(current, line, leading)):
            current = _interrupted(paragraphs, line)
            if not current:
                paragraphs.append(current)
        current.append(line)
    return list(with_labels(join_lines([line.text for line in paragraph]) for paragraph in paragraphs))


def _drop(line: Line, following: Line) -> float:
    """In ems. It is negative where a column or a page ends."""
    return (line.main.bottom - following.main.bottom) / line.main.size


def _same_size(line: Line, other: Line) -> bool:
    return abs(line.main.size - other.main.size) <= line.main.size * _OTHER_SIZE


def _runs_on(paragraph: Sequence[Line], following: Line, leading: float) -> bool:
    line = paragraph[-1]
    text = following.text
    if not _same_size(line, following) or opens_item(text):
        return False
    if " | " in text:  # a row, whose first cell may have begun a line higher
        in_first_cell = len(line.cells) == 1 and line.right < following.cells[-1].left and not line.main.bold
        return in_first_cell and text[0].islower() and 0 < _drop(line, following) < leading * _PARAGRAPH_GAP
    indented = following.left - line.left > following.main.size / 2
    if line.text.count(" | ") > 1 and not (indented and _drop(line, following) < leading * _PARAGRAPH_GAP):
        return False
    apart = _drop(line, following) > leading * _PARAGRAPH_GAP
    restyled = line.main.bold != following.main.bold
    if text[0].islower():
        return not (apart and (restyled or is_finished(line.text))) and not (restyled and len(paragraph) == 1)
    if apart or restyled or _ends_early(paragraph, following):
        return False
    if len(paragraph) == 1:
        return text.isupper() or not line.text.isupper()
    return not (indented and is_finished(line.text))


def _ends_early(paragraph: Sequence[Line], following: Line) -> bool:
    """Whether the next word would have fitted on the last line."""
    line = paragraph[-1]
    column = [other for other in (*paragraph[-3:], following) if other.left < line.right and other.right > line.left]
    if line.right_to_left:
        room = line.left - min((other.left for other in column), default=line.left)
    else:
        room = max((other.right for other in column), default=line.right) - line.right
    word = following.text.partition(" ")[0]
    return room > (len(word) + 3) * following.main.size * 0.6


def _interrupted(paragraphs: Sequence[list[Line]], line: Line) -> list[Line]:
    """The paragraph that this line goes on with, past notes, captions and tables; or else a new one."""
    if not line.text[0].islower() or opens_item(line.text) or " | " in line.text:
        return []
    for paragraph in reversed(paragraphs[-_LONGEST_INTERRUPTION:]):
        opening = paragraph[0].text
        if _same_size(paragraph[-1], line) and " | " not in opening and not _CAPTION.match(opening):
            cut_short = len(paragraph) > 1 and not is_finished(paragraph[-1].text)
            return paragraph if cut_short and paragraph is not paragraphs[-1] else []
    return []
