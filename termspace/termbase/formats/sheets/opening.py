"""A file's sheets, whether it is a workbook, a text table, or a glossary with a first line of its own."""

import re
from collections.abc import Iterator

from termspace.base.files import FileError, extension, opened
from termspace.base.tables import HEADER_WITHIN, WORKBOOKS, Row, Sheet, read_tables
from termspace.language.codes import tag_in_heading, tag_of
from termspace.termbase.formats import omegat
from termspace.termbase.formats.input_file import InputFile
from termspace.termbase.formats.sheets.cells import NO_CONTENT
from termspace.termbase.formats.sheets.headings import column_of
from termspace.termbase.model import printable

OMEGAT, UTX = "OmegaT glossary", "UTX"

_MAX_COLUMNS = 2000
_MAX_LINES = 1_100_000
"""More than a spreadsheet has, which may save every one of them."""
_MAX_SHEETS = 500
_MAX_SEPARATORS = 6_000_000
_UTX_LANGUAGES = re.compile(r"; *(?:lang: *)?(?:src:)?([\w-]+)/(?:tgt:)?([\w-]+)")


def sheets_of(file: InputFile) -> list[Sheet]:
    """Hidden ones too. The format and the encoding are noted in the file's reading."""
    if extension(file.path) in WORKBOOKS:
        file.reading.format = "workbook"
        sheets = read_tables(file.path)
    else:
        file.reading.format = "text table"
        sheets = [_text_sheet(file)]
    if len(sheets) > _MAX_SHEETS:
        raise FileError(file.path, f"it has over {_MAX_SHEETS:,} sheets; split it")
    return [sheet._replace(rows=[row for row in _cleaned(sheet, file) if row.filled]) for sheet in sheets]


def where(sheet: Sheet, row: Row) -> str:
    return f"sheet '{sheet.name}', line {row.line}" if sheet.name else f"line {row.line}"


def _text_sheet(file: InputFile) -> Sheet:
    line_feeds, returns, *separators = file.count_bytes(b"\n", b"\r", b"\t", b";", b",", b"|")
    if max(line_feeds, returns) > _MAX_LINES or max(separators) > _MAX_SEPARATORS:
        raise FileError(file.path, f"it has over {_MAX_LINES:,} lines or {_MAX_SEPARATORS:,} cells; split it")
    text = file.text(_languages_in_header(file))
    if text.startswith(omegat.SIGNATURE):
        file.reading.format = OMEGAT
        return _tab_separated(text)
    if text.startswith("#UTX"):
        file.reading.format = UTX
        return _utx(text, file)
    [sheet] = read_tables(file.path, spaces=False, encoding=file.reading.encoding)
    return sheet


def _languages_in_header(file: InputFile) -> list[str]:
    """Those that the first lines name in ASCII, which reads the same in every encoding that has to be guessed."""
    with opened(file.path) as stream:
        lines = stream.read(4096).decode("ascii", "replace").splitlines()[:HEADER_WITHIN]
    named = ([column_of(cell.strip(' "')).language for cell in re.split("[\t;,|]", line)[:50]] for line in lines)
    languages = max(([tag for tag in tags if tag_of(tag)] for tags in named), key=len, default=[])
    if lines and (found := _UTX_LANGUAGES.search(lines[0])):
        languages += filter(None, map(tag_in_heading, found.groups()))
    return languages


def _tab_separated(text: str) -> Sheet:
    """With no quoting. A line that begins with # is a comment."""
    lines = enumerate(re.split(r"\r\n?|\n", text), 1)
    rows = [Row(number, line.split("\t")) for number, line in lines if line.strip()]
    comments = [row for row in rows[1:] if row.cells[0].startswith("#")]
    return Sheet("", [row for row in rows if not row.cells[0].startswith("#")], "\t", comments=comments)


def _utx(text: str, file: InputFile) -> Sheet:
    """Its first line names the languages, and the last comment above its entries is their header."""
    sheet = _tab_separated(text)
    first = sheet.rows[0].line if sheet.rows else 0
    headers = [row for row in sheet.comments if row.line < first and len(row.cells) > 1][-1:]
    found = _UTX_LANGUAGES.search(text.partition("\n")[0])
    if found and all(languages := tuple(map(tag_of, found.groups()))):
        file.languages = file.corrections.languages or languages
    return sheet._replace(
        rows=[*(Row(row.line, [row.cells[0].lstrip("#"), *row.cells[1:]]) for row in headers), *sheet.rows],
        comments=[row for row in sheet.comments if row not in headers],
    )


def _cleaned(sheet: Sheet, file: InputFile) -> Iterator[Row]:
    for row in sheet.rows:
        file.count(entries=1, items=len(row.filled))
        cells = [cell and printable(cell).strip() for cell in row.cells]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > _MAX_COLUMNS:
            raise FileError(file.path, f"a table may have {_MAX_COLUMNS:,} columns", where(sheet, row))
        for place, cell in enumerate(cells):
            if NO_CONTENT.fullmatch(cell):
                file.leave_out(
                    "Placeholders and formulas' errors are read as empty cells", f"{where(sheet, row)}, '{cell}'"
                )
                cells[place] = ""
        yield Row(row.line, cells)
