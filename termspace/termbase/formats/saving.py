"""Rows of text as a CSV file or a workbook. The first row is the header."""

import csv
import io
import math
from collections.abc import Sequence
from typing import Any

from termspace.base.tables import as_text
from termspace.errors import InvalidInputError

_MAX_CELL = 32_767
_MAX_ROWS = 1_048_576
_MAX_COLUMNS = 16_384
_WIDTHS = (12, 60)
_LINE_HEIGHT = 15
_MAX_LINES = 12


def as_csv(rows: Sequence[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def as_workbook(rows: Sequence[Sequence[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    _check_size(rows)
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Termbase")
    header, body = _styles(book)
    widths = [_width(column) for column in zip(*rows[:1000], strict=True)]
    for place, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(place)].width = width
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{len(rows)}"
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation = "landscape"

    def cell(text: str, style: str) -> Any:
        made = WriteOnlyCell(sheet, text)
        made.data_type = "s"  # never a formula
        made.style = style
        return made

    for line, row in enumerate(rows, 1):
        if (lines := max(map(_lines, row, widths))) > 1:
            sheet.row_dimensions[line].height = min(lines, _MAX_LINES) * _LINE_HEIGHT
        sheet.append([cell(text, body if line > 1 else header) if text else None for text in row])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _styles(book: Any) -> tuple[str, str]:
    from openpyxl.styles import DEFAULT_FONT, Alignment, Font, NamedStyle, PatternFill

    # The format keeps Excel from turning an edited `1-2` into a date.
    common = {"alignment": Alignment(wrap_text=True, vertical="top"), "number_format": "@"}
    white = Font(name=DEFAULT_FONT.name, size=DEFAULT_FONT.size, bold=True, color="FFFFFF")
    book.add_named_style(NamedStyle("Column name", font=white, fill=PatternFill("solid", fgColor="2F4F6F"), **common))
    book.add_named_style(NamedStyle("Entry", font=DEFAULT_FONT, **common))
    return "Column name", "Entry"


def _width(column: Sequence[str]) -> int:
    longest = max(len(line) for text in column for line in text.split("\n"))
    return min(max(longest + 4, _WIDTHS[0]), _WIDTHS[1])


def _lines(text: str, width: int) -> int:
    return sum(max(1, math.ceil(len(line) / (width - 3))) for line in text.split("\n"))


def _check_size(rows: Sequence[Sequence[str]]) -> None:
    if len(rows) > _MAX_ROWS or len(rows[0]) > _MAX_COLUMNS:
        raise InvalidInputError("the termbase has more rows or columns than a workbook can; export CSV or TBX")
    for row in rows:
        if len(longest := max(row, key=len)) > _MAX_CELL:
            raise InvalidInputError(
                f"{longest[:40]!r}… is longer than the {_MAX_CELL:,} characters of a workbook's cell; export CSV or TBX"
            )
