"""Readers of corpus files. To add a format, add its function to READERS."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ingest.readers import markup, office, pdf, plain, records, treebanks, vertical, web
from ingest.readers.documents import Document
from ingest.readers.options import CorpusSettings, Format, NamedFiles, ReadOptions
from termspace.base.files import extension, opened
from termspace.errors import InvalidInputError

__all__ = ["CorpusSettings", "NamedFiles", "ReadOptions", "is_readable", "read_documents", "unknown_format"]


class Reader(NamedTuple):
    read: Callable[[Path, ReadOptions, str], Iterator[Document | InvalidInputError]]
    extensions: str = ""
    signature: bytes | None = None
    """Tells the format by a file's beginning where its extension does not."""


READERS: dict[Format, Reader] = {
    "tokens": Reader(plain.read_tokens),
    "jsonl": Reader(records.read_json, ".jsonl .ndjson .json"),
    "csv": Reader(records.read_table, ".csv .tsv .xlsx"),
    "pdf": Reader(pdf.read_pdf, ".pdf"),
    "docx": Reader(office.read_docx, ".docx .docm"),
    "odt": Reader(office.read_odt, ".odt"),
    "rtf": Reader(office.read_rtf, ".rtf", rb"\A\{\\rtf"),
    "html": Reader(web.read_html, ".html .htm .xhtml"),
    "tei": Reader(markup.read_tei, ".tei", rb"<(\w+:)?(TEI|teiCorpus)[\s.>]"),
    "tmx": Reader(markup.read_tmx, ".tmx", rb"<tmx[\s>]"),
    "xces": Reader(markup.read_xces, ".xces", rb"<cesDoc[\s>]"),
    "conllu": Reader(treebanks.read_conllu, ".conllu"),
    "vertical": Reader(vertical.read_vertical, ".vert .vrt .tt", rb"(?m)^(?:\S+\t\S+\t\S.*\n){4}"),
    "text": Reader(plain.read_text, ".txt .text .md"),
}
_SAVE_AS = {".doc": ".docx", ".pages": ".docx", ".xls": ".xlsx", ".ods": ".xlsx", ".ppt": ".pdf", ".pptx": ".pdf"}
_VAGUE = (".xml", ".txt", "")


def is_readable(path: Path, options: ReadOptions) -> bool:
    return bool(options.format or extension(path) in _VAGUE or _by_extension(path))


def read_documents(path: Path, options: ReadOptions, language: str) -> Iterator[Document | InvalidInputError]:
    """Raises where the file cannot be read any further, and yields the error of a single bad record."""
    reader = READERS[options.format] if options.format else _by_signature(path) or _by_extension(path)
    if reader is None:
        raise InvalidInputError(f"{path}: unknown format; set 'format' under [corpus] to one of {', '.join(READERS)}")
    yield from reader.read(path, options, language)


def unknown_format(path: Path) -> str:
    """What to do about a file that is not read."""
    if better := _SAVE_AS.get(extension(path)):
        return f"unknown format; save it as {better}"
    return "unknown format; if it is corpus text, set 'format' under [corpus]"


def _by_extension(path: Path) -> Reader | None:
    return next((r for r in READERS.values() if (extension(path) or ".txt") in r.extensions.split()), None)


def _by_signature(path: Path) -> Reader | None:
    if extension(path) not in _VAGUE:
        return None
    with opened(path) as file:
        beginning = file.read(8000).replace(b"\0", b"")  # so that UTF-16 matches too
    return next((r for r in READERS.values() if r.signature and re.search(r.signature, beginning)), None)
