"""Files that are zip archives of XML parts: those of Office and OpenDocument, and EPUB."""

import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from re import fullmatch
from typing import Any

from ingest.readers.documents import Document
from termspace.base.files import FileError, parse_xml, read_office_file, text_of

DAMAGED = "damaged or password-protected; open it and save it again"

_PROPERTIES = {
    "title": "title",
    "creator": "author",
    "initial-creator": "author",
    "subject": "subject",
    "keywords": "keywords",
    "keyword": "keywords",
    "created": "created",
    "creation-date": "created",
}


class Package:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.data = read_office_file(path)
        self._archive = zipfile.ZipFile(self.data)

    def read(self, name: str) -> bytes:
        try:
            return self._archive.read(name)
        except (KeyError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
            raise FileError(self._path, DAMAGED) from None

    def parse(self, data: bytes) -> Any:
        try:
            return parse_xml(data, self._path)
        except FileError:
            raise FileError(self._path, DAMAGED) from None

    def parts(self, pattern: str) -> list[Any]:
        """The XML of each part whose name matches."""
        return [self.parse(self.read(name)) for name in sorted(self._archive.namelist()) if fullmatch(pattern, name)]


def described(paragraphs: list[str], properties: Sequence[Any]) -> Document:
    """A document with the title and the metadata that these parts give. Of two titles, the first is the main one."""
    elements = [element for part in properties for element in part.iter(*_PROPERTIES)]
    metadata = {_PROPERTIES[element.tag]: text_of(element) for element in reversed(elements)}
    metadata["created"] = metadata.get("created", "").partition("T")[0]
    return Document(title=metadata.pop("title", ""), metadata=metadata, paragraphs=paragraphs)
