"""Run as a program: a workbook on standard input becomes its sheets' texts, as JSON on standard output.

The library holds every sheet as a full grid, and ends its process where memory runs out. A file of a few hundred bytes
can ask for that, so it runs apart, under a limit. It imports nothing of Termspace, so that it starts quickly.
"""

import io
import json
import re
import resource
import sys
from contextlib import suppress
from datetime import datetime

import python_calamine as calamine

MAX_MEMORY = 2**30
MAX_CELLS = 20_000_000
UNREADABLE = 3
"""The exit status for a bad file. Any other failure comes from its size."""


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
    sheets: list[dict[str, object]] = []
    cells = 0
    for about in book.sheets_metadata:
        if about.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet = _with_merged_cells(book, about.name)
            cells += (sheet.total_height + 1) * (sheet.total_width + 1)
            if cells > MAX_CELLS:
                raise MemoryError
            hidden = about.visible != calamine.SheetVisibleEnum.Visible
            sheets.append({"name": about.name, "hidden": hidden, "rows": _rows(sheet)})
    return sheets


def _with_merged_cells(book: calamine.CalamineWorkbook, name: str) -> calamine.CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except calamine.MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _rows(sheet: calamine.CalamineSheet) -> list[list[str]]:
    rows = [list(map(_shown, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    with suppress(calamine.MergedCellsNotSupported):
        # A cell that is merged down several rows, such as their subject, holds for each of them.
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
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
