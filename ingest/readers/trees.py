"""The paragraphs of a tree of elements, for every format that is made of markup."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from ingest.readers.paragraphs import is_label, with_labels

_LONGEST_ROW = 2000
"""A longer row lays out a page, and its paragraphs are kept apart."""


class Markup(NamedTuple):
    """The elements that divide a format's text. All others run on within a paragraph."""

    blocks: Collection[str]
    row: str


def paragraphs_of(element: Any, markup: Markup) -> list[str]:
    """A table's row is one paragraph, and so is a paragraph with its number."""
    texts = "".join(_texts(element, markup)).split("\0")  # no XML holds a NUL
    return list(with_labels(filter(None, (" ".join(text.split()) for text in texts))))


def join_cells(cells: Iterable[str]) -> str:
    """A bar keeps a phrase from running from one cell into the next."""
    filled = list(filter(None, cells))
    if len(filled) > 1 and is_label(filled[0]):
        filled[:2] = [f"{filled[0]} {filled[1]}"]
    return " | ".join(filled)


def set_aside(elements: Iterable[Any], end: Any) -> None:
    """Move notes and boxes to the end, out of the sentences that they interrupt."""
    for element in list(elements):
        aside = end.makeelement("p")
        aside.text = element.text
        aside.extend(element)
        element.text = None
        end.append(aside)


def _texts(element: Any, markup: Markup) -> Iterator[str]:
    if element.tag == markup.row:
        yield "\0".join(["", *_row(element, markup), ""])
        return
    edge = "\0" if element.tag in markup.blocks else ""
    yield edge + (element.text or "")
    for child in element:
        if isinstance(child.tag, str):  # not a comment
            yield from _texts(child, markup)
        yield child.tail or ""
    yield edge


def _row(row: Any, markup: Markup) -> list[str]:
    cells = [paragraphs_of(cell, markup) for cell in row if isinstance(cell.tag, str)]
    joined = join_cells(" ".join(cell) for cell in cells)
    return [joined] if len(joined) <= _LONGEST_ROW else [paragraph for cell in cells for paragraph in cell]
