"""A source is the file that a client keeps sending, under whatever name."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

from termspace.base.text import normalise
from termspace.errors import InvalidInputError
from termspace.language.codes import code_of
from termspace.termbase.formats import Corrections, FileContents
from termspace.termbase.model import Concept, ConceptTerm

_LAYOUTS_TRIED = 5
_MOST_ROWS_OF_A_TERM = 3

Name = TypeVar("Name")


@dataclass(frozen=True, slots=True)
class SourceEntry:
    row_id: str
    """The file's own id for it, if it has one."""
    said: Concept
    """What the file said, with the termbase's ids for the concept and for the targets of its links."""


@dataclass(frozen=True, kw_only=True)
class ImportSource:
    """As it was at its latest import that stands. Its entries are read apart, as they may be many."""

    id: int
    """That of its first import."""
    name: str
    corrections: Corrections
    size: int
    languages: frozenset[str]
    term_hashes: frozenset[int]


def source_of(id_: int, name: str, corrections: Corrections, entries: Sequence[SourceEntry]) -> ImportSource:
    terms = [term for entry in entries for term in entry.said.terms]
    return ImportSource(
        id=id_,
        name=name,
        corrections=corrections,
        size=len(entries),
        languages=frozenset(code_of(term.language) for term in terms),
        term_hashes=frozenset(map(_hash, terms)),
    )


def read_with_source(
    read: Callable[[Corrections], FileContents], sources: Sequence[ImportSource]
) -> tuple[FileContents, ImportSource | None]:
    """`read` takes the corrections that a source remembers. A file may need them to be recognised, or read at all."""
    plain: FileContents | InvalidInputError
    try:
        plain = read(Corrections())
    except InvalidInputError as error:
        plain = error
    else:
        if source := recognise(plain.concepts, sources):
            return read(source.corrections) if source.corrections else plain, source
    for corrections in list(dict.fromkeys(s.corrections for s in sources if s.corrections))[:_LAYOUTS_TRIED]:
        with suppress(InvalidInputError):
            file = read(corrections)
            if source := recognise(file.concepts, (s for s in sources if s.corrections == corrections)):
                return file, source
    if isinstance(plain, InvalidInputError):
        raise plain
    return plain, None


def recognise(rows: Sequence[Concept], sources: Iterable[ImportSource]) -> ImportSource | None:
    """The source with which the file shares most of its entries, or most of that source's."""
    shared = {source.id: (_shared(rows, source), source) for source in sources}
    for count, source in sorted(shared.values(), key=lambda found: (-found[0], -found[1].id)):
        half = min(len(rows), source.size) / 2
        if count > half or (count == half and len(rows) == source.size):
            return source
    return None


def telling(terms: set[Name], rows_with: Counter[Name]) -> set[Name]:
    """Without those that many rows have, such as `to be translated`, unless the row has no other."""
    return {term for term in terms if rows_with[term] <= _MOST_ROWS_OF_A_TERM} or terms


def _shared(rows: Sequence[Concept], source: ImportSource) -> float:
    """A row counts in full if the source has most of its terms, and else by their share."""
    hashes = [{_hash(term) for term in row.terms if code_of(term.language) in source.languages} for row in rows]
    rows_with = Counter(chain.from_iterable(hashes))
    count = 0.0
    for terms in hashes:
        known = [term in source.term_hashes for term in telling(terms, rows_with)]
        share = sum(known) / len(known) if known else 0
        count += 1 if share > 0.5 else share
    return count


def _hash(term: ConceptTerm) -> int:
    return zlib.crc32(f"{code_of(term.language)} {normalise(term.text)}".encode())
