"""Read a document to check. The corpus's readers run in a process of their own, and so stay out of the service."""

import json
import subprocess
import sys
import threading
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from termspace import pb
from termspace.base.deadline import seconds_left
from termspace.errors import DeadlineError, InvalidInputError

_MAX_CHARACTERS = 10_000_000
_LONGEST_SEGMENT = 500_000
_LONGEST_NAME = 60
_COMMAND = [sys.executable, "-P", "-m", "ingest.readers"]
_READERS = threading.BoundedSemaphore(2)


class ReadDocument(NamedTuple):
    segments: list[str]
    translations: list[str]
    """One for each segment, from a bilingual file that has any."""


def read_document(document: pb.CheckDocumentRequest.Document, language: str, to_language: str = "") -> ReadDocument:
    name = document.name[-200:] or "the pasted text"
    if document.name:
        read = _read_file(name, document.data, [language, to_language] if to_language else [language])
    elif document.data:
        raise InvalidInputError("give the file's name, whose ending tells its format")
    else:
        read = ReadDocument([line for line in document.text.splitlines() if line.strip()], [])
    if not read.segments:
        raise InvalidInputError(f"{name}: there is no text in '{language}' to check")
    if sum(map(len, read.segments + read.translations)) > _MAX_CHARACTERS:
        raise InvalidInputError(f"{name}: it has more than {_MAX_CHARACTERS:,} characters; check it in parts")
    if max(map(len, read.segments + read.translations)) > _LONGEST_SEGMENT:
        raise InvalidInputError(f"{name}: a paragraph has more than {_LONGEST_SEGMENT:,} characters; split it")
    return read


def _read_file(name: str, data: bytes, languages: list[str]) -> ReadDocument:
    if not _READERS.acquire(timeout=seconds_left()):
        raise DeadlineError(f"{name}: the deadline passed while other files were being read")
    try:
        answer = json.loads(_run_reader(name, data, languages))
    finally:
        _READERS.release()
    if "problem" in answer:
        raise InvalidInputError(f"{name}: {answer['problem']}")
    sources = [segment["source"] for segment in answer["segments"]]
    translations = [segment["target"] or "" for segment in answer["segments"]]
    return ReadDocument(sources, translations if any(translations) else [])


def _run_reader(name: str, data: bytes, languages: list[str]) -> bytes:
    ending = "".join(sign for sign in name[-_LONGEST_NAME:] if sign.isascii() and (sign.isalnum() or sign == "."))
    with TemporaryDirectory() as folder:
        path = Path(folder, f"document{ending}")
        path.write_bytes(data)
        try:
            return subprocess.check_output([*_COMMAND, path, *languages], timeout=seconds_left())
        except subprocess.TimeoutExpired:
            raise DeadlineError(f"{name}: it was not read in the time allowed") from None
        except subprocess.CalledProcessError:
            raise InvalidInputError(f"{name}: its reader failed on it; save it in another format") from None
