"""Files with a document on each line or row: JSON and tables."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ingest.readers.documents import Document
from ingest.readers.options import ParseOptions
from ingest.readers.paragraphs import field_paragraphs
from termspace.base.files import MAX_LINE, FileError, read_lines, read_text
from termspace.base.tables import Row, Sheet, read_sheets
from termspace.base.text import normalise

_NOT_JSON = "not JSON; write one whole object a line"
_OTHER_FIELD = "set 'text_field' under [corpus]"
_HEADER_WITHIN = 20
_ROWS_OF_A_COVER = 5
"""A sheet with no more rows than this may be a cover or a note, and is passed over."""
_DEEPEST_FIELD = 3
_LIST_OF_OBJECTS = re.compile(r"\[\s*(\{|$)")
_YEAR_AS_FLOAT = re.compile(r"(?<=^\d{4})\.0$")


def read_json(path: Path, options: ParseOptions, language: str) -> Iterator[Document | FileError]:
    """An object on each line, which streams; or else one list of objects, or one object over several lines."""
    encoding = options.encoding_of(path, language)
    first = next((line.strip() for _, line in read_lines(path, encoding) if not line.isspace()), "")
    if first != "{" and not _LIST_OF_OBJECTS.match(first):
        yield from _json_lines(path, encoding, options, language)
        return
    try:
        whole = json.loads(read_text(path, encoding), strict=False)
    except (ValueError, RecursionError) as error:
        raise FileError(
            path, _NOT_JSON, f"line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        ) from None
    for number, record in enumerate(whole if isinstance(whole, list) else [whole], 1):
        yield _from_json(record, options, number, language) or _no_text(path, f"record {number}", options)


def _json_lines(path: Path, encoding: str, options: ParseOptions, language: str) -> Iterator[Document | FileError]:
    too_long = 0
    for number, line in read_lines(path, encoding):
        if number == too_long or line.isspace():
            continue
        place = f"line {number}"
        if len(line) == MAX_LINE:
            too_long = number
            yield FileError(path, f"a document of over {MAX_LINE:,} characters; split it", place)
            continue
        try:
            record = json.loads(line.lstrip("\ufeff"), strict=False)
        except (ValueError, RecursionError):
            yield FileError(path, _NOT_JSON, place)
        else:
            yield _from_json(record, options, number, language) or _no_text(path, place, options)


def _no_text(path: Path, place: str, options: ParseOptions) -> FileError:
    cause = f"no text under '{options.text_field}'; each record needs a field of that name"
    return FileError(path, cause, place, _OTHER_FIELD)


def _from_json(record: Any, options: ParseOptions, number: int, language: str) -> Document | None:
    fields = {key.strip().lower(): value for key, value in record.items()} if isinstance(record, Mapping) else {}
    text = fields.pop(options.text_field.lower(), None)
    if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
        text = "\n\n".join(text)
    if not isinstance(text, str):
        return None
    id_ = fields.pop("id", None)
    title = fields.pop("title", None)
    return Document(
        id=str(number if id_ in (None, "") else id_),
        title=str(title or ""),
        metadata=dict(_flattened(fields)),
        paragraphs=field_paragraphs(text, language),
    )


def _flattened(fields: Mapping[str, Any], above: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
    """`{"meta": {"year": 2021}}` gives `meta.year`."""
    for key, value in fields.items():
        if not isinstance(value, Mapping):
            values = value if isinstance(value, list) else [value]
            yield ".".join([*above, key]), "; ".join(filter(None, map(_written, values)))
        elif len(above) < _DEEPEST_FIELD:
            yield from _flattened(value, [*above, key])


def _written(value: Any) -> str:
    if isinstance(value, int | float):
        # pandas writes a column of years with a gap in it as 2021.0, and the gap as NaN.
        return json.dumps(value).removesuffix(".0").replace("NaN", "")
    return value if isinstance(value, str) else ""


def read_table(path: Path, options: ParseOptions, language: str) -> Iterator[Document | FileError]:
    field = _key(options.text_field)
    sheets = read_sheets(path, spaces=False, encoding=options.stated_encoding, languages=[language])
    tables = [(sheet, header) for sheet in sheets if (header := _header(sheet, field))]
    if not tables and any(sheet.rows for sheet in sheets):
        raise _no_column(path, "", options)
    for sheet in sheets:
        if len(sheet.rows) > _ROWS_OF_A_COVER and not _header(sheet, field):
            yield _no_column(path, f"sheet '{sheet.name}'", options)
    for sheet, header in tables:
        keys = [_key(heading) for heading in header.cells]
        column = keys.index(field)
        for row in sheet.rows:
            if row.line <= header.line or row.filled == header.filled:
                continue
            text = row.cell(column)
            if sheet.separator and any(row.cells[len(keys) :]):
                if column < len(keys) - 1:
                    yield FileError(path, "more cells than columns; put the text in quotes", f"line {row.line}")
                    continue
                text = f"{sheet.separator} ".join(filter(None, row.cells[column:]))  # typed without its quotes
            cells = dict(zip(keys, row.cells, strict=False))
            columns = zip(keys, header.cells, row.cells, strict=False)
            others = {
                heading: _YEAR_AS_FLOAT.sub("", cell)
                for key, heading, cell in columns
                if key not in (field, "id", "title")
            }
            yield Document(
                id=cells.get("id") or (f"{sheet.name}!{row.line}" if len(tables) > 1 else str(row.line)),
                title=cells.get("title", ""),
                metadata={"sheet": sheet.name, **others},
                paragraphs=field_paragraphs(text, language),
            )


def _no_column(path: Path, place: str, options: ParseOptions) -> FileError:
    cause = (
        f"nothing says which column holds the documents; put the heading '{options.text_field}' above it, "
        "or if this is a glossary, import it into the termbase"
    )
    return FileError(path, cause, place, _OTHER_FIELD)


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, normalise(heading[:100])))


def _header(sheet: Sheet, field: str) -> Row | None:
    return next((row for row in sheet.rows[:_HEADER_WITHIN] if field in map(_key, row.cells)), None)
