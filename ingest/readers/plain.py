"""Plain text, ready tokens, JSON Lines and tables."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ingest.documents import Document, in_parts
from ingest.readers.options import ReadOptions
from termspace.errors import InvalidInputError
from termspace.files import MAX_LINE, read_lines
from termspace.tables import find_header, heading, read_rows

_LONGEST_PARAGRAPH = 200_000
_WRAPPED_LINE = range(40, 140)
_SENTENCE_END = re.compile(r"""[.!?:;]["'”’»)\]]*$""")


def read_text(path: Path, options: ReadOptions, _: str) -> Iterator[Document]:
    for part, continues in in_parts(unwrap(_bounded_lines(path, options)), len):
        yield Document(title=path.name.partition(".")[0], paragraphs=part, continues=continues)


def read_tokens(path: Path, options: ReadOptions, _: str) -> Iterator[Document]:
    for part, continues in in_parts(_bounded_lines(path, options), len):
        yield Document(paragraphs=part, verbatim=True, continues=continues)


def unwrap(lines: Iterable[str]) -> Iterator[str]:
    """Paragraphs, whether each is one line or is wrapped over several."""
    paragraph: list[str] = []
    size = 0
    for line in map(str.strip, lines):
        if paragraph and not (line and size < _LONGEST_PARAGRAPH and _runs_on(paragraph[-1], line)):
            yield " ".join(paragraph)
            paragraph, size = [], 0
        if line:
            paragraph.append(line)
            size += len(line)
    if paragraph:
        yield " ".join(paragraph)


def _runs_on(line: str, following: str) -> bool:
    unfinished = not _SENTENCE_END.search(line[-8:])
    return (unfinished and len(line) in _WRAPPED_LINE) or (following[0].islower() and not line.endswith("."))


def _bounded_lines(path: Path, options: ReadOptions) -> Iterator[str]:
    """Lines, with very long ones cut at spaces: a whole corpus may be one line."""
    rest = ""
    for _, line in read_lines(path, options.codec):
        line, start = rest + line, 0
        while len(line) - start > _LONGEST_PARAGRAPH:
            end = line.rfind(" ", start + 1, start + _LONGEST_PARAGRAPH)
            end = end if end > 0 else start + _LONGEST_PARAGRAPH
            yield line[start:end]
            start = end
        rest = line[start:]
        if rest.endswith("\n"):
            yield rest
            rest = ""
    yield rest


def read_json_lines(path: Path, options: ReadOptions, _: str) -> Iterator[Document | InvalidInputError]:
    too_long = 0
    for number, line in read_lines(path, options.codec):
        if number == too_long or not line.strip():
            continue
        where = f"{path}, line {number}"
        if len(line) == MAX_LINE:
            too_long = number
            yield InvalidInputError(f"{where}: a document of over {MAX_LINE:,} characters; split it")
            continue
        try:
            record = json.loads(line.lstrip("\ufeff"), strict=False)
        except (ValueError, RecursionError) as error:
            yield InvalidInputError(f"{where}: not JSON ({error}); write one whole object a line")
        else:
            yield _from_record(record, options, number, where)


def read_table(path: Path, options: ReadOptions, _: str) -> Iterator[Document]:
    names = {"text": [heading(options.text_field)], "id": ["id"], "title": ["title"]}
    found = find_header(read_rows(path, spaces=False), names, ["text"])
    if not found:
        raise InvalidInputError(f"{path}: no column '{options.text_field}'; set 'text_field' under [corpus]")
    columns, rows = found
    for row in rows:
        id_, title, text = (row.cell(columns.get(role)) for role in ("id", "title", "text"))
        yield Document(id=id_ or str(row.line), title=title, paragraphs=text.splitlines())


def _from_record(record: Any, options: ReadOptions, number: int, where: str) -> Document | InvalidInputError:
    fields = {key.strip().lower(): v for key, v in record.items()} if isinstance(record, Mapping) else {}
    text = fields.get(options.text_field.lower())
    if not isinstance(text, str):
        return InvalidInputError(f"{where}: no text under '{options.text_field}'; see 'text_field' under [corpus]")
    id_ = fields.get("id")
    return Document(
        id=str(number if id_ is None else id_), title=str(fields.get("title") or ""), paragraphs=text.splitlines()
    )
