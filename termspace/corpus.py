"""A corpus as it is stored, once for all its builds, and what one build adds to it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termspace.similarity import Ids
from termspace.words import Splitting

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
    """How fit each sentence is to be quoted. 0 is perfect."""
    unwritten_lemmas: Mapping[str, int]
    """Those that the corpus has only in other forms."""
    term_lemmas: Sequence[Sequence[int]]
    """The lemmas of each term's words."""
    splitting: Splitting
    """How the text was split into words, so that a query is split alike."""
