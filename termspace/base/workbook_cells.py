"""Run as a program: a workbook on standard input becomes its sheets' texts, as JSON on standard output.

The library holds every sheet as a full grid, and ends its process where memory runs out. A file of a few hundred bytes
can ask for that, so it runs apart, under a limit. It imports nothing of Termspace, so that it starts quickly.
"""

import io
import json
import re
import resource
import sys
import zipfile
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from xml.etree.ElementTree import iterparse

import python_calamine as calamine

MAX_MEMORY = 2**30
MAX_CELLS = 20_000_000
UNREADABLE = 3
"""The exit status for a bad file. Any other failure comes from its size."""

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and the column of its first cell, and of its last."""

_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def main() -> None:
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        sys.stdout.write(json.dumps(_sheets(sys.stdin.buffer.read())))
    except MemoryError:
        raise
    except BaseException:  # a damaged file can also make the library panic
        sys.exit(UNREADABLE)


def _sheets(data: bytes) -> list[dict[str, object]]:
    book = calamine.load_workbook(io.BytesIO(data))
    merges = _merges_in_ods(data)
    sheets: list[dict[str, object]] = []
    cells = 0
    for about in book.sheets_metadata:
        if about.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=merges is None)
            cells += (sheet.total_height + 1) * (sheet.total_width + 1)
            if cells > MAX_CELLS:
                raise MemoryError
            rows = _rows(sheet, sheet.merged_cell_ranges if merges is None else merges[about.name])
            hidden = about.visible != calamine.SheetVisibleEnum.Visible
            sheets.append({"name": about.name, "hidden": hidden, "rows": rows})
    return sheets


def _merges_in_ods(data: bytes) -> dict[str, list[Merge]] | None:
    """By sheet, or None for another format. The library gives those of the others."""
    archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    if not archive or "content.xml" not in archive.namelist():
        return None
    merges = defaultdict[str, list[Merge]](list)
    name, row, column = "", 0, 0
    for event, element in iterparse(archive.open("content.xml"), ["start", "end"]):
        tag = element.tag.removeprefix(_ODS)
        if (event, tag) == ("start", "table"):
            name, row = element.get(f"{_ODS}name", ""), 0
        elif event == "end" and tag in ("table-cell", "covered-table-cell"):
            if (spanned := int(element.get(f"{_ODS}number-rows-spanned", 1))) > 1:
                merges[name].append(((row, column), (row + spanned - 1, column)))
            column += int(element.get(f"{_ODS}number-columns-repeated", 1))
        elif (event, tag) == ("end", "table-row"):
            row, column = row + int(element.get(f"{_ODS}number-rows-repeated", 1)), 0
            element.clear()
    return merges


def _rows(sheet: calamine.CalamineSheet, merges: list[Merge]) -> list[list[str]]:
    """A cell that is merged down several rows, such as their subject, holds for each of them."""
    rows = [list(map(_shown, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    for (top, left), (bottom, _) in merges:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _shown(value: object) -> str:
    if isinstance(value, calamine.CellError):
        return value.value
    if isinstance(value, float | datetime):
        return str(value).removesuffix(".0").removesuffix(" 00:00:00")
    return re.sub(r"\r\n?", "\n", str(value))


if __name__ == "__main__":
    main()
