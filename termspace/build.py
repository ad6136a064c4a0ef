"""What the pipeline hands to the store: everything that the service needs to answer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from termspace.corpus import Annotation, CorpusText
from termspace.extraction.candidates import TermCandidates
from termspace.recipes import Recipe
from termspace.relations import Relation
from termspace.similarity import Ids, Scores, Vectors
from termspace.summary import Summary
from termspace.terms import Term

FORMAT = 2
"""The version of what a build stores. Every earlier one is still read, and answers as it did."""

Records: TypeAlias = NDArray[np.void]
"""An array of one of the record types below. They are stored as they are, so they never change."""

CANDIDATE = np.dtype([("term", "<i4"), ("score", "<f4"), ("direction", "i1")])
"""An entry of a ranking, best first. `direction` is a `Direction`."""

PROPOSAL = np.dtype([*CANDIDATE.descr, ("likely", "?"), ("partitive", "?")])
"""An entry of a relation's ranking. Format 1 stored CANDIDATEs for these too."""

OCCURRENCE = np.dtype([("sentence", "<u4"), ("start", "<u2"), ("end", "<u2")])
"""Format 1 stored these for its terms. Sentences are numbered through the corpus; offsets count code points."""

EXAMPLE = np.dtype([*OCCURRENCE.descr, ("defining", "?")])
"""An occurrence worth quoting, best first. Only format 1 stored them."""

COLLOCATE = np.dtype([("term", "<i4"), ("left", "?"), ("count", "<u4"), ("score", "<f4")])
"""A term within two words to the left or right, by falling logDice."""

MATCH = np.dtype([("other", "<i4"), ("pattern", "u1"), ("first", "?"), ("count", "<u4"), ("sentence", "<u4")])
"""A pattern that joins a term to `other`. `first` is set where the term is the pattern's X."""

RELATED = "related"
"""The name of the rankers' ranking, which no model may take."""

SYNTACTIC = f"{RELATED}:syntactic"
"""The name of a model that only the rankers read. It is never listed, and has no stored lists."""

ENCODER = f"{RELATED}:encoder"
"""Likewise, in a build with an encoder. Its settings hold the `key` of the encoder's weights."""

MOST_INDEXED_DIMENSIONS = 2000
"""What pgvector's HNSW index takes."""

LIST_LENGTH = 50
"""How much of each ranking is stored."""


def candidate_list(terms: Ids, scores: Scores, directions: Ids | int = 0) -> Records:
    candidates = np.empty(len(terms), CANDIDATE)
    candidates["term"], candidates["score"], candidates["direction"] = terms, scores, directions
    return candidates


def list_name(ranking: str | Relation) -> str:
    """The name under which the lists of a model or a relation are stored."""
    return f"{RELATED}:{ranking}" if isinstance(ranking, Relation) else ranking


@dataclass(frozen=True, kw_only=True, slots=True)
class Model:
    name: str
    settings: Mapping[str, Any]
    """As configured, with `kind` and every default filled in."""
    vectors: Vectors
    contexts: Sequence[str] = ()
    """What a sparse model's columns count: `gas`, or by side, `gas _` and `_ gas`."""
    approximate: bool = False
    """Whether live searches of this dense model go through an HNSW index."""
    recipe: Recipe | None = None
    """None where the service cannot make a row for a phrase that is no term."""


class Word(NamedTuple):
    """A normalised form of the corpus that belongs to no term."""

    form: str
    frequency: int
    stop_word: bool


class Profile(NamedTuple):
    """What the corpus says about one term."""

    collocates: Records
    matches: Records
    traits: Scores
    """Numbers for the rankers, laid out as the build's `RankerState.traits` says."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Build:
    """The iterables are read once, so that a large corpus streams."""

    space: str
    language: str
    termbase: str
    preliminary: bool
    summary: Summary
    terms: Sequence[Term]
    """Single words by falling frequency, then multi-word terms likewise."""
    words: Iterable[Word]
    models: Sequence[Model]
    """The first answers by default."""
    rankers: Mapping[str, Any]
    """JSON for `RankerState`."""
    lists: Mapping[str, Mapping[int, Records]]
    """CANDIDATEs or PROPOSALs by `list_name` and term. In a large vocabulary only the frequent terms have them."""
    learnt: Mapping[Relation, Sequence[tuple[int, int]]]
    """The (query, related term) pairs that each ranker was fitted on in this build."""
    patterns: Sequence[str]
    """What MATCH's `pattern` numbers: `Y such as X`."""
    profiles: Sequence[Profile]
    """By term."""
    corpus: CorpusText | None
    annotation: Annotation | None
    candidates: TermCandidates | None
    """All three are None in a space of imported vectors alone."""
