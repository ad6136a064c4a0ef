"""A text with its translations, as every bilingual format gives it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from ingest.readers.documents import Document
from ingest.readers.options import ParseOptions
from termspace.base.files import FileError
from termspace.language.codes import code_of, name_of


class TranslationUnit(NamedTuple):
    number: int
    texts: Sequence[tuple[str, str]]
    """Each with the code of its language before it."""

    def in_language(self, language: str) -> list[str]:
        code = code_of(language)
        return [text for its_code, text in self.texts if its_code == code and text]


class BilingualFile(NamedTuple):
    units: Sequence[TranslationUnit]
    metadata: Mapping[str, str] = {}


UnitReader: TypeAlias = Callable[[Path, ParseOptions, str], BilingualFile]


def language_of(element: Any) -> str:
    return code_of(element.get("{http://www.w3.org/XML/1998/namespace}lang") or element.get("lang", ""))


def unit_number(texts: Iterable[str]) -> int:
    """From its text in all its languages, so that it holds when the file is renamed, sorted or added to."""
    spaced = sorted(" ".join(text.split()) for text in texts)
    return int.from_bytes(blake2b("\n".join(spaced).encode(errors="replace"), digest_size=8).digest(), signed=True)


def units_of_pairs(pairs: Iterable[tuple[str, str]], source: str, target: str) -> list[TranslationUnit]:
    return [TranslationUnit(unit_number(pair), [(source, pair[0]), (target, pair[1])]) for pair in pairs]


def require_language(path: Path, units: Sequence[TranslationUnit], language: str) -> None:
    if any(unit.in_language(language) for unit in units):
        return
    found = sorted({name_of(code) for unit in units for code, text in unit.texts if code and text})
    others = f", only in {' and '.join(found)}" if found else ""
    raise FileError(path, f"it has no text in {name_of(language)}{others}")


def read_one_language(read: UnitReader, path: Path, options: ParseOptions, language: str) -> Iterator[Document]:
    units, metadata = read(path, options, language)
    require_language(path, units, language)
    segments = [(unit.number, text) for unit in units for text in unit.in_language(language)]
    numbers, paragraphs = zip(*segments, strict=True)
    yield Document(metadata=metadata, paragraphs=paragraphs, units=numbers)
