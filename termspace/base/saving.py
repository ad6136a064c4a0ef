"""Rows as a CSV file or a workbook. The first is the header. Numbers stay numbers, and no text becomes a formula."""

import csv
import io
import math
from collections.abc import Sequence
from typing import Any, TypeAlias

from termspace.base.tables import as_text
from termspace.errors import InvalidInputError

Cells: TypeAlias = Sequence[str | float]

_MAX_CELL = 32_767
_MAX_ROWS = 1_048_576
_MAX_COLUMNS = 16_384
_NARROWEST, _WIDEST = 12, 60
_LINE_HEIGHT = 15
_MAX_LINES = 12
_HEADER, _BODY = "Column name", "Entry"


def as_csv(rows: Sequence[Cells], separator: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows((as_text(str(cell)) for cell in row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def as_workbook(rows: Sequence[Cells], title: str = "Termbase") -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    _check_size(rows)
    book = Workbook(write_only=True)
    _add_styles(book)
    sheet = book.create_sheet(title)
    widths = [_width(column) for column in zip(*rows[:1000], strict=True)]
    for place, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(place)].width = width
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{len(rows)}"
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation = "landscape"

    def cell(value: str | float, style: str) -> Any:
        if value == "":
            return None
        made = WriteOnlyCell(sheet, value)
        made.style = style
        if isinstance(value, str):
            made.data_type = "s"
        else:
            made.number_format = "General"
        return made

    for line, row in enumerate(rows, 1):
        if (lines := max(map(_lines, row, widths))) > 1:
            sheet.row_dimensions[line].height = min(lines, _MAX_LINES) * _LINE_HEIGHT
        sheet.append([cell(value, _BODY if line > 1 else _HEADER) for value in row])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _add_styles(book: Any) -> None:
    from openpyxl.styles import DEFAULT_FONT, Alignment, Font, NamedStyle, PatternFill

    # The format keeps Excel from turning an edited `1-2` into a date.
    common = {"alignment": Alignment(wrap_text=True, vertical="top"), "number_format": "@"}
    white = Font(name=DEFAULT_FONT.name, size=DEFAULT_FONT.size, bold=True, color="FFFFFF")
    book.add_named_style(NamedStyle(_HEADER, font=white, fill=PatternFill("solid", fgColor="2F4F6F"), **common))
    book.add_named_style(NamedStyle(_BODY, font=DEFAULT_FONT, **common))


def _width(column: Cells) -> int:
    longest = max(len(line) for value in column for line in str(value).split("\n"))
    return min(max(longest + 4, _NARROWEST), _WIDEST)


def _lines(value: str | float, width: int) -> int:
    return sum(max(1, math.ceil(len(line) / (width - 3))) for line in str(value).split("\n"))


def _check_size(rows: Sequence[Cells]) -> None:
    if len(rows) > _MAX_ROWS or len(rows[0]) > _MAX_COLUMNS:
        raise InvalidInputError("there are more rows or columns than a workbook can have; export CSV")
    for row in rows:
        if len(longest := max(map(str, row), key=len)) > _MAX_CELL:
            raise InvalidInputError(
                f"{longest[:40]!r}… is longer than the {_MAX_CELL:,} characters of a workbook's cell; export CSV"
            )
