"""A file as a check reads it: every segment in its order, with its translation where the file is bilingual."""

from pathlib import Path
from typing import NamedTuple

from ingest.readers import read_documents
from ingest.readers.bilingual.units import require_language
from ingest.readers.cleaning import storable
from ingest.readers.documents import paragraph_texts
from ingest.readers.formats import reader_of
from ingest.readers.settings import ReadOptions
from termspace.base.files import FileError
from termspace.language.codes import code_of


class FileSegment(NamedTuple):
    source: str
    target: str | None = None
    """Empty where a bilingual file has no translation of it yet."""


def read_segments(path: Path, language: str, target_language: str = "") -> list[FileSegment]:
    options = ReadOptions()
    read_units = reader_of(path, None).read_units
    if read_units and target_language:
        units = read_units(path, options, language).units
        require_language(path, units, language)
        if not any(code == code_of(target_language) for unit in units for code, _ in unit.texts):
            require_language(path, units, target_language)
        sides = ((unit.in_language(language), unit.in_language(target_language)) for unit in units)
        return [
            FileSegment(storable(ours[0]), storable(theirs[-1] if theirs else "")) for ours, theirs in sides if ours
        ]
    segments = []
    for document in read_documents(path, options, language):
        if isinstance(document, FileError):
            raise document
        segments += [FileSegment(storable(text)) for text in paragraph_texts(document) if text.strip()]
    if not segments:
        raise FileError(path, "it holds no text")
    return segments
