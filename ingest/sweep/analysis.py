"""The two papers' analyses of a grid's scores."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy.stats import rankdata

from evaluation.measures import Table
from ingest.sweep.contest import Contest
from ingest.sweep.grid import Swept, settings_of
from ingest.sweep.running import SweptScores
from termspace.base.arrays import Ids


class Results:
    def __init__(self, grid: Sequence[Swept], keys: Sequence[str], outcomes: Sequence[SweptScores]) -> None:
        self.grid, self.outcomes = grid, outcomes
        self.settings = [settings_of(model) for model in grid]
        self.keys = list(dict.fromkeys(["kind", *keys]))
        self.datasets = list(outcomes[0])
        contests = {name: Contest([some[name] for some in outcomes]) for name in self.datasets}
        self.winners = {name: contest.winner() for name, contest in contests.items()}
        self.scores: Table = np.column_stack([contest.scores for contest in contests.values()])
        """A row for each model and a column for each dataset, with every model scored on the same items."""
        self.mean_ranks: Table = rankdata(-self.scores, axis=0).mean(axis=1)
        self.kinds: dict[str, Ids] = {
            kind: self._where("kind", kind) for kind in dict.fromkeys(model.kind for model in grid)
        }

    def describe(self, model: int) -> str:
        """A setting's value, after its key unless it speaks for itself."""
        own = {key: self.settings[model][key] for key in self.keys if key in self.settings[model]}
        return ", ".join(
            value if isinstance(value, str) and value != "none" else f"{key} {value}" for key, value in own.items()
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

    def _where(self, key: str, value: Any) -> Ids:
        return np.flatnonzero([settings.get(key) == value for settings in self.settings])
