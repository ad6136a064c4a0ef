"""A score item by item, and what two of them can be compared on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

import numpy as np
from pydantic import BaseModel, ConfigDict

from evaluation.measures import Table
from evaluation.scoring import STATISTICS, Question, Score

DEFAULT_MODEL = "default model"
"""The ranking that callers get who name no model, whatever it is called. No model's name has a space."""


class ScoreSheet(BaseModel):
    """One ranking's main score on one dataset. Baselines are stored in this form."""

    model_config = ConfigDict(frozen=True)

    build: int
    dataset: str
    ranking: str
    model: str
    measure: str
    statistic: str
    items: Mapping[str, Sequence[float]]
    questions: Mapping[str, Question]
    covered: int
    total: int
    learnt: int

    @classmethod
    def of(cls, build: int, dataset: str, ranking: str, score: Score) -> Self:
        return cls.model_validate(
            vars(score) | {"build": build, "dataset": dataset, "ranking": ranking, "model": ranking}
        )

    @cached_property
    def gold(self) -> dict[str, str]:
        return {name: question.expected for name, question in self.questions.items()}

    def coverage(self, names: Sequence[str]) -> float:
        questions = [self.questions[name] for name in names]
        return sum(question.covered for question in questions) / sum(question.total for question in questions)


def sheets_of(build: int, scores: Iterable[tuple[str, str, Score]]) -> Iterator[ScoreSheet]:
    """A dataset's first ranking comes twice: under its own name, and as the default model."""
    seen = set()
    for dataset, ranking, score in scores:
        if score.main:
            yield (sheet := ScoreSheet.of(build, dataset, ranking, score))
            if dataset not in seen:
                yield sheet.model_copy(update={"ranking": DEFAULT_MODEL})
            seen.add(dataset)


class SheetComparison:
    """Tonight's sheet beside a baseline, on the questions that the gold put to both alike."""

    def __init__(self, baseline: ScoreSheet, tonight: ScoreSheet) -> None:
        self.baseline = baseline
        self.tonight = tonight
        self.unchanged = [name for name, expected in baseline.gold.items() if tonight.gold.get(name) == expected]
        self.shared = [name for name in self.unchanged if name in baseline.items and name in tonight.items]

    @cached_property
    def tables(self) -> tuple[Table, Table]:
        return self._table(self.baseline), self._table(self.tonight)

    @cached_property
    def scores(self) -> tuple[float, float] | None:
        statistic = STATISTICS[self.tonight.statistic]
        before, after = self.tables
        return (statistic(before), statistic(after)) if self.shared else None

    @cached_property
    def coverages(self) -> tuple[float, float] | None:
        if self.unchanged:
            return self.baseline.coverage(self.unchanged), self.tonight.coverage(self.unchanged)
        return None

    @property
    def same_gold(self) -> bool:
        return self.baseline.gold == self.tonight.gold

    @property
    def asks_it_all(self) -> bool:
        """Whether tonight's gold still has every question of the baseline."""
        return len(self.unchanged) == len(self.baseline.gold)

    @property
    def no_worse(self) -> bool:
        return all(after >= before for before, after in filter(None, (self.scores, self.coverages)))

    def _table(self, sheet: ScoreSheet) -> Table:
        return np.array([sheet.items[name] for name in self.shared])
