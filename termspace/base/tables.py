"""Tables as spreadsheets really save them: any separator, title rows, blank rows, decimal commas."""

import csv
import io
import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from termspace.base.files import MAX_LINE, extension, read_office_file, read_text
from termspace.base.text import fold, normalise
from termspace.errors import InvalidInputError

_SEPARATORS = "\t;|,"
_SAMPLE_LINES = 200
HEADER_WITHIN = 20
_DECIMAL_COMMA = re.compile(r"(?<=\s\d),(?=\d+\s*$)|(?<=\s\d\d),(?=\d+\s*$)", re.MULTILINE)
_MISREAD = re.compile(r"'*([=+\-@]|#(\s|#|$))")
_COMMENT = re.compile(r"#(\s|#|$)")
_FENCE = re.compile(r"(```+|~~~+) ?\w*")
_RULE = re.compile(r":?-{3,}:?")

csv.field_size_limit(MAX_LINE)


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Sheet(NamedTuple):
    name: str
    """Empty for a text table, which is one sheet."""
    rows: list[Row]
    separator: str = ""


def read_sheets(path: Path, *, spaces: bool = True, encoding: str | None = None) -> list[Sheet]:
    """The filled rows of each visible sheet. With `spaces`, those separate cells where nothing else does."""
    return [sheet._replace(rows=_unescaped(sheet, sheet.rows)) for sheet in _sheets(path, spaces, encoding)]


def read_rows(path: Path, *, spaces: bool = True, encoding: str | None = None) -> list[Row]:
    """One table, less comments and Markdown: a workbook's longest sheet, with the others that have its header."""
    tables = [_unescaped(sheet, _data_rows(sheet)) for sheet in _sheets(path, spaces, encoding)]
    longest = max(tables, key=len, default=[])
    if not longest:
        return []
    header = without_title(longest)[0].cells
    alike = [rows for rows in tables if rows and without_title(rows)[0].cells == header]
    return alike[0] + [row for rows in alike[1:] for row in without_title(rows)[1:]]


def without_title(rows: Sequence[Row]) -> Sequence[Row]:
    """Drop the lone cells above and below a table of several columns."""
    wide = [place for place, row in enumerate(rows) if len(row.filled) > 1]
    return rows[wide[0] :] if wide else rows


def find_header(
    rows: Sequence[Row], names: Mapping[str, Collection[str]], required: Collection[str]
) -> tuple[dict[str, int], Sequence[Row]] | None:
    """The column of each role, by any of its `names`, and the rows below, less repeats of the header."""
    for place, row in enumerate(rows[:HEADER_WITHIN]):
        headings = [heading(cell) for cell in row.cells]
        columns = {role: headings.index(n) for role in names for n in reversed(list(names[role])) if n in headings}
        if columns.keys() >= set(required):
            return columns, [below for below in rows[place + 1 :] if below.cells != row.cells]
    return None


def named_first(rows: Sequence[Row], names: Mapping[str, Collection[str]]) -> Sequence[Row]:
    """Where a header names every role, the table from it on, with those columns first and in the order of `names`."""
    found = find_header(rows, names, names)
    if not found:
        return rows
    columns, body = found
    header = next(row for row in rows if find_header([row], names, names))
    order = [*columns.values(), *(place for place in range(len(header.cells)) if place not in columns.values())]
    return [Row(row.line, [row.cell(place) for place in order]) for row in (header, *body)]


def heading(cell: str) -> str:
    return re.sub(r"[^a-z0-9]", "", fold(cell[:100]))


