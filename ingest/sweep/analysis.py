"""The two papers' analyses of a grid's scores."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import rankdata

from evaluation.measures import Table
from evaluation.scoring import STATISTICS
from ingest.sweep.grid import Swept, settings_of
from ingest.sweep.running import Outcome, Outcomes
from termspace.similarity import Ids

_SPLITS = 20


class Winner(NamedTuple):
    model: int
    maximum: float
    held_out: float | None
    """What choosing on half of the items scores on the other half."""


class Results:
    def __init__(self, grid: Sequence[Swept], keys: Sequence[str], outcomes: Sequence[Outcomes]) -> None:
        self.grid, self.outcomes = grid, outcomes
        self.settings = [settings_of(model) for model in grid]
        self.keys = list(dict.fromkeys(["kind", *keys]))
        self.datasets = list(outcomes[0])
        self.scores: Table = np.array([[outcome.value for outcome in some.values()] for some in outcomes])
        """A row for each model and a column for each dataset."""
        self.mean_ranks: Table = rankdata(-self.scores, axis=0).mean(axis=1)
        self.kinds: dict[str, Ids] = {
            kind: self._where("kind", kind) for kind in dict.fromkeys(model.kind for model in grid)
        }

    def describe(self, model: int) -> str:
        own = self.settings[model]
        return ", ".join(
            f"{key} {own[key]}" if not isinstance(own[key], str) else own[key]
            for key in self.keys
            if own.get(key, "none") != "none"
        )

    def means_by_setting(self, kind: str) -> dict[str, dict[Any, Table]]:
        """For each key that varies, each value's mean score on each dataset."""
        means = {}
        for key in self.keys:
            values = dict.fromkeys(
                self.settings[model][key] for model in self.kinds[kind] if key in self.settings[model]
            )
            if len(values) > 1:
                means[key] = {
                    value: self.scores[np.intersect1d(self._where(key, value), self.kinds[kind])].mean(axis=0)
                    for value in values
                }
        return means

    def by_mean_rank(self, models: Ids | None = None) -> list[int]:
        chosen = np.arange(len(self.grid)) if models is None else models
        return list(chosen[np.argsort(self.mean_ranks[chosen], kind="stable")].tolist())

    def setups(self, kind: str) -> Iterator[tuple[str, str, Table]]:
        """The blocks of the 2014 paper's Table 2: a label, the model, and its scores."""
        models = self.kinds[kind]
        order = self.by_mean_rank(models)
        yield "best on each task", "", self.scores[models].max(axis=0)
        tuned = {
            f"tuned on {name}": int(models[self.scores[models, column].argmax()])
            for column, name in enumerate(self.datasets)
        }
        for label, model in ({"best across tasks": order[0], "worst across tasks": order[-1]} | tuned).items():
            yield label, self.describe(model), self.scores[model]

    def winners(self) -> dict[str, Winner]:
        """By dataset."""
        columns = zip(self.datasets, self.scores.T, strict=True)
        return {
            name: Winner(int(column.argmax()), float(column.max()), _held_out([some[name] for some in self.outcomes]))
            for name, column in columns
        }

    def _where(self, key: str, value: Any) -> Ids:
        return np.flatnonzero([settings.get(key) == value for settings in self.settings])


def _held_out(outcomes: Sequence[Outcome]) -> float | None:
    """Each bit of the items' hashes gives one split."""
    estimates = []
    for bit in range(_SPLITS):
        halves = np.array([[_on_half(outcome, bit, side) for outcome in outcomes] for side in (0, 1)])
        if not np.isnan(halves).all(axis=1).any():
            estimates += [halves[1 - side, np.nanargmax(halves[side])] for side in (0, 1)]
    return float(np.nanmean(estimates)) if estimates else None


def _on_half(outcome: Outcome, bit: int, side: int) -> float:
    half = outcome.table[(outcome.hashes >> bit) % 2 == side]
    return STATISTICS[outcome.statistic](half) if len(half) else np.nan
