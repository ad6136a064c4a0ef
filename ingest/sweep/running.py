"""Score each model of a grid once, whatever interrupts the sweep."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from evaluation.datasets.relations import Relations
from evaluation.measures import Table
from evaluation.scoring import Dataset, Score
from ingest.compute.cache import Slot
from ingest.compute.workers import Workers
from ingest.prepared import Prepared
from ingest.sweep.grid import Swept
from ingest.sweep.subject import InMemory
from ingest.vectors.bow import reduce_rows
from ingest.vectors.counting import Counts, count
from ingest.vectors.indexed import Indexed
from ingest.vectors.kinds import train
from ingest.vectors.settings import BowSettings, Word2VecSettings
from ingest.vectors.weighting import Association
from termspace.base.arrays import Ids
from termspace.language.lookup import Lookup
from termspace.vectors.similarity import Vectors, unit_rows


class SweptScore(NamedTuple):
    """A model's main score on one dataset."""

    measure: str
    statistic: str
    value: float
    coverage: float
    table: Table
    """A row for each item of the gold, and zeros where it is not covered."""
    covered: Ids
    """How many of each item's answers are."""
    hashes: Ids
    """Of the items' names, by which they are split into halves."""


SweptScores = dict[str, SweptScore]


@dataclass(frozen=True)
class Scorer:
    """Small enough to send to every task."""

    gold: Slot[tuple[Lookup, Sequence[Dataset]]]
    words: int
    exact: bool

    def __call__(self, vectors: Vectors) -> SweptScores:
        find, datasets = _opened(self)
        queries = (query for dataset in datasets if isinstance(dataset, Relations) for query in dataset.queries)
        subject = InMemory(vectors, find, self.words, queries)
        return {dataset.name: _outcome(next(dataset.score(subject))) for dataset in datasets}


def scorer_for(prepared: Prepared, datasets: Sequence[Dataset], exact: bool) -> Scorer:
    gold = prepared.cache.slot(__name__, "gold", prepared.vocabulary.key, datasets)
    gold.get(lambda: (Lookup(prepared.vocabulary.terms), datasets))
    return Scorer(gold, prepared.vocabulary.words, exact)


def score_grid(
    prepared: Prepared, grid: Sequence[Swept], datasets: Sequence[Dataset], exact: bool, workers: Workers
) -> list[SweptScores]:
    scorer = scorer_for(prepared, datasets, exact)
    slots = {model: prepared.cache.slot(__name__, "outcomes", scorer, model) for model in grid}
    windows = defaultdict[tuple[object, ...], dict[BowSettings, Slot[SweptScores]]](dict)
    for model, slot in slots.items():
        if model.kind == "bow" and not slot.filled:
            # Unreduced models of one window share its counts. A reduction is a task by itself.
            alone = model if model.reduce != "none" else None
            windows[model.contexts, model.window, model.shape, model.direction, model.smoothing, alone][model] = slot
    pending = [next(iter(models)) for models in windows.values()]
    counts = {
        contexts: count(prepared, max(m.window for m in pending), workers, contexts)
        for contexts in {m.contexts for m in pending}
    }
    tasks = [(counts[first.contexts], models) for first, models in zip(pending, windows.values(), strict=True)]
    list(workers.map(partial(_score_window, scorer), tasks, "Scoring BOW models"))
    trained = {
        slot: partial(_score_word2vec, scorer, prepared, model)
        for model, slot in slots.items()
        if model.kind == "word2vec"
    }
    workers.fill(trained, "Scoring word2vec models")
    return [slots[model].load() for model in grid]


def _score_window(scorer: Scorer, task: tuple[Counts, Mapping[BowSettings, Slot[SweptScores]]]) -> None:
    counts, models = task
    first = next(iter(models))
    association = Association(counts.window(first.window, first.shape, first.direction), scorer.words, first.smoothing)
    for model, slot in models.items():
        rows = association.weigh(model.weighting)
        slot.save(
            scorer(Indexed(unit_rows(rows if model.reduce == "none" else reduce_rows(rows, model, scorer.words))))
        )


def _score_word2vec(scorer: Scorer, prepared: Prepared, model: Word2VecSettings) -> SweptScores:
    """On one thread, so that it can be reproduced."""
    return scorer(train(prepared, model, Workers(processes=1)).vectors)


@lru_cache(maxsize=1)
def _opened(scorer: Scorer) -> tuple[Callable[[str], int | None], Sequence[Dataset]]:
    lookup, datasets = scorer.gold.load()
    return cache(lambda text: found.term if (found := lookup.find(text, exact=scorer.exact)) else None), datasets


def _outcome(score: Score) -> SweptScore:
    blank = [0.0] * (1 if score.statistic == "mean" else 2)
    return SweptScore(
        measure=score.measure,
        statistic=score.statistic,
        value=score.value,
        coverage=score.covered / max(score.total, 1),
        table=np.array([score.items.get(name, blank) for name in score.questions]),
        covered=np.array([question.covered for question in score.questions.values()], np.int32),
        hashes=np.array([zlib.crc32(name.encode()) for name in score.questions], np.uint32),
    )
