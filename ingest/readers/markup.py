"""The XML formats of corpora: TEI and XCES."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

from lxml import etree

from ingest.readers.documents import Document
from ingest.readers.hyphens import mend_broken_words
from ingest.readers.options import ParseOptions
from ingest.readers.trees import Markup, paragraphs_of
from termspace.base.files import FileError, read_xml, text_of
from termspace.language.codes import code_of, name_of

_TEI_BLOCKS = "p head lg ab item u div speaker stage entry byline dateline salute signed trailer titlePart figDesc bibl"
_TEI = Markup(blocks=_TEI_BLOCKS.split(), row="row")
_TEI_PROPERTIES = {
    "author": "teiHeader//titleStmt/author",
    "date": "(teiHeader//creation//date | teiHeader//sourceDesc//date | teiHeader//publicationStmt/date)[last()]",
    "publisher": "teiHeader//publicationStmt/publisher",
}
_XCES_PROPERTIES = {
    "author": ".//sourceDesc//author",
    "date": ".//sourceDesc//pubDate",
    "url": ".//sourceDesc//eAddress",
    "domain": ".//textClass/domain",
}
_NO_BREAK = "\U0010fffd"  # a private character, to mark the place in the text
_WORD_BREAK = re.compile(rf"([-‐¬\xad]?) ?{_NO_BREAK}[ {_NO_BREAK}]*")


def read_tei(path: Path, _options: ParseOptions, language: str) -> Iterator[Document]:
    works = list(read_xml(path).iter("TEI", "TEI.2"))
    if not works:
        raise FileError(path, "not TEI, as it has no <TEI> element")
    for number, work in enumerate(works, 1):
        title = next(map(text_of, work.iterfind("teiHeader//title")), "")
        metadata = _properties(work, _TEI_PROPERTIES)
        _keep_one_reading(work)
        _space_tokens(work)
        _mark_breaks(work)
        texts = [_WORD_BREAK.sub(lambda gap: "-\n" if gap[1] else "", text) for text in paragraphs_of(work, _TEI)]
        id_ = str(number) if len(works) > 1 else ""
        yield Document(id=id_, title=title, metadata=metadata, paragraphs=mend_broken_words(texts, language))


def _properties(root: Any, places: Mapping[str, str]) -> dict[str, str]:
    return {
        key: found.get("when") or text_of(found) for key, place in places.items() for found in root.xpath(place)[:1]
    }


def _keep_one_reading(work: Any) -> None:
    for apparatus in list(work.iter("app")):
        readings = apparatus.xpath("lem | rdgGrp/lem") or apparatus.xpath("rdg | rdgGrp/rdg")
        apparatus[:] = readings[:1]
    for rejected in work.xpath(".//choice/*[self::sic or self::orig or self::expan]"):
        rejected.clear(keep_tail=True)
    unread = ("teiHeader", "facsimile", "standOff", "note", "fw", "del", "gap", "index")
    etree.strip_elements(work, *unread, with_tail=False)


def _space_tokens(work: Any) -> None:
    """A tokenised text may leave out the spaces between its words."""
    for before, token in pairwise(work.xpath(".//*[self::w or self::pc][not(ancestor::w)]")):
        joined = before.get("join") in ("right", "both") or token.get("join") in ("left", "both")
        opening = text_of(before).endswith(("(", "[", "“", "‘", "'", "’", "-"))
        closing = not re.match(r"[\w(\[“‘«]", text_of(token)) or text_of(token) == "n't"
        if not (joined or opening or closing):
            token.text = " " + (token.text or "")


def _mark_breaks(work: Any) -> None:
    for gap in work.iter("lb", "pb", "cb"):
        gap.text = _NO_BREAK if gap.get("break") == "no" else " "
    for part in work.iter("l", "s", "form", "sense", "def", "gramGrp"):
        part.tail = " " + (part.tail or "")
    for label in work.xpath(".//list/label[following-sibling::*[1][self::item]]"):
        row = work.makeelement("row")
        item = label.getnext()
        label.addprevious(row)
        row.extend([label, item])


def read_xces(path: Path, _options: ParseOptions, language: str) -> Iterator[Document]:
    root = read_xml(path)
    languages = {code_of(code) for code in root.xpath(".//language/@iso639")}
    if languages and code_of(language) not in languages:
        raise FileError(path, f"it is in {name_of(min(languages))}, not in {name_of(language)}")
    # The crawler marks boilerplate, and paragraphs in another language.
    paragraphs = root.xpath("text//p[not(@crawlinfo='boilerplate' or @crawlinfo='ooi-lang')]")
    title = next(filter(None, map(text_of, root.xpath(".//sourceDesc//title | .//titleStmt/title"))), "")
    yield Document(title=title, metadata=_properties(root, _XCES_PROPERTIES), paragraphs=list(map(text_of, paragraphs)))
