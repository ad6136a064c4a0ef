"""Count models: a weighted window of co-occurrences, whole or reduced."""

import warnings
from collections.abc import Callable

import numpy as np

from ingest.compute.progress import stage
from ingest.compute.workers import Workers
from ingest.prepared import Prepared
from ingest.vectors.induction import dense_model
from ingest.vectors.settings import BowSettings
from ingest.vectors.trained import Trained
from ingest.vectors.windows import weigh_window
from termspace.base.arrays import Matrix
from termspace.vectors.similarity import Vectors, unit_rows

_NMF_ITERATIONS = 25


def bow(prepared: Prepared, settings: BowSettings, workers: Workers) -> Trained:
    def reduced() -> Matrix:
        weighted = weigh_window(prepared, settings, workers).rows
        with stage(f"Reducing by {settings.reduce.upper()}"):
            return reduce_rows(weighted, settings, prepared.vocabulary.words)

    if settings.reduce == "none":
        weighted, columns, window = weigh_window(prepared, settings, workers)
        return Trained(Vectors(unit_rows(weighted)), columns, window)
    slot = prepared.cache.slot(__name__, "reduced", prepared.vocabulary.key, settings.model_dump(exclude={"index"}))
    return dense_model(unit_rows(slot.get(reduced)), prepared, workers)


def reduce_rows(weighted: Matrix, settings: BowSettings, words: int) -> Matrix:
    """The dimensions are found from the first `words` rows; multi-word rows are projected onto them."""
    dimensions = min(settings.dimensions, words, weighted.shape[1])
    if not weighted[:words].nnz:
        return np.zeros((weighted.shape[0], dimensions), np.float32)
    rows = _REDUCTIONS[settings.reduce](weighted, words, dimensions, settings.exponent)
    rows[np.diff(weighted.indptr) == 0] = 0
    return rows


def _svd(weighted: Matrix, words: int, dimensions: int, exponent: float) -> Matrix:
    from sklearn.utils.extmath import randomized_svd

    _, values, axes = randomized_svd(weighted[:words], dimensions, n_iter=4, random_state=0)
    real = values > values[0] * 1e-5  # a low exponent would blow rounding errors up
    return weighted @ axes[real].T * values[real] ** (exponent - 1)


def _nmf(weighted: Matrix, words: int, dimensions: int, _: float) -> Matrix:
    from sklearn.decomposition import NMF
    from sklearn.exceptions import ConvergenceWarning

    model = NMF(dimensions, init="nndsvd", max_iter=_NMF_ITERATIONS, tol=1e-3, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        rows = model.fit_transform(weighted[:words])
        return np.vstack([rows, model.transform(weighted[words:])]) if words < weighted.shape[0] else rows


_REDUCTIONS: dict[str, Callable[[Matrix, int, int, float], Matrix]] = {"svd": _svd, "nmf": _nmf}
