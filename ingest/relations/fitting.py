"""Fit a linear ranker by a listwise softmax loss."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from ingest.arrays import starts_of
from ingest.relations.lessons import Lesson
from termspace.ranking.state import Ranker
from termspace.similarity import Scores


def fit(lessons: Sequence[Lesson], prior: Scores, caution: float) -> Scores:
    """`caution` draws the weights towards `prior`. It counts for less, the more lessons there are."""
    lessons = [lesson for lesson in lessons if lesson.accepted.any() or lesson.rejected.any()]
    if not lessons:
        return prior
    sizes = np.array([len(lesson.features) for lesson in lessons])
    starts, features = starts_of(sizes), np.concatenate([lesson.features for lesson in lessons])
    wanted = np.concatenate([lesson.accepted / max(lesson.accepted.sum(), 1) for lesson in lessons])
    unwanted = np.concatenate([lesson.rejected for lesson in lessons])

    def by_lesson(values: np.ndarray, reduce: np.ufunc = np.add) -> np.ndarray:
        return np.repeat(reduce.reduceat(values, starts), sizes)

    taught = by_lesson(wanted)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = (features @ weights.astype(np.float32)).astype(np.float64)
        scores -= by_lesson(scores, np.maximum)
        scores -= np.log(by_lesson(np.exp(scores)))
        shares = np.exp(scores)
        # A rejected candidate costs its own share, on top of what it takes from the accepted ones.
        lost = shares * unwanted
        slopes = shares * (taught - by_lesson(lost)) - wanted + lost
        drift = weights - prior
        cost = lost.sum() - wanted @ scores + caution * drift @ drift / 2
        return cost, slopes.astype(np.float32) @ features + caution * drift

    found = minimize(loss, prior.astype(float), jac=True, method="L-BFGS-B", options={"maxiter": 150, "ftol": 1e-6})
    return np.asarray(found.x, np.float32)


def as_ranker(features: Sequence[str], weights: Scores, lessons: Sequence[Lesson], origin: str) -> Ranker:
    """The threshold is set so that a typical query with a right answer shares out three quarters."""
    totals = [logsumexp(lesson.features @ weights) for lesson in lessons if len(lesson.features)]
    return Ranker(
        weights={name: round(float(weight), 3) for name, weight in zip(features, weights, strict=True)},
        threshold=round(float(np.median(totals) - np.log(3)), 3),
        origin=origin,
    )
