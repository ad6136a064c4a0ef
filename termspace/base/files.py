"""Open users' files, compressed or not, within limits and with errors that name the file."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from lxml import etree

from termspace.errors import InvalidInputError

MAX_WHOLE_FILE = 2**29
"""Bytes, for formats that cannot be streamed."""
MAX_LINE = 2**26
"""Characters, which is also the size of one document in JSON Lines."""
_ALWAYS_ALLOWED = 2**28
_MAX_COMPRESSION = 200
_SUSPECT_COMPRESSION = 50
_COMPRESSED: dict[str, Callable[[Any], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_CONTROLS = bytes(byte for byte in range(32) if byte not in b"\t\n\r")
_CONTROLS_AS_BLANKS = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))
_FORBIDDEN_REFERENCE = re.compile(
    rb"&#(?i:x0*(?:[0-8bcef]|1[0-9a-f]|d[89a-f][0-9a-f]{2}|fff[ef])|0*(?:[0-8]|1[124-9]|2[0-9]|3[01]|6553[45]));"
)
CLUTTER = r"^(?:\.[_~#]|\.(?![A-Z]{2,}\b|\d|.* )|~\$|__MACOSX$|[Tt]humbs\.db$|[Dd]esktop\.ini$)"
"""The names of what systems and programs leave in a folder, unlike `.NET guide.txt`. The page uses this pattern too."""


class FileError(InvalidInputError):
    """`cause` is for the file's owner, and `setting` is advice for whoever has a configuration file."""

    def __init__(self, path: Path, cause: str, place: str = "", setting: str = "") -> None:
        super().__init__(path, cause, place, setting)
        self.path, self.cause, self.place, self.setting = path, cause, place, setting

    @property
    def problem(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause

    def __str__(self) -> str:
        said = f"{self.path}{', ' if self.place else ': '}{self.problem}"
        return f"{said}, or {self.setting}" if self.setting else said


class OversizedError(FileError):
    """A file is refused whole, whatever was read of it."""


def extension(path: Path) -> str:
    """In lower case and under any compression: `.jsonl` for `corpus.JSONL.xz`."""
    return _unpacked_name(path).suffix.lower()


def stem(path: Path) -> str:
    """`report.v2` for `report.v2.txt.gz`."""
    return _unpacked_name(path).stem


def is_clutter(name: str) -> bool:
    return bool(re.match(CLUTTER, name))


def _unpacked_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as file:
            yield io.BufferedReader(_Unpacking(path, file)) if path.suffix.lower() in _COMPRESSED else file
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or wrongly named"
        raise FileError(path, f"cannot be read: {cause}") from None


class _Unpacking(io.RawIOBase):
    """A compressed file. Once it unpacks far better than text does, it is measured before any more is given out."""

    def __init__(self, path: Path, packed: IO[bytes]) -> None:
        self._path = path
        self._packed = packed
        self._unpack = _COMPRESSED[path.suffix.lower()]
        self._stream = self._unpack(packed)
        self._given = 0
        self._measured = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size: int = self._stream.readinto1(buffer)
        self._given += size
        if not self._measured and self._given > self._packed.tell() * _SUSPECT_COMPRESSION:
            self._measure()
            self._measured = True
        return size

    def _measure(self) -> None:
        left = max(_ALWAYS_ALLOWED, self._path.stat().st_size * _MAX_COMPRESSION)
        with self._unpack(self._path) as stream:
            while block := stream.read(2**20):
                left -= len(block)
                if left < 0:
                    cause = f"unpacks to over {_MAX_COMPRESSION} times its size; unpack it if that is right"
                    raise OversizedError(self._path, cause)


def read_lines(path: Path, encoding: str = "utf-8-sig") -> Iterator[tuple[int, str]]:
    """Numbered lines, streamed. A line over MAX_LINE comes in parts, which share its number."""
    with opened(path) as file:
        text = io.TextIOWrapper(file, encoding, "surrogatepass")
        number = 1
        try:
            while line := text.readline(MAX_LINE):
                yield number, line
                number += line.endswith("\n")
        except UnicodeError:
            raise _wrong_encoding(path, encoding) from None


def _wrong_encoding(path: Path, encoding: str) -> FileError:
    name = encoding.removesuffix("-sig").upper()
    return FileError(path, f"its encoding is not {name}; save it as UTF-8", setting="set 'encoding'")


def read_bytes(path: Path) -> bytes:
    with opened(path) as file:
        data = file.read(MAX_WHOLE_FILE + 1)
    _check_size(path, len(data))
    return data


def read_text(path: Path, encoding: str) -> str:
    try:
        return read_bytes(path).decode(encoding, "surrogatepass")
    except UnicodeError:
        raise _wrong_encoding(path, encoding) from None


def read_office_file(path: Path) -> io.BytesIO:
    data = io.BytesIO(read_bytes(path))
    try:
        _check_size(path, sum(member.file_size for member in zipfile.ZipFile(data).infolist()))
    except zipfile.BadZipFile:
        raise FileError(path, "damaged or password-protected; open it and save it again") from None
    return data


def read_xml(path: Path) -> Any:
    return parse_xml(read_bytes(path), path)


def parse_xml(data: bytes, path: Path) -> Any:
    """The root element, with namespaces left out of the tags. Outside entities are never loaded."""
    try:
        root = _parsed(data)
    except etree.XMLSyntaxError as error:
        cause = "damaged, as it is not well-formed XML; export it again from the tool that made it"
        raise FileError(path, cause, f"line {error.lineno}", f"mend it: {error.msg}") from None
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    return root


def _parsed(data: bytes) -> Any:
    parser = partial(etree.XMLParser, resolve_entities="internal", remove_comments=True, remove_pis=True)
    with suppress(etree.XMLSyntaxError):
        return etree.fromstring(data, parser())
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data, parser = data.decode("utf-16", "replace").encode(), partial(parser, encoding="utf-8")
    return etree.fromstring(without_controls(data), parser())


def without_controls(xml: bytes) -> bytes:
    """Translation tools write control characters, which XML forbids. Each is read as a blank."""
    return _FORBIDDEN_REFERENCE.sub(b" ", xml.translate(_CONTROLS_AS_BLANKS))


def text_of(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())


def _check_size(path: Path, size: int) -> None:
    if size > MAX_WHOLE_FILE:
        raise OversizedError(path, f"larger than {MAX_WHOLE_FILE >> 20} MB once unpacked; split it")
