"""What a build tells people about itself. It is stored as JSON, so a new field needs a default."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from pydantic import BaseModel

from termspace.relations.kinds import Relation


class FileReport(BaseModel):
    name: str
    documents: int = 0
    words: int = 0
    problem: str = ""
    """Why some or all of it could not be read."""


class RankerReport(BaseModel):
    """How a ranker did on the termbase and the decisions, as mean average precision."""

    queries: int
    pairs: int
    out_of_the_box: float
    cross_validated: float | None
    """None where there are too few queries for two folds."""
    kept: Literal["learnt", "out of the box"]


class Summary(BaseModel):
    terms: int
    multi_word_terms: int
    without_vector: Mapping[str, int]
    """By model."""
    unresolved_decisions: Sequence[str]
    rankers: Mapping[Relation, RankerReport]
    roles: Mapping[str, str] = {}
    """The model that the rankers read in each role."""
    chosen: Mapping[str, Mapping[str, Any]] = {}
    """By model, the settings that followed the size of the corpus."""
    warnings: Sequence[str] = ()
    """Of models that are missing or of no use."""

    # A space of imported vectors alone has none of these.
    documents: int = 0
    sentences: int = 0
    tokens: int = 0
    files: Sequence[FileReport] = ()
    skipped: Mapping[str, int] = {}
    """By cause."""
    problems: Sequence[str] = ()
    absent: Sequence[str] = ()
    """Targets and termbase entries that the corpus lacks."""

    def as_json(self) -> dict[str, Any]:
        """Only what the build said, without the defaults of later fields."""
        return self.model_dump(mode="json", exclude_unset=True)
