"""Open users' files, compressed or not, within limits and with errors that name the file."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import smart_open
from bs4 import UnicodeDammit
from langcodes import standardize_tag, tag_is_valid
from lxml import etree

from termspace.errors import InvalidInputError

MAX_WHOLE_FILE = 2**29
"""Bytes, for formats that cannot be streamed."""
MAX_LINE = 2**26
"""Characters, which is also the size of one document in JSON Lines."""
_ALWAYS_ALLOWED, _MAX_COMPRESSION = 2**28, 200
_COMPRESSED = (".gz", ".bz2", ".xz")


def extension(path: Path) -> str:
    """In lower case and under any compression: `.jsonl` for `corpus.JSONL.xz`."""
    return (path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path).suffix.lower()


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    compression = path.suffix.lower() if path.suffix.lower() in _COMPRESSED else "disable"
    try:
        with smart_open.open(str(path.absolute()), "rb", compression=compression) as file:
            yield file
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or wrongly named ({error})"
        raise InvalidInputError(f"{path}: cannot be read: {cause}") from None


def read_lines(path: Path, encoding: str = "utf-8-sig") -> Iterator[tuple[int, str]]:
    """Numbered lines, streamed. A line over MAX_LINE comes in parts, which share its number."""
    with opened(path) as file:
        left = max(_ALWAYS_ALLOWED, path.stat().st_size * _MAX_COMPRESSION)
        text, number = io.TextIOWrapper(file, encoding, "surrogatepass"), 1
        try:
            while line := text.readline(MAX_LINE):
                if (left := left - len(line)) < 0:
                    raise InvalidInputError(f"{path}: unpacks to over {_MAX_COMPRESSION} times its size")
                yield number, line
                number += line.endswith("\n")
        except UnicodeError:
            name = encoding.removesuffix("-sig").upper()
            raise InvalidInputError(
                f"{path}: its encoding is not {name}; save it as {name}, or set 'encoding' for a corpus"
            ) from None


def read_bytes(path: Path) -> bytes:
    with opened(path) as file:
        data = file.read(MAX_WHOLE_FILE + 1)
    _check_size(path, len(data))
    return data


def read_text(path: Path) -> str:
    """A small file in any encoding that a spreadsheet saves."""
    return UnicodeDammit(read_bytes(path), user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_office_file(path: Path) -> io.BytesIO:
    data = io.BytesIO(read_bytes(path))
    try:
        _check_size(path, sum(member.file_size for member in zipfile.ZipFile(data).infolist()))
    except zipfile.BadZipFile:
        raise InvalidInputError(f"{path}: damaged or password-protected; open it and save it again") from None
    return data


def read_xml(path: Path) -> Any:
    """The root element, with namespaces left out of the tags. Outside entities are never loaded."""
    parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(read_bytes(path), parser)
    except etree.XMLSyntaxError as error:
        raise InvalidInputError(f"{path}: not well-formed XML: {error.msg}") from None
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    return root


def text_of(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())


def language_of(element: Any) -> str:
    return language_code(element.get("{http://www.w3.org/XML/1998/namespace}lang") or element.get("lang", ""))


def language_code(tag: str) -> str:
    """`en` for `EN-GB` and for `eng`."""
    return standardize_tag(tag).partition("-")[0] if tag_is_valid(tag) else tag.lower()


def _check_size(path: Path, size: int) -> None:
    if size > MAX_WHOLE_FILE:
        raise InvalidInputError(f"{path}: larger than {MAX_WHOLE_FILE >> 20} MB once unpacked; split it")
