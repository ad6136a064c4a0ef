"""Read each file once into cached pieces of clean documents."""

import glob
import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np

from ingest.cache import Cache, Slot
from ingest.config import CorpusSettings
from ingest.documents import PART_CHARACTERS, Document, TaggedSentence
from ingest.fingerprints import digest, file_digest
from ingest.readers import is_readable, read_documents
from ingest.workers import Workers
from termspace.errors import InvalidInputError
from termspace.similarity import Ids, Mask
from termspace.terms import MAX_TERM_LENGTH

_PROBLEMS_NAMED = 20

_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_OVERLONG = re.compile(rf"(?<!\S)\S{{{MAX_TERM_LENGTH + 1},}}")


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


def read_corpus(settings: CorpusSettings, language: str, cache: Cache, workers: Workers) -> Reading:
    whole, jobs = Reading(), {}
    how = settings.model_dump(exclude={"paths", "strict"})
    for path, name in _find_files(settings, whole).items():
        slot = cache.slot("file", file_digest(path), name, how, language)
        jobs[slot] = partial(_read_file, path, name, settings, language, cache)
        if slot.filled and not _intact(slot.load()):
            slot.path.unlink()
    workers.fill(jobs, "Reading files")
    for slot in jobs:
        reading = slot.load()
        whole.pieces += reading.pieces
        whole.skipped += reading.skipped
        whole.problems += reading.problems
    if settings.strict and whole.problems:
        raise InvalidInputError(f"{whole.problems[0]} (strict = true stops at unreadable input)")
    return whole


def paragraph_texts(document: Document) -> Sequence[str]:
    return document.paragraphs or [" ".join(s.text for s in paragraph) for paragraph in document.tagged]


def _intact(reading: Reading) -> bool:
    return all(piece.documents.filled and piece.paragraph_hashes.filled for piece in reading.pieces)


def _find_files(settings: CorpusSettings, report: Reading) -> dict[Path, str]:
    """Each file, with the name under which its sentences are credited."""
    files: dict[Path, str] = {}
    for pattern in settings.paths:
        root = next(folder for folder in (pattern, *pattern.parents) if folder.exists())
        inside = pattern.relative_to(root).as_posix()
        matches = glob.glob(inside, root_dir=root, recursive=True)  # noqa: PTH207
        found = [root] if root == pattern else [root / match for match in matches]
        if not found:
            raise InvalidInputError(f"corpus.paths: nothing matches {pattern}; correct the path")
        root = root if root.is_dir() else root.parent
        for path in sorted(file for match in found for file in _files_below(match)):
            if path == pattern or is_readable(path, settings):
                files.setdefault(path.resolve(), _storable(path.relative_to(root).as_posix()))
            else:
                _note(report, f"{path}: unknown format; if it is corpus text, set 'format' under [corpus]")
    return files


def _files_below(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for child in path.iterdir():
        if not child.name.startswith((".", "~$")):  # hidden files, and Word's lock files
            yield from _files_below(child)


def _read_file(path: Path, name: str, settings: CorpusSettings, language: str, cache: Cache) -> Reading:
    reading, batch, size = Reading(), [], 0
    for document in _good_documents(read_documents(path, settings, language), name, settings, reading):
        batch.append(document)
        size += sum(map(len, paragraph_texts(document)))
        if size >= PART_CHARACTERS:
            reading.pieces.append(_save_piece(batch, size, cache))
            batch, size = [], 0
    if batch:
        reading.pieces.append(_save_piece(batch, size, cache))
    return reading


def _good_documents(
    records: Iterable[Document | InvalidInputError], name: str, settings: CorpusSettings, report: Reading
) -> Iterator[Document]:
    try:
        for record in records:
            if isinstance(record, InvalidInputError):
                _note(report, str(record), "unreadable records")
                continue
            document = _cleaned(record, name, report.skipped)
            words = sum(len(text.split(maxsplit=settings.min_words)) for text in paragraph_texts(document))
            if document.continues or words >= settings.min_words:
                yield document
            else:
                report.skipped["documents under min_words" if words else "empty documents"] += 1
    except InvalidInputError as error:
        _note(report, str(error))


def _note(report: Reading, problem: str, kind: str = "unreadable files") -> None:
    report.skipped[kind] += 1
    if kind == "unreadable files" or report.skipped[kind] <= _PROBLEMS_NAMED:
        report.problems.append(_storable(problem))


def _storable(text: str) -> str:
    return _UNSTORABLE.sub(" ", text)


def _cleaned(document: Document, name: str, skipped: Counter[str]) -> Document:
    """Blank out what Postgres refuses. Tagged text keeps its length, which its offsets rely on."""

    def clean(text: str, keep_length: bool = False) -> str:
        text, unstorable = _UNSTORABLE.subn(" ", text)
        text, overlong = _OVERLONG.subn(lambda token: " " * (len(token[0]) if keep_length else 1), text)
        if unstorable or overlong:
            skipped.update({"control or broken characters": unstorable, "over-long tokens": overlong})
        return text

    def clean_tagged(sentence: TaggedSentence) -> TaggedSentence:
        text = clean(sentence.text, keep_length=True)
        return TaggedSentence(text, [token for token in sentence.tokens if _usable(token.form + " " + token.lemma)])

    return replace(
        document,
        id=_storable(f"{name}#{document.id}" if document.id else name),
        title=_storable(document.title),
        paragraphs=[text for text in map(clean, document.paragraphs) if text.strip()],
        tagged=[list(map(clean_tagged, paragraph)) for paragraph in document.tagged],
    )


def _usable(text: str) -> bool:
    return not (_UNSTORABLE.search(text) or _OVERLONG.search(text))


def _save_piece(documents: list[Document], characters: int, cache: Cache) -> Piece:
    key = digest(repr(documents).encode())
    hashes = [0 if d.verbatim else _hash(text) for d in documents for text in paragraph_texts(d)]
    piece = Piece(
        documents=cache.slot("documents", key),
        paragraph_hashes=cache.slot("paragraphs", key),
        paragraphs=len(hashes),
        characters=characters,
        verbatim=documents[0].verbatim,
        opens=np.array([not document.continues for document in documents]),
    )
    piece.documents.save(documents)
    piece.paragraph_hashes.save(np.array(hashes, dtype=np.uint64))
    return piece


def _hash(paragraph: str) -> int:
    words = unicodedata.normalize("NFC", paragraph).lower().encode().split()
    return int.from_bytes(hashlib.blake2b(b" ".join(words), digest_size=8).digest())
