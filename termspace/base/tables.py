"""Tables as spreadsheets really save them: any separator, title rows, blank rows, decimal commas."""

import csv
import io
import json
import math
import re
import subprocess
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from termspace.base.deadline import check_deadline, seconds_left
from termspace.base.decoding import encoding_of
from termspace.base.files import MAX_LINE, FileError, extension, read_bytes, read_text
from termspace.base.text import fold, normalise
from termspace.errors import DeadlineError

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
HEADER_WITHIN = 20

_SEPARATORS = "\t;|,"
_SAMPLE_LINES = 200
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
    hidden: bool = False
    comments: Sequence[Row] = ()
    """What `read_tables` took out of the rows."""


def read_sheets(path: Path, *, spaces: bool = True, encoding: str = "", languages: Collection[str] = ()) -> list[Sheet]:
    """The filled rows of each visible sheet. With `spaces`, those separate cells where nothing else does."""
    return [_unescaped(sheet) for sheet in _sheets(path, spaces, encoding, languages) if not sheet.hidden]


def read_tables(path: Path, *, spaces: bool = True, encoding: str = "") -> list[Sheet]:
    """Every sheet, hidden ones too, less comments and Markdown."""
    return [_unescaped(_without_comments(sheet)) for sheet in _sheets(path, spaces, encoding, languages=())]


def read_rows(path: Path, *, spaces: bool = True) -> list[Row]:
    """One table: a workbook's longest visible sheet, with the others that have its header."""
    tables = [sheet.rows for sheet in read_tables(path, spaces=spaces) if not sheet.hidden]
    longest = max(tables, key=len, default=[])
    if not longest:
        return []
    header = without_title(longest)[0].cells
    alike = [rows for rows in tables if rows and without_title(rows)[0].cells == header]
    return alike[0] + [row for rows in alike[1:] for row in without_title(rows)[1:]]


def without_title(rows: Sequence[Row]) -> Sequence[Row]:
    """Drop the lone cells above a table of several columns."""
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


def _sheets(path: Path, spaces: bool, encoding: str, languages: Collection[str]) -> list[Sheet]:
    if extension(path) in WORKBOOKS:
        return _workbook(path)
    return [_delimited(path, spaces, encoding_of(path, languages, encoding))]


def _unescaped(sheet: Sheet) -> Sheet:
    def text(cell: str) -> str:
        return cell[1:] if cell[:1] == "'" and _MISREAD.match(cell) else cell

    if not sheet.separator:  # a workbook knows which cells are text
        return sheet
    return sheet._replace(rows=[Row(row.line, list(map(text, row.cells))) for row in sheet.rows])


def _without_comments(sheet: Sheet) -> Sheet:
    """Of a table in a Markdown fence, only what the fence holds."""
    fences = [row.line for row in sheet.rows if _is_fence(row)]
    first, last = (fences[0], fences[-1]) if len(fences) > 1 else (0, math.inf)
    rows: list[Row] = []
    comments: list[Row] = []
    for row in sheet.rows:
        if _is_fence(row) or all(map(_RULE.fullmatch, row.filled)):
            continue
        is_data = first < row.line < last and not _is_comment(row.filled, sheet.separator)
        (rows if is_data else comments).append(row)
    return sheet._replace(rows=rows, comments=comments)


def _is_fence(row: Row) -> bool:
    return bool(_FENCE.fullmatch(" ".join(row.filled[:3])))


def _is_comment(cells: Sequence[str], separator: str) -> bool:
    # A lone # may head a column of numbers, and a workbook has no lines to comment out.
    is_line = len(cells) == 1 or separator == " " or (bool(separator) and cells[0] != "#")
    return is_line and bool(_COMMENT.match(cells[0]))


def _filled_rows(lines: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows = []
    for line, cells in lines:
        check_deadline()
        row = Row(line, [cell.strip().lstrip("\ufeff") for cell in cells])
        if row.filled:
            rows.append(row)
    return rows


def _delimited(path: Path, spaces: bool, encoding: str) -> Sheet:
    text = read_text(path, encoding)
    if text.count("\0", 0, 200) > 2:  # binary, or UTF-16 without its mark
        raise FileError(path, "not a text table; save it as CSV in UTF-8, or as XLSX")
    text = re.sub(r"\Asep=.", "", text.replace("\0", " "))  # a hint to Excel
    lines = io.StringIO(text, newline=None).readlines()
    separator = _separator(_DECIMAL_COMMA.sub(".", text[:200_000]))
    if separator is None and spaces:
        return Sheet("", _filled_rows(enumerate(map(str.split, lines), 1)), " ")
    separator = separator or "\t"
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = _filled_rows((reader.line_num, cells) for cells in reader)
    except csv.Error:
        if separator in ",;":
            raise FileError(path, "a quotation mark is astray", f"line {reader.line_num}") from None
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
    from termspace.base import workbook_cells

    try:
        reader = subprocess.run(
            [sys.executable, "-P", workbook_cells.__file__],
            input=read_bytes(path),
            capture_output=True,
            timeout=seconds_left(),
        )
    except subprocess.TimeoutExpired:
        raise DeadlineError("the deadline passed while the workbook was read") from None
    if reader.returncode == workbook_cells.UNREADABLE:
        raise FileError(path, "damaged, password-protected or too large; open it and save it again, or as CSV")
    if reader.returncode:
        cause = f"too large: a workbook may span {workbook_cells.MAX_CELLS:,} cells, empty ones too; save it as CSV"
        raise FileError(path, cause)
    return [
        Sheet(sheet["name"], _filled_rows(enumerate(sheet["rows"], 1)), hidden=sheet["hidden"])
        for sheet in json.loads(reader.stdout)
    ]
