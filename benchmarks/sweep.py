"""Sweeping, against the 2016 paper's method: python -m benchmarks.sweep --config FILE [--gold FILE]"""

import time
from itertools import cycle, product
from pathlib import Path
from typing import Annotated

import numpy as np
from sklearn.metrics import pairwise_distances
from typer import Option

from evaluation.datasets import read_gold
from evaluation.datasets.relations import Relations
from ingest.compute.workers import Workers
from ingest.config import load_config
from ingest.pipeline import prepare
from ingest.sweep.running import score_grid
from ingest.vectors.counting import count
from ingest.vectors.settings import BowSettings
from ingest.vectors.weighting import Association
from termspace.base.command import new_app, out, run
from termspace.relations.kinds import Relation

# Every size once, and each direction and shape about as often as in the whole grid.
_WINDOWS = [
    {"window": size, "direction": direction, "shape": shape}
    for size, (direction, shape) in zip(
        range(10, 0, -1), cycle(product(("left+right", "left&right"), ("rectangular", "triangular")))
    )
]
_WEIGHTINGS = ("log", "mi", "mi2", "mi3", "log-local-mi", "log-simple-ll", "sqrt-t-score", "sqrt-z-score")
_QUERIES = 400

app = new_app("Time 80 models of the paper's grid, and ten of them by its own method. Counting is left out.")


@app.command()
def main(
    config: Annotated[Path, Option()],
    gold: Annotated[Path | None, Option(help="By default, 400 random queries.")] = None,
) -> None:
    loaded = load_config(config)
    grid = [BowSettings.model_validate(window | {"weighting": name}) for window in _WINDOWS for name in _WEIGHTINGS]
    with Workers() as workers:
        prepared = prepare(
            loaded.model_copy(update={"vocabulary": loaded.vocabulary.model_copy(update={"phrases": 0})}), workers
        )
        counts = count(prepared, max(model.window for model in grid), workers)
        terms = prepared.vocabulary.terms
        pairs = np.random.default_rng(0).choice([term.key for term in terms], (_QUERIES, 2), replace=False).tolist()
        # A new name, so that no score is in the cache.
        unseen = Relations(str(time.time()), Relation.SYNONYM, {a: [b] for a, b in pairs[: 1 if gold else None]})
        datasets = [*read_gold([gold] if gold else [], loaded.language), unseen]
        started = time.perf_counter()
        score_grid(prepared, grid, datasets, False, workers)
        ours = (time.perf_counter() - started) / len(grid)

    times = []  # of one model for each window, with the weightings in turn
    for model in (grid[len(_WEIGHTINGS) * n + n % len(_WEIGHTINGS)] for n in range(len(_WINDOWS))):
        window, started = counts.window(model.window, model.shape, model.direction), time.perf_counter()
        pairwise_distances(Association(window, len(terms)).weigh(model.weighting), metric="cosine", n_jobs=-1)
        times.append(time.perf_counter() - started)
    theirs = float(np.mean(times))
    out.print(f"Seconds a model, {len(terms):,} terms: {ours:.2f}, and {theirs:.1f} by pairwise_distances")
    out.print(f"{theirs / ours:.0f} times as fast")


if __name__ == "__main__":
    run(app)
