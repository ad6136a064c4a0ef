"""The files of word processors: DOCX, ODT and RTF. Each is read as if its tracked changes were accepted."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import regex
from lxml import etree

from ingest.readers.documents import Document
from ingest.readers.options import ParseOptions
from ingest.readers.packages import Package, described
from ingest.readers.paragraphs import with_labels
from ingest.readers.trees import Markup, join_cells, paragraphs_of, set_aside
from termspace.base.files import FileError, read_bytes

_DOCX = Markup(blocks=("p",), row="tr")
_ODT = Markup(blocks=("p", "h"), row="table-row")
_DOCX_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}

_RTF_CONTENT = r"(?<content>(?:[^{}\\]++|\\.|\{(?&content)\})*+)"
_RTF_FOOTNOTE = regex.compile(rf"(?s)\{{(?:\\\*)?\\footnote\b{_RTF_CONTENT}\}}")
_RTF_DELETION = regex.compile(rf"(?s)\{{(?:\\[a-z]++-?\d*+\s*+)*?\\deleted\b{_RTF_CONTENT}\}}")


def read_docx(path: Path, _options: ParseOptions, _language: str) -> Iterator[Document]:
    package = Package(path)
    bodies = package.parts(r"word/document\d*\.xml")
    if not bodies:
        raise FileError(path, "not a readable Word document; open it and save it as .docx")
    parts = [*bodies, *package.parts(r"word/((foot|end)notes|diagrams/data\d*)\.xml")]
    yield described([text for part in parts for text in _word_paragraphs(part)], package.parts(r"docProps/core\.xml"))


def _word_paragraphs(part: Any) -> list[str]:
    for paragraph in part.xpath(".//p[pPr/rPr/del][following-sibling::*[1][self::p]]"):
        paragraph.getnext().insert(0, paragraph)  # its end was deleted, so it runs on
        paragraph.tag = "runs"
    hidden = ".//r[rPr/vanish[not(@*='0' or @*='false')]] | .//tr[trPr/del] | .//sdt[sdtPr/showingPlcHdr]"
    for element in part.xpath(hidden):
        element.clear()
    # A fallback repeats a text box for older programs, and `rt` is a reading aid above a word.
    etree.strip_elements(part, "del", "moveFrom", "Fallback", "pPr", "rt")
    for element in part.iter(etree.Element):
        element.tail = None
        if element.tag != "t":
            element.text = _DOCX_CHARACTERS.get(element.tag)
    set_aside(part.iter("txbxContent"), part)
    return paragraphs_of(part, _DOCX)


def read_odt(path: Path, _options: ParseOptions, _language: str) -> Iterator[Document]:
    package = Package(path)
    bodies = [body for part in package.parts(r"content\.xml") for body in part.iterfind("body/text")]
    if not bodies:
        raise FileError(path, "not a readable OpenDocument text; open it and save it as .odt")
    body = bodies[0]
    unread = ("tracked-changes", "annotation", "note-citation", "ruby-text", "binary-data", "title", "desc")
    etree.strip_elements(body, *unread, with_tail=False)
    for space in body.iter("s", "tab", "line-break"):
        space.text = " "
    set_aside(body.iter("note-body", "text-box"), body)
    yield described(paragraphs_of(body, _ODT), package.parts(r"meta\.xml"))


def read_rtf(path: Path, _options: ParseOptions, _language: str) -> Iterator[Document]:
    from striprtf.striprtf import rtf_to_text

    data = read_bytes(path).removeprefix(b"\xef\xbb\xbf").lstrip()
    if not data.startswith(b"{\\rtf"):
        raise FileError(path, "not RTF; open it and save it as .docx")
    source = _RTF_DELETION.sub("", _escaped(data))
    notes = "".join(rf"\par {{{note['content']}}}" for note in _RTF_FOOTNOTE.finditer(source))
    body = _RTF_FOOTNOTE.sub("", source).rstrip("\0\r\n ").removesuffix("}")
    try:
        text = rtf_to_text(f"{body}{notes}}}", errors="replace")  # type: ignore[no-untyped-call]
    except (LookupError, ValueError):
        raise FileError(path, "not readable RTF; open it and save it as .docx") from None
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # RTF writes pairs of surrogates
    rows = (join_cells(map(str.strip, line.split("|"))) for line in text.splitlines())
    yield Document(paragraphs=list(with_labels(filter(None, rows))))


def _escaped(data: bytes) -> str:
    """Raw bytes are in the file's code page, as escaped ones are."""
    return str(regex.sub(r"[\x80-\xff]", lambda byte: rf"\'{ord(byte[0]):02x}", data.decode("latin-1")))
