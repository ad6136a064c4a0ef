"""A corpus as it is stored, once for all its builds, and what one build adds to it."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from termspace.base.arrays import Ids
from termspace.language.words import Splitting

FORM = np.dtype([("lemma", "<i4"), ("term", "<i4"), ("tag", "i1"), ("stop", "?")])
"""`term` is the form's single-word term, and `tag` its usual one of TAGS. Either is -1 where there is none."""


class SourceDocument(NamedTuple):
    source: str
    title: str
    metadata: Mapping[str, str]
    sentences: Sequence[str]
    sentence_lengths: Ids
    """In words."""
    offsets: Ids
    """A row for each word: where it starts and ends in its sentence, in code points."""


class WordBlock(NamedTuple):
    forms: Ids
    """Of each word, in the order of the text."""
    sentence_lengths: Ids


@dataclass(frozen=True, kw_only=True)
class CorpusText:
    """The iterables are read once, so that a large corpus streams; and not at all if its key is stored already."""

    key: str
    forms: Sequence[str]
    """As written, by falling frequency."""
    blocks: Iterable[WordBlock]
    documents: Iterable[SourceDocument]
    aligned: Iterable[tuple[int, int]]
    """Each unit of a translation memory, with each of its sentences."""


@dataclass(frozen=True, kw_only=True)
class Annotation:
    forms: NDArray[np.void]
    """A FORM for each form of the corpus."""
    sentence_quality: NDArray[np.float16]
    """How fit each sentence is to be quoted. Higher is better, and 0 is perfect."""
    unwritten_lemmas: Mapping[str, int]
    """Those that the corpus has only in other forms."""
    term_lemmas: Sequence[Sequence[int]]
    """The lemmas of each term's words."""
    splitting: Splitting
    """How the text was split into words, so that a query is split alike."""


class Sentence(NamedTuple):
    text: str
    source: str
    title: str
    metadata: Mapping[str, str]
    first_of_passage: int
    packed_offsets: bytes
    """Of the words of its whole passage."""


def pack_offsets(offsets: Ids) -> bytes:
    """The steps between offsets are small and few, so they compress to under a byte a word."""
    return zlib.compress(np.diff(offsets.ravel(), prepend=0).astype("<u2").tobytes(), level=1)


def unpack_offsets(packed: bytes) -> Ids:
    return np.frombuffer(zlib.decompress(packed), "<u2").cumsum(dtype=np.uint16).reshape(-1, 2)


class CorpusSource(Protocol):
    """Where a search finds what it does not hold in memory."""

    def forms(self) -> list[str]: ...

    def document_starts(self) -> Ids:
        """The first sentence of each."""

    def sentences(self, numbers: Sequence[int]) -> list[Sentence]: ...

    def metadata_keys(self) -> list[str]: ...

    def metadata_values(self, key: str) -> list[tuple[int, str]]:
        """The first sentence of each passage, and its value, which may be empty."""
