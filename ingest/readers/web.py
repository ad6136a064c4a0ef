"""Web pages."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ingest.readers.documents import Document
from ingest.readers.options import ReadOptions
from ingest.readers.paragraphs import with_labels
from ingest.readers.trees import Markup, join_cells, paragraphs_of
from termspace.base.files import read_bytes
from termspace.errors import InvalidInputError

_BLOCKS = "p div li dt dd h1 h2 h3 h4 h5 h6 br pre blockquote caption section article"
_HTML = Markup(blocks=_BLOCKS.split(), row="tr")
_LONGEST_CELL = 2000
_NOTE_AND_EDIT_LINKS = (
    "//sup[a[starts-with(@href, '#')]] | //a[starts-with(@href, '#')][sup]"
    " | //span[@class='mw-editsection'] | //sup[contains(@class, 'noprint')]"
)
_PROPERTIES = {"author": "author", "dc.creator": "author", "date": "date", "dc.date": "date", "keywords": "keywords"}


def read_html(path: Path, options: ReadOptions, _language: str) -> Iterator[Document]:
    import trafilatura
    from bs4 import UnicodeDammit
    from lxml import etree, html

    data = read_bytes(path) or b" "
    markup = UnicodeDammit(data, user_encodings=["utf-8", options.encoding], is_html=True).unicode_markup or ""
    try:
        page = html.document_fromstring(markup.encode(), html.HTMLParser(encoding="utf-8", remove_comments=True))
    except etree.ParserError:
        return
    title = page.findtext(".//title", "")
    named = ((meta.get("name", "").lower(), meta.get("content", "")) for meta in page.iter("meta"))
    metadata = {_PROPERTIES[name]: content for name, content in named if name in _PROPERTIES}
    etree.strip_elements(page, "script", "style", with_tail=False)
    for link in page.xpath(_NOTE_AND_EDIT_LINKS):
        link.drop_tree()
    _rows_as_paragraphs(page)
    text = trafilatura.extract(page, include_comments=False)
    if not text:
        raise InvalidInputError(f"{path}: no main text found in this page; save its text as .txt")
    lines = (line.strip().removeprefix("- ") for line in text.splitlines())
    yield Document(title=title, metadata=metadata, paragraphs=list(with_labels(filter(None, lines))))


def _rows_as_paragraphs(page: Any) -> None:
    """Laws and glossaries are laid out in tables and definition lists, which would be dropped or taken apart."""
    for row in page.xpath("//tr"):
        text = row.text_content()
        linked = sum(len(link.text_content()) for link in row.iter("a"))
        if len(text) <= _LONGEST_CELL and linked <= len(text.strip()) / 2:  # else it may be a menu
            _replace_content(row, paragraphs_of(row, _HTML))
    for term in page.xpath("//dt[following-sibling::*[1][self::dd]]"):
        meaning = term.getnext()
        cells = [" ".join(paragraphs_of(cell, _HTML)) for cell in (term, meaning)]
        _replace_content(meaning, [join_cells(cells)])
        term.getparent().tag = "div"
        term.drop_tree()
    for element in page.xpath("//table | //thead | //tbody | //tfoot | //tr | //td | //th"):
        element.tag = "div"


def _replace_content(element: Any, paragraphs: list[str]) -> None:
    element.clear(keep_tail=True)
    element.tag = "div"
    for text in paragraphs:
        paragraph = element.makeelement("p")
        paragraph.text = "".join(filter(str.isprintable, text))
        element.append(paragraph)
