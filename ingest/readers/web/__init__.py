"""Web pages: what a browser shows of them, less their menus."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import webencodings

from ingest.readers.documents import Document
from ingest.readers.options import ParseOptions
from ingest.readers.trees import Markup, paragraphs_of
from ingest.readers.web.furniture import remove_furniture, remove_navigation
from ingest.readers.web.parsing import HEADINGS, LINE, parse_page
from termspace.base.decoding import encoding_of
from termspace.base.files import FileError, read_bytes

_HTML = Markup(blocks=(LINE,), row="tr")
_DECLARED = re.compile(rb"""(?i)<(?:meta\b[^<>]*?charset|\?xml[^<>]*?encoding)\s*=\s*["']?([\w:.-]+)""")
_PROPERTIES = {"author": "author", "dc.creator": "author", "date": "date", "dc.date": "date", "keywords": "keywords"}


def read_html(path: Path, options: ParseOptions, language: str) -> Iterator[Document]:
    page = parse_page(_markup(path, options, language))
    remove_furniture(page.body)
    paragraphs = _paragraphs(page.body)
    if not paragraphs:
        raise FileError(path, "the page holds no text; open it in a browser, and save it from there")
    metadata = {_PROPERTIES[name]: content for name, content in page.properties.items() if name in _PROPERTIES}
    yield Document(title=page.title, metadata=metadata, paragraphs=paragraphs)


def chapter_paragraphs(markup: str) -> list[str]:
    """Of HTML that has no website around it, such as a chapter of a book."""
    body = parse_page(markup).body
    remove_navigation(body)
    return _paragraphs(body)


def _markup(path: Path, options: ParseOptions, language: str) -> str:
    """A page's label means what it does to a browser: `iso-8859-1` is windows-1252."""
    data = read_bytes(path)
    label = _DECLARED.search(data)
    declared = webencodings.lookup(label[1].decode()) if label else None
    if options.stated_encoding or declared is None or declared.name.startswith(("utf-", "x-", "replacement")):
        return options.text(path, language)
    return data.decode(encoding_of(path, [language], declared.codec_info.name), "replace")


def _paragraphs(body: Any) -> list[str]:
    for row in list(body.iter("tr")):
        if len(row) < 2 or next(row.iter("table", *HEADINGS), None) is not None:
            row.tag = "div"  # it lays out the page
    for term in body.xpath(".//dt[following-sibling::*[1][self::dd[not(.//dl or .//table)]]]"):
        row = body.makeelement("tr")
        meaning = term.getnext()
        term.addprevious(row)
        row.extend([term, meaning])
    return paragraphs_of(body, _HTML)
