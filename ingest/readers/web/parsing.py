"""Parse HTML as a browser does, and reduce it to the blocks and lines of text that a browser shows."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from lxml import etree
from selectolax.lexbor import LexborHTMLParser, LexborNode

from ingest.readers.paragraphs import unwrap

LINE = "line"
"""The only element that holds text. `linked` and `unlinked` count its letters in links and outside them."""
PAGE_LINKS = "page links"
"""The role of a line with a link to the next page, or to this page in another language."""
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_BLOCK_NAMES = """
    address article aside blockquote caption center dd details dialog dir div dl dt fieldset figcaption figure footer
    form header hgroup hr legend li main menu nav ol p pre section summary table td text th tr ul
"""
_BLOCKS = {*_BLOCK_NAMES.split(), *HEADINGS}
_PAGE_LINKS = ("next", "prev", "previous", "up", "alternate")
_DEEPEST = 100
"""Blocks that lie deeper, as unclosed tags leave them, still divide the text but no longer nest."""

_NEVER_TEXT = """
    script, style, title, desc, iframe, noembed, noframes, audio, video, canvas, select, textarea, datalist, del, rt,
    rp, annotation, annotation-xml, .mw-editsection, sup.noprint, .sr-only, .visually-hidden, .screen-reader-text
"""
_HIDDEN = """
    :is([hidden], [style*="display:none" i], [style*="display: none" i], noscript, dialog:not([open])):not(
    [hidden="until-found"], [role="tabpanel"], [role="region"])
"""
"""A closed tab or fold is not hidden: it opens at a click."""
_NOTE_MARKS = 'sup:has(> a[href^="#"]), a[href^="#"]:has(> sup), a[role="doc-noteref"], a[epub\\:type="noteref"]'
_LONGEST_NOTE_MARK = 12
_ANCHOR_MARKS = ("¶", "#", "§", "↩", "↩︎", "🔗")

_XHTML = re.compile(r"<\?xml|w3\.org/1999/xhtml")
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-z][a-z0-9]*+)((?:\s[^<>]*)?)/>")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class WebPage(NamedTuple):
    title: str
    properties: Mapping[str, str]
    body: Any


def parse_page(markup: str) -> WebPage:
    if _XHTML.search(markup, 0, 2000):
        markup = _SELF_CLOSED.sub(r"<\1\2></\1>", markup)  # as HTML, `<title/>` would take in all that follows
    page = LexborHTMLParser(markup, scripting=True)
    body = _blocks(page.body, [*_never_text(page), *page.css(_HIDDEN)])
    if body.find(f".//{LINE}") is None:  # the page waits for a script to show it
        page = LexborHTMLParser(markup)
        body = _blocks(page.body, _never_text(page))
    title = page.css_first("head title")
    named = (meta.attributes for meta in page.css("meta[name][content]"))
    properties = {(meta["name"] or "").lower(): meta["content"] or "" for meta in named}
    return WebPage(title.text() if title else "", properties, body)


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def _never_text(page: LexborHTMLParser) -> Iterator[LexborNode]:
    yield from page.css(_NEVER_TEXT)
    yield from (mark for mark in page.css(_NOTE_MARKS) if len(mark.text(strip=True)) <= _LONGEST_NOTE_MARK)
    yield from (link for link in page.css('a[href*="#"]') if link.text(strip=True) in _ANCHOR_MARKS)


def _blocks(body: LexborNode | None, unread: Iterable[LexborNode]) -> Any:
    """It walks without recursion, as unclosed tags nest without end."""
    builder = _BlockBuilder()
    passed_over = {node.mem_id for node in unread}
    waiting: list[LexborNode | str] = [*reversed(list(body.iter(include_text=True)))] if body else []
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            builder.close(node)
        elif node.is_text_node:
            builder.add_text(node.text_content or "")
        elif node.is_element_node and node.mem_id not in passed_over:
            waiting.append(builder.open(node.tag or "", node.attributes))
            waiting += reversed(list(node.iter(include_text=True)))
    return builder.finish()


class _BlockBuilder:
    def __init__(self) -> None:
        self._body = etree.Element("body")
        self._open_blocks = [self._body]
        self._open_links = 0
        self._open_pres = 0
        self._texts: list[str] = []
        self._linked = 0
        self._leads_away = False
        self._after_break = False

    def open(self, tag: str, attributes: Mapping[str, str | None]) -> str:
        """Returns what `close` is to be called with."""
        if tag == "br":
            self._after_break = True
        elif tag == "button" or (tag == "a" and "href" in attributes):
            self._open_links += 1
            self._leads_away |= "hreflang" in attributes or attributes.get("rel") in _PAGE_LINKS
            return "link"
        elif tag in _BLOCKS or attributes.get("role") in ("main", "navigation"):
            self._end_line()
            self._open_pres += tag == "pre"
            self._open_blocks.append(self._new_block(tag if tag in _BLOCKS else "div", attributes))
            return "pre" if tag == "pre" else "block"
        return "inline"

    def close(self, kind: str) -> None:
        if kind == "link":
            self._open_links -= 1
        elif kind != "inline":
            self._end_line()
            self._open_pres -= kind == "pre"
            self._open_blocks.pop()

    def add_text(self, text: str) -> None:
        if self._after_break and text.strip():
            self._after_break = False
            if text.lstrip()[0].islower():  # the break is within a sentence
                self._texts.append("\n")
            else:
                self._end_line()
        self._texts.append(text)
        if self._open_links:
            self._linked += _letters(text)

    def finish(self) -> Any:
        self._end_line()
        return self._body

    def _new_block(self, tag: str, attributes: Mapping[str, str | None]) -> Any:
        parent = self._open_blocks[-1]
        if len(self._open_blocks) > _DEEPEST:
            return parent
        names = {key: _NOT_IN_XML.sub("", attributes.get(key) or "").lower() for key in ("id", "class", "role")}
        return etree.SubElement(parent, tag, names)

    def _end_line(self) -> None:
        text = _NOT_IN_XML.sub(" ", "".join(self._texts)).strip()
        for line in filter(None, unwrap(text.splitlines()) if self._open_pres else [text]):
            linked = self._linked * len(line) // len(text)
            role = PAGE_LINKS if self._leads_away else ""
            attributes = {"linked": str(linked), "unlinked": str(max(0, _letters(line) - linked)), "role": role}
            etree.SubElement(self._open_blocks[-1], LINE, attributes).text = line
        self._texts, self._linked = [], 0
        self._leads_away = self._after_break = False
