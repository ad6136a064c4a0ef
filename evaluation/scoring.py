"""What every benchmark has in common: what it asks of a ranking, and what it gives back."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np

from evaluation import measures
from evaluation.measures import Table
from termspace.base.arrays import Matrix
from termspace.relations.kinds import Relation

STATISTICS: dict[str, Callable[[Table], float]] = {
    "mean": measures.mean,
    "ratio": measures.ratio,
    "pearson": measures.pearson,
    "spearman": measures.spearman,
}


class Ranked(NamedTuple):
    ranks: Sequence[int]
    """By target, and 0 where it is not in the ranking."""
    targets: Sequence[str]
    """As resolved."""
    learnt: bool = False
    seen: bool = False


class Subject(Protocol):
    """A model, or the rankers, under test. None stands for a term without a vector."""

    def ranks(
        self, queries: Mapping[str, Sequence[str]], relation: Relation, single_words: bool
    ) -> Sequence[Ranked]: ...
    def similarities(self, pairs: Sequence[tuple[str, str]]) -> Sequence[float | None]: ...
    def prototype(self, members: Sequence[str], terms: Sequence[str]) -> Sequence[float | None]: ...
    def analogies(self, questions: Sequence[tuple[str, ...]]) -> Sequence[bool | None]: ...
    def vectors(self, terms: Sequence[str]) -> tuple[list[str], Matrix]: ...


@runtime_checkable
class Graphs(Protocol):
    def linked(self, term: str, relation: Relation, single_words: bool, graph: str) -> set[str]: ...


class ListedTerm(NamedTuple):
    """A term candidate."""

    forms: Sequence[str]
    likely: bool
    settled: bool
    """Whether editors have decided on it, or have it in their termbase."""


@runtime_checkable
class Extractor(Protocol):
    def extracted(self) -> Sequence[ListedTerm]:
        """Best first."""


class Question(NamedTuple):
    """What the gold asks under one item's name."""

    expected: str
    """Its right answers, in any form that changes when they do."""
    covered: int
    total: int
    """Of those answers."""


@dataclass(frozen=True, kw_only=True)
class Score:
    measure: str
    statistic: str
    """One of STATISTICS, which turns the items into the value."""
    items: Mapping[str, Sequence[float]]
    """The outcome of each covered item."""
    questions: Mapping[str, Question] = field(default_factory=dict)
    """Every item that counts, covered or not. By these, scores on different gold or models are compared."""
    covered: int
    total: int
    strict: float
    """The value when uncovered items count as wrong."""
    main: bool = True
    learnt: int = 0
    """Queries left out because a ranker learnt from them."""
    seen: int = 0
    """Queries that count, although the shipped weights were fitted on them."""

    @property
    def table(self) -> Table:
        return np.array(list(self.items.values()), float)

    @property
    def value(self) -> float:
        return STATISTICS[self.statistic](self.table) if self.items else 0.0

    def row(self, dataset: str, ranking: str) -> dict[str, Any]:
        low, high = measures.interval(STATISTICS[self.statistic], self.table) if self.items else (0.0, 0.0)
        return {
            "dataset": dataset,
            "ranking": ranking,
            "measure": self.measure,
            "value": self.value,
            "covered": self.covered,
            "total": self.total,
            "strict": self.strict,
            "low": low,
            "high": high,
            "main": self.main,
            "learnt": self.learnt,
            "seen": self.seen,
        }


class Dataset(Protocol):
    @property
    def name(self) -> str: ...

    def score(self, subject: Subject) -> Iterator[Score]:
        """The main measure first."""


def remark(row: Mapping[str, Any]) -> str:
    """What the reader of a score's row must know."""
    remarks = []
    if row["learnt"]:
        remarks.append(f"{row['learnt']} learnt queries left out")
    if row["seen"]:
        remarks.append(
            f"the shipped weights were fitted on {row['seen']} of these queries, so this score flatters them"
        )
    return "; ".join(remarks)


def numbered(names: Iterable[str]) -> list[str]:
    """Only repeats get a number, so that an item keeps its name when lines are added to the gold."""
    seen = Counter[str]()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct


def accuracy(
    names: Iterable[str], expected: Iterable[str], outcomes: Sequence[float | None], measure: str = "accuracy"
) -> Score:
    keys = numbered(names)
    items = {key: [float(outcome)] for key, outcome in zip(keys, outcomes, strict=True) if outcome is not None}
    right = sum(outcome for (outcome,) in items.values())
    return _one_answer_each(measure, "mean", dict(zip(keys, expected, strict=True)), items, right / len(keys))


def correlation(measure: str, names: Iterable[str], gold: Sequence[float], scores: Sequence[float | None]) -> Score:
    """Strictly, an uncovered pair has a cosine of 0."""
    keys = numbered(names)
    items = {key: [rating, score] for key, rating, score in zip(keys, gold, scores, strict=True) if score is not None}
    strict = STATISTICS[measure](np.column_stack([gold, [score or 0 for score in scores]]))
    return _one_answer_each(measure, measure, dict(zip(keys, map(str, gold), strict=True)), items, strict)


def _one_answer_each(
    measure: str, statistic: str, expected: Mapping[str, str], items: Mapping[str, Sequence[float]], strict: float
) -> Score:
    return Score(
        measure=measure,
        statistic=statistic,
        items=items,
        questions={key: Question(answer, int(key in items), 1) for key, answer in expected.items()},
        covered=len(items),
        total=len(expected),
        strict=strict,
    )
