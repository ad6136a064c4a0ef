"""Read each file once into cached pieces of clean documents."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from ingest.compute.cache import Cache, Slot
from ingest.compute.fingerprints import digest, file_digest
from ingest.compute.workers import Workers
from ingest.readers import CorpusSettings, read_documents, unknown_format
from ingest.readers.cleaning import Cleaner, storable
from ingest.readers.documents import PIECE_CHARACTERS, Document
from ingest.readers.finding import CorpusFile, find_files
from termspace.base.arrays import Ids, Mask
from termspace.base.files import OversizedError
from termspace.errors import InvalidInputError
from termspace.store.builds.summary import FileReport

_PROBLEMS_NAMED = 20
_AS_SPACES = bytes.maketrans(b"\t\n\v\f\r", b"     ")


@dataclass(frozen=True, kw_only=True)
class Piece:
    """Consecutive documents of one file. Each document's `id` is its full source."""

    documents: Slot[list[Document]]
    paragraph_hashes: Slot[Ids]
    paragraphs: int
    characters: int
    verbatim: bool
    opens: Mask
    """Which of its documents begin in it, rather than go on from the last one."""


@dataclass
class Reading:
    pieces: list[Piece] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)
    files: list[FileReport] = field(default_factory=list)

    def add(self, other: "Reading") -> None:
        self.pieces += other.pieces
        self.skipped += other.skipped
        self.problems += other.problems
        self.files += other.files

    def note(self, problem: str, kind: str = "unreadable files") -> None:
        self.skipped[kind] += 1
        if kind == "unreadable files" or self.skipped[kind] <= _PROBLEMS_NAMED:
            self.problems.append(storable(problem))


def read_corpus(settings: CorpusSettings, language: str, cache: Cache, workers: Workers) -> Reading:
    whole = Reading()
    jobs = {}
    for file in find_files(settings):
        try:
            content = _content(file)
        except InvalidInputError as error:
            whole.add(_refusal(file, error))
            continue
        how = (file.options.model_dump(), settings.min_words, language)
        slot = cache.slot(__name__, "file", content, file.name, file.folder, file.uploaded, how)
        jobs[slot] = partial(_read_file, file, settings.min_words, language, cache)
        if slot.filled and not _intact(slot.load()):
            slot.path.unlink()
    workers.fill(jobs, "Reading files")
    for slot in jobs:
        reading = slot.load()
        whole.add(reading)
        if not reading.pieces:
            slot.path.unlink(missing_ok=True)  # the cause may lie outside the file
    if settings.strict and whole.problems:
        raise InvalidInputError(f"{whole.problems[0]} (strict = true stops at unreadable input)")
    return whole


def paragraph_texts(document: Document) -> Sequence[str]:
    return document.paragraphs or [" ".join(s.text for s in paragraph) for paragraph in document.tagged]


def _content(file: CorpusFile) -> str:
    if not file.known:
        raise InvalidInputError(f"{file.path}: {unknown_format(file.path)}")
    try:
        return file_digest(file.path)
    except OSError as error:
        raise InvalidInputError(f"{file.path}: cannot be read: {error.strerror}") from None


def _intact(reading: Reading) -> bool:
    return all(piece.documents.filled and piece.paragraph_hashes.filled for piece in reading.pieces)


def _refusal(file: CorpusFile, error: InvalidInputError) -> Reading:
    problem = file.explain(error)
    reading = Reading(files=[FileReport(name=storable(file.name), problem=storable(file.cause(problem)))])
    reading.note(problem)
    return reading


def _read_file(file: CorpusFile, min_words: int, language: str, cache: Cache) -> Reading:
    report = FileReport(name=storable(file.name))
    reading = Reading(files=[report])
    batch: list[Document] = []
    size = 0
    try:
        for document, words in _good_documents(file, min_words, language, reading):
            report.documents += not document.continues
            report.words += words
            batch.append(document)
            size += sum(map(len, paragraph_texts(document)))
            if size >= PIECE_CHARACTERS:
                reading.pieces.append(_save_piece(batch, size, cache))
                batch, size = [], 0
    except OversizedError as error:
        for piece in reading.pieces:
            piece.documents.path.unlink(missing_ok=True)
            piece.paragraph_hashes.path.unlink(missing_ok=True)
        return _refusal(file, error)
    except InvalidInputError as error:
        reading.note(file.explain(error))
    if batch:
        reading.pieces.append(_save_piece(batch, size, cache))
    if reading.problems:
        report.problem = file.cause(reading.problems[0])
    return reading


def _good_documents(
    file: CorpusFile, min_words: int, language: str, reading: Reading
) -> Iterator[tuple[Document, int]]:
    cleaner = Cleaner(file, reading.skipped)
    for record in read_documents(file.path, file.options, language):
        if isinstance(record, InvalidInputError):
            reading.note(file.explain(record), "unreadable records")
            continue
        document, words = cleaner.clean(record)
        if document.continues or words >= min_words:
            yield document, words
        else:
            reading.skipped["documents under min_words" if words else "empty documents"] += 1


def _save_piece(documents: list[Document], characters: int, cache: Cache) -> Piece:
    key = digest(repr(documents).encode())
    hashes = [0 if d.verbatim else _hash(text) for d in documents for text in paragraph_texts(d)]
    piece = Piece(
        documents=cache.slot(__name__, "documents", key),
        paragraph_hashes=cache.slot(__name__, "paragraphs", key),
        paragraphs=len(hashes),
        characters=characters,
        verbatim=documents[0].verbatim,
        opens=np.array([not document.continues for document in documents]),
    )
    piece.documents.save(documents)
    piece.paragraph_hashes.save(np.array(hashes, dtype=np.uint64))
    return piece


def _hash(paragraph: str) -> int:
    """Blind to letter case and spacing."""
    text = unicodedata.normalize("NFC", paragraph).lower().encode().translate(_AS_SPACES).strip()
    if b"  " in text:  # seldom, and splitting is slow
        text = b" ".join(text.split())
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest())
