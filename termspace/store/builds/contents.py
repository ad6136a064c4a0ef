"""What the pipeline hands to the store: everything that the service needs to answer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from termspace.base.arrays import Records
from termspace.corpus.text import Annotation, CorpusText
from termspace.language.term import OtherWord, Term
from termspace.relations.kinds import Relation
from termspace.relations.profiles import Profile
from termspace.store.builds.summary import Summary
from termspace.terms.candidates import TermCandidates
from termspace.vectors.recipes import Recipe
from termspace.vectors.similarity import Vectors

MOST_INDEXED_DIMENSIONS = 2000
"""What pgvector's HNSW index takes."""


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
    words: Iterable[OtherWord]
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
