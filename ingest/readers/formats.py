"""The one list of document formats. To add a format, add its function to READERS."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ingest.readers import (
    books,
    markdown,
    markup,
    office,
    pdf,
    plain,
    records,
    slides,
    subtitles,
    treebanks,
    vertical,
    web,
)
from ingest.readers.bilingual import po, tmx, xliff
from ingest.readers.bilingual.units import UnitReader, read_one_language
from ingest.readers.documents import Document
from ingest.readers.options import ParseOptions
from termspace.base.files import FileError, extension, opened
from termspace.base.tables import WORKBOOKS


class Reader(NamedTuple):
    read: Callable[[Path, ParseOptions, str], Iterator[Document | FileError]]
    """Raises where the file cannot be read any further, and yields the error of a single bad record."""
    extensions: str = ""
    signature: bytes | None = None
    """Tells the format by a file's beginning where its extension does not."""
    read_units: UnitReader | None = None
    """Of a bilingual format."""


def _bilingual(read_units: UnitReader, extensions: str, signature: bytes | None = None) -> Reader:
    return Reader(partial(read_one_language, read_units), extensions, signature, read_units)


READERS = {
    "text": Reader(plain.read_text, ".txt .text"),
    "markdown": Reader(markdown.read_markdown, ".md .markdown"),
    "tokens": Reader(plain.read_tokens),
    "jsonl": Reader(records.read_json, ".jsonl .ndjson .json"),
    "csv": Reader(records.read_table, " ".join([".csv .tsv", *WORKBOOKS])),
    "pdf": Reader(pdf.read_pdf, ".pdf", rb"\A%PDF-"),
    "docx": Reader(office.read_docx, ".docx .docm"),
    "odt": Reader(office.read_odt, ".odt"),
    "rtf": Reader(office.read_rtf, ".rtf", rb"\A\{\\rtf"),
    "pptx": Reader(slides.read_pptx, ".pptx .pptm"),
    "epub": Reader(books.read_epub, ".epub"),
    "html": Reader(web.read_html, ".html .htm .xhtml", rb"(?i)\A\W*(<\?xml[^>]*>\s*)?<(!doctype html|html)[\s>]"),
    "srt": Reader(subtitles.read_srt, ".srt"),
    "vtt": Reader(subtitles.read_vtt, ".vtt", rb"\A\W*WEBVTT\s"),
    "tmx": _bilingual(tmx.read_tmx, ".tmx", rb"<tmx[\s>]"),
    "xliff": _bilingual(xliff.read_xliff, ".xliff .xlf .sdlxliff .mqxliff .mxliff", rb"<xliff\s"),
    "po": _bilingual(po.read_catalogue, ".po .pot"),
    "tei": Reader(markup.read_tei, ".tei", rb"<(\w+:)?(TEI|teiCorpus)[\s.>]"),
    "xces": Reader(markup.read_xces, ".xces", rb"<cesDoc[\s>]"),
    "conllu": Reader(treebanks.read_conllu, ".conllu"),
    "vertical": Reader(vertical.read_vertical, ".vert .vrt .tt", rb"(?m)^(?:\S+\t\S+\t\S.*\n){4}"),
}
_VAGUE = (".xml", ".txt", "")
_CURES = {
    ".doc .pages .wpd": "save it as .docx",
    ".ppt .pps .ppsx .odp .key": "save it as .pptx",
    ".numbers": "save it as .xlsx",
    ".mht .mhtml .webarchive": "save the page as .html",
    ".sdltm": "export it as .tmx",
    ".zip .7z .rar .tar .sdlppx .sdlrpx .mqxlz": "unpack it, and add its files",
    ".png .jpg .jpeg .tif .tiff": "it is a picture, so run OCR on it first",
    ".tbx .sdltb": "it is a termbase, so import it instead",
}


def is_readable(path: Path, format_: str | None) -> bool:
    return bool(format_ or extension(path) in _VAGUE or _by_extension(path))


def reader_of(path: Path, format_: str | None) -> Reader:
    reader = READERS[format_] if format_ else _by_signature(path) or _by_extension(path)
    if reader is None:
        raise unknown_format(path)
    with opened(path) as file:
        if not file.read(1):
            raise FileError(path, "it is empty")
    return reader


def unknown_format(path: Path) -> FileError:
    for extensions, cure in _CURES.items():
        if extension(path) in extensions.split():
            return FileError(path, f"unknown format; {cure}")
    setting = "if it is corpus text, set 'format' under [corpus]"
    return FileError(path, "unknown format; save it as .docx, .pdf or .txt", setting=setting)


def _by_extension(path: Path) -> Reader | None:
    return next((r for r in READERS.values() if (extension(path) or ".txt") in r.extensions.split()), None)


def _by_signature(path: Path) -> Reader | None:
    if extension(path) not in _VAGUE:
        return None
    with opened(path) as file:
        beginning = file.read(8000).replace(b"\0", b"")  # so that UTF-16 matches too
    return next((r for r in READERS.values() if r.signature and re.search(r.signature, beginning)), None)
