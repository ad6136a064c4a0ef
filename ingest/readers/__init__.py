"""Readers of corpus files. `formats.py` lists them."""

from collections.abc import Iterator
from pathlib import Path

from ingest.readers.documents import Document
from ingest.readers.formats import reader_of
from ingest.readers.settings import CorpusSettings, NamedFiles, ReadOptions
from termspace.base.files import FileError

__all__ = ["CorpusSettings", "NamedFiles", "ReadOptions", "read_documents"]


def read_documents(path: Path, options: ReadOptions, language: str) -> Iterator[Document | FileError]:
    """Raises where the file cannot be read any further, and yields the error of a single bad record."""
    yield from reader_of(path, options.format).read(path, options, language)