def number(cell: str) -> float | None:
    try:
        value = float(normalise(cell).replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def as_text(cell: str) -> str:
    """Keep a CSV cell from being read as a formula or a comment. `read_rows` undoes this."""
    return f"'{cell}" if _MISREAD.match(cell) else cell


def _sheets(path: Path, spaces: bool, encoding: str | None) -> list[Sheet]:
    return _workbook(path) if extension(path) == ".xlsx" else [_delimited(path, spaces, encoding)]


def _unescaped(sheet: Sheet, rows: list[Row]) -> list[Row]:
    if not sheet.separator:  # a workbook knows which cells are text
        return rows
    return [Row(row.line, [c[1:] if c[:1] == "'" and _MISREAD.match(c) else c for c in row.cells]) for row in rows]


def _data_rows(sheet: Sheet) -> list[Row]:
    """Of a table in a Markdown fence, only what the fence holds."""
    fences = [place for place, row in enumerate(sheet.rows) if _FENCE.fullmatch(" ".join(row.filled))]
    rows = sheet.rows[fences[0] : fences[-1]] if len(fences) > 1 else sheet.rows
    return [row for row in rows if not _is_layout(row.filled, sheet.separator)]


def _is_layout(cells: Sequence[str], separator: str) -> bool:
    if _COMMENT.match(cells[0]):
        # A lone # may head a column of numbers, and a workbook has no lines to comment out.
        return len(cells) == 1 or separator == " " or (bool(separator) and cells[0] != "#")
    return bool(_FENCE.fullmatch(" ".join(cells[:3]))) or all(map(_RULE.fullmatch, cells))


def _filled_rows(lines: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows = (Row(line, [cell.strip().lstrip("\ufeff") for cell in cells]) for line, cells in lines)
    return [row for row in rows if row.filled]


def _delimited(path: Path, spaces: bool, encoding: str | None) -> Sheet:
    text = read_text(path, encoding)
    if text.count("\0", 0, 200) > 2:  # binary, or UTF-16 without its mark
        raise InvalidInputError(f"{path}: not a text table; save it as CSV in UTF-8, or as XLSX")
    text = re.sub(r"\Asep=.", "", text.replace("\0", " "))  # a hint to Excel
    lines = io.StringIO(text, newline=None).readlines()
    separator = _separator(_DECIMAL_COMMA.sub(".", text[:200_000]))
    if separator is None and spaces:
        return Sheet("", _filled_rows(enumerate(map(str.split, lines), 1)), " ")
    separator = separator or "\t"
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = _filled_rows((reader.line_num, cells) for cells in reader)
    except csv.Error as error:
        if separator in ",;":
            raise InvalidInputError(f"{path}, line {reader.line_num}: a quotation mark is astray ({error})") from None
        # Programs that write tabs seldom quote, so the marks are part of the text.
        rows = _filled_rows(enumerate((line.split(separator) for line in lines), 1))
    return Sheet("", rows, separator)


def _separator(sample: str) -> str | None:
    """The one that splits the most lines, if that is most of them."""

    def share(separator: str) -> float:
        reader = csv.reader(io.StringIO(sample, newline=None), delimiter=separator)
        rows = [row for row in islice(reader, _SAMPLE_LINES) if "".join(row).strip()]
        rows = [row for row in rows if not (row[0][:1] == "#" or _FENCE.fullmatch(row[0].strip()))] or rows
        return sum(len(row) > 1 for row in rows) / max(len(rows), 1)

    best = max(_SEPARATORS, key=share)
    return best if share(best) > 0.5 else None


def _workbook(path: Path) -> list[Sheet]:
    import openpyxl

    data = read_office_file(path)
    try:
        sheets = openpyxl.load_workbook(data, read_only=True, data_only=True).worksheets
        return [_worksheet(sheet) for sheet in sheets if sheet.sheet_state == "visible"]
    except Exception as error:  # openpyxl raises whatever its parsers do
        raise InvalidInputError(f"{path}: not a readable XLSX workbook ({error})") from None


def _worksheet(sheet: Any) -> Sheet:
    sheet.reset_dimensions()  # some programs save a size that leaves rows out
    lines = ((line, [_shown(value) for value in values]) for line, values in enumerate(sheet.values, 1))
    return Sheet(sheet.title, _filled_rows(lines))


def _shown(value: object) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    text = "" if value is None else unescape(str(value))  # Excel writes a carriage return as _x000D_
    return re.sub(r"\r\n?", "\n", text)
