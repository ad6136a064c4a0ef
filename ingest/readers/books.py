"""EPUB: the chapters in the order in which they are read."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import webencodings

from ingest.readers.documents import Document
from ingest.readers.options import ParseOptions
from ingest.readers.packages import Package, described
from ingest.readers.web import chapter_paragraphs
from termspace.base.files import FileError


def read_epub(path: Path, _options: ParseOptions, _language: str) -> Iterator[Document]:
    package = Package(path)
    roots = [name for part in package.parts(r"META-INF/container\.xml") for name in part.xpath("//@full-path")]
    if not roots:
        raise FileError(path, "not a readable e-book; open it and save it as .epub")
    book = package.parse(package.read(roots[0]))
    chapters = list(_chapters(book, posixpath.dirname(roots[0])))
    locked = {unquote(name) for part in package.parts(r"META-INF/encryption\.xml") for name in part.xpath("//@URI")}
    if locked.intersection(chapters):
        raise FileError(path, "it is copy-protected; ask its publisher for a copy without DRM")
    pages = (webencodings.decode(package.read(name), "utf-8")[0] for name in chapters)
    yield described([text for page in pages for text in chapter_paragraphs(page)], book.findall("metadata"))


def _chapters(book: Any, folder: str) -> Iterator[str]:
    items = {item.get("id"): item for item in book.iterfind("manifest/item")}
    for id_ in dict.fromkeys(book.xpath("spine/itemref/@idref")):
        item = items.get(id_)
        if item is not None and "html" in item.get("media-type", "") and "nav" not in item.get("properties", ""):
            yield posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
