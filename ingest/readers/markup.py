"""Web pages and the XML formats of corpora."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from ingest.documents import Document
from ingest.readers.options import ReadOptions
from termspace.errors import InvalidInputError
from termspace.files import language_code, language_of, read_bytes, read_xml, text_of

_TEI_BLOCKS = ("p", "head", "lg", "l", "ab", "item", "u", "cell", "quote", "s")


def read_html(path: Path, _options: ReadOptions, _language: str) -> Iterator[Document]:
    import trafilatura

    page = trafilatura.load_html(read_bytes(path))
    title = " ".join(page.findtext(".//title", "").split()) if page is not None else ""
    text = trafilatura.extract(page, include_comments=False, include_tables=False)
    if not text:
        raise InvalidInputError(f"{path}: no main text found in this page; save its text as .txt")
    yield Document(title=title or path.stem, paragraphs=[line.removeprefix("- ") for line in text.splitlines()])


def read_tei(path: Path, _options: ReadOptions, _language: str) -> Iterator[Document]:
    works = list(read_xml(path).iter("TEI", "TEI.2"))
    if not works:
        raise InvalidInputError(f"{path}: not TEI, as it has no <TEI> element")
    for number, work in enumerate(works, 1):
        title = " ".join(work.findtext("teiHeader//title", "").split())
        for rejected in work.xpath(".//choice/*[self::sic or self::orig or self::expan]"):
            rejected.clear(keep_tail=True)
        etree.strip_elements(work, "teiHeader", "note", "fw", "del", with_tail=False)
        for gap in work.iter("lb", *_TEI_BLOCKS):
            gap.tail = (gap.tail or "").lstrip() if gap.get("break") == "no" else " " + (gap.tail or "")
        blocks = (b for b in work.iter(*_TEI_BLOCKS) if next(b.iterancestors(*_TEI_BLOCKS), None) is None)
        yield Document(id=str(number) if len(works) > 1 else "", title=title, paragraphs=list(map(text_of, blocks)))


def read_tmx(path: Path, _options: ReadOptions, language: str) -> Iterator[Document]:
    root = read_xml(path)
    etree.strip_elements(root, "bpt", "ept", "ph", "it", "ut", with_tail=False)  # formatting codes
    variants = list(root.iter("tuv"))
    segments = [text_of(seg) for tuv in variants if language_of(tuv) == language for seg in tuv.iter("seg")]
    if not segments:
        found = ", ".join(sorted(set(map(language_of, variants)))) or "none"
        raise InvalidInputError(f"{path}: no segment in '{language}'; its languages: {found}")
    yield Document(title=path.stem, paragraphs=segments)


def read_xces(path: Path, _options: ReadOptions, language: str) -> Iterator[Document]:
    root = read_xml(path)
    languages = {language_code(code) for code in root.xpath(".//language/@iso639")}
    if languages and language not in languages:
        raise InvalidInputError(f"{path}: it is in '{min(languages)}', not in '{language}'")
    # The crawler marks boilerplate, and paragraphs in another language.
    paragraphs = root.xpath("text//p[not(@crawlinfo='boilerplate' or @crawlinfo='ooi-lang')]")
    title = next(filter(None, map(text_of, root.xpath(".//sourceDesc//title | .//titleStmt/title"))), "")
    yield Document(title=title, paragraphs=list(map(text_of, paragraphs)))
