"""Read each file once into cached pieces of clean documents."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ingest.compute.cache import Cache, Slot
from ingest.compute.fingerprints import digest, file_digest
from ingest.compute.workers import Workers
from ingest.readers import CorpusSettings, read_documents
from ingest.readers.cleaning import Cleaner, storable
from ingest.readers.documents import PIECE_CHARACTERS, Document, paragraph_texts
from ingest.readers.finding import CorpusFile, find_files
from ingest.readers.foreign import own_text
from ingest.readers.formats import unknown_format
from termspace.base.arrays import Ids, Mask
from termspace.base.files import FileError, OversizedError
from termspace.errors import InvalidInputError
from termspace.language.codes import code_of, name_of
from termspace.store.builds.summary import FileReport

_PROBLEMS_NAMED = 20
_FOREIGN_SHARE_NAMED = 0.15
"""Less is usual: quotations, references, and the terms that a statute gives in its other language."""
_WHOLLY_FOREIGN = 0.9
_TOO_SHORT = "documents under min_words"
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
    unreadable: list[str] = field(default_factory=list)
    """Each file or record that could not be read, with the cause."""
    other_languages: list[str] = field(default_factory=list)
    """Each file with much text in another language."""
    files: list[FileReport] = field(default_factory=list)
    has_own_text: bool = False
    """Whether a file has more than a trace of the corpus's language."""

    @property
    def problems(self) -> list[str]:
        return self.unreadable + self.other_languages

    def add(self, other: "Reading") -> None:
        self.pieces += other.pieces
        self.skipped += other.skipped
        self.unreadable += other.unreadable
        self.other_languages += other.other_languages
        self.files += other.files
        self.has_own_text |= other.has_own_text


class _Rules(NamedTuple):
    language: str
    min_words: int
    own_language_only: bool


def read_corpus(settings: CorpusSettings, language: str, cache: Cache, workers: Workers) -> Reading:
    files = find_files(settings)
    rules = _Rules(language, settings.min_words, own_language_only=settings.other_languages == "leave out")
    reading = _read_files(files, rules, cache, workers)
    if reading.other_languages and not reading.has_own_text:
        reading = _read_whatever_the_language(files, rules, reading, cache, workers)
    if settings.strict and reading.unreadable:
        raise InvalidInputError(f"{reading.unreadable[0]} (strict = true stops at unreadable input)")
    return reading


def _read_whatever_the_language(
    files: Sequence[CorpusFile], rules: _Rules, judged: Reading, cache: Cache, workers: Workers
) -> Reading:
    """A corpus with nothing in its own language may be in a dialect. Its files are read, and still named."""
    reading = _read_files(files, rules._replace(own_language_only=False), cache, workers)
    reading.other_languages = judged.other_languages
    for report, as_judged in zip(reading.files, judged.files, strict=True):
        report.problem = as_judged.problem
    return reading


def _read_files(files: Sequence[CorpusFile], rules: _Rules, cache: Cache, workers: Workers) -> Reading:
    whole = Reading()
    jobs = {}
    for file in files:
        try:
            content = _content(file)
        except FileError as error:
            whole.add(_refusal(file, error))
            continue
        slot = cache.slot(__name__, "file", content, file.name, file.folder, file.uploaded, file.options, rules)
        jobs[slot] = partial(_read_file, file, rules, cache)
        if slot.filled and not _intact(slot.load()):
            slot.path.unlink()
    workers.fill(jobs, "Reading files")
    for slot in jobs:
        reading = slot.load()
        whole.add(reading)
        if not reading.pieces:
            slot.path.unlink(missing_ok=True)  # the cause may lie outside the file
    return whole


def _content(file: CorpusFile) -> str:
    if not file.known:
        raise unknown_format(file.path)
    try:
        return file_digest(file.path)
    except OSError as error:
        raise FileError(file.path, f"cannot be read: {error.strerror}") from None


def _intact(reading: Reading) -> bool:
    return all(piece.documents.filled and piece.paragraph_hashes.filled for piece in reading.pieces)


def _refusal(file: CorpusFile, error: FileError) -> Reading:
    reading = Reading(files=[FileReport(name=storable(file.name))])
    _note(reading, file, error)
    return reading


def _note(reading: Reading, file: CorpusFile, error: FileError, kind: str = "unreadable files") -> None:
    """`reading` is that of the one file, whose report shows its first problem."""
    [report] = reading.files
    report.problem = report.problem or storable(file.problem(error))
    reading.skipped[kind] += 1
    if reading.skipped[kind] <= _PROBLEMS_NAMED:
        reading.unreadable.append(storable(file.explain(error)))


def _read_file(file: CorpusFile, rules: _Rules, cache: Cache) -> Reading:
    report = FileReport(name=storable(file.name))
    reading = Reading(files=[report])
    left_out: Counter[str] = Counter()
    batch: list[Document] = []
    size = 0
    try:
        for document, words in _good_documents(file, rules, reading, left_out):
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
    except FileError as error:
        _note(reading, file, error)
    if batch:
        reading.pieces.append(_save_piece(batch, size, cache))
    _name_other_language(reading, file, left_out, rules.language)
    if not (report.words or report.problem or reading.skipped[_TOO_SHORT]):
        _note(reading, file, FileError(file.path, "it holds no text"))
    return reading


def _good_documents(
    file: CorpusFile, rules: _Rules, reading: Reading, left_out: Counter[str]
) -> Iterator[tuple[Document, int]]:
    """Each with the number of its words. `left_out` gains the words in other languages."""
    cleaner = Cleaner(file, reading.skipped)
    given = None
    for record in read_documents(file.path, file.options, rules.language):
        if isinstance(record, FileError):
            _note(reading, file, record, "unreadable records")
            continue
        document, words = cleaner.clean(record)
        if not words or (words < rules.min_words and not document.continues):
            reading.skipped[_TOO_SHORT if words else "empty documents"] += 1
            continue
        if rules.own_language_only:
            document, foreign_words = own_text(document, rules.language)
            left_out += foreign_words
            words = max(0, words - foreign_words.total())
        if paragraph_texts(document):
            yield replace(document, continues=document.id == given), words
            given = document.id


def _name_other_language(reading: Reading, file: CorpusFile, left_out: Counter[str], language: str) -> None:
    [report] = reading.files
    share = left_out.total() / max(1, left_out.total() + report.words)
    reading.has_own_text = report.words > 0 and share < _WHOLLY_FOREIGN
    reading.skipped["words in other languages"] += left_out.total()
    if share < _FOREIGN_SHARE_NAMED:
        return
    other = name_of(code_of(left_out.most_common(1)[0][0]))
    if share < _WHOLLY_FOREIGN:
        error = FileError(file.path, f"{share:.0%} of it is in {other}, and only the rest is used")
    else:
        error = FileError(file.path, f"it is in {other}, not in {name_of(language)}; add it to the {other} documents")
    report.problem = report.problem or file.problem(error)
    reading.other_languages.append(storable(file.explain(error)))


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
