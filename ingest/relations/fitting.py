"""Fit a linear ranker by a listwise softmax loss."""

from collections.abc import Sequence

import numpy as np
from scipy.special import logsumexp

from ingest.relations.lessons import Lesson
from termspace.base.arrays import Scores, starts_of
from termspace.base.fitting import fit_weights
from termspace.relations.rankers import Ranker

_PATIENCE = 0.3
"""A win counts by this power instead of its logarithm, so that a hopeless answer does not bend the weights."""

_LEAST_SPREAD = 0.15
_LOWEST_SCORE = -200


def fit(lessons: Sequence[Lesson], prior: Scores, caution: float | Scores) -> Scores:
    """`caution` draws the weights towards `prior`. It counts for less, the more lessons there are."""
    lessons = [lesson for lesson in lessons if lesson.accepted.any() or lesson.rejected.any()]
    if not lessons:
        return prior
    loss = _Loss(lessons)
    # The search and the caution both go by what a weight does to the scores, whatever its feature's scale.
    spread = np.maximum(loss.features.std(axis=0), _LEAST_SPREAD)

    def of_drift(drift: np.ndarray) -> tuple[float, np.ndarray]:
        cost, slopes = loss(prior + drift / spread)
        return cost, slopes / spread

    drift = fit_weights(of_drift, np.zeros(len(prior)), caution, maxiter=60, ftol=1e-6)
    return np.asarray(prior + drift / spread, np.float32)


class _Loss:
    """Each right answer competes with the wrong ones alone, and each lesson counts the same."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        sizes = np.array([len(lesson.features) for lesson in lessons])
        self.features = np.concatenate([lesson.features - lesson.features.mean(axis=0) for lesson in lessons])
        self._starts = starts_of(sizes)
        self._owners = np.repeat(np.arange(len(lessons)), sizes)
        self._accepted = np.concatenate([lesson.accepted for lesson in lessons])
        self._rejected = np.concatenate([lesson.rejected for lesson in lessons])
        self._answered = self._owners[self._accepted]
        self._importance = 1 / np.bincount(self._answered)[self._answered]

    def __call__(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = self.features @ weights.astype(np.float32)
        scores -= np.maximum.reduceat(scores, self._starts)[self._owners]
        odds = np.exp(scores.clip(_LOWEST_SCORE), dtype=np.float64)

        wrong = odds * ~self._accepted
        totals = odds[self._accepted] + np.add.reduceat(wrong, self._starts)[self._answered]
        wins = odds[self._accepted] / totals
        gains = self._importance * wins**_PATIENCE
        slopes = wrong * np.bincount(self._answered, gains / totals, len(self._starts))[self._owners]
        slopes[self._accepted] = -gains * (1 - wins)

        # A rejected candidate costs its own share, on top of what it takes from the accepted ones.
        shares = odds / np.add.reduceat(odds, self._starts)[self._owners]
        lost = shares * self._rejected
        slopes += lost - shares * np.add.reduceat(lost, self._starts)[self._owners]
        return lost.sum() - gains.sum() / _PATIENCE, slopes.astype(np.float32) @ self.features


def as_ranker(features: Sequence[str], weights: Scores, lessons: Sequence[Lesson], origin: str) -> Ranker:
    """The threshold is set so that a typical query with a right answer shares out three quarters."""
    totals = [logsumexp(lesson.features @ weights) for lesson in lessons if len(lesson.features)]
    return Ranker(
        weights={name: round(float(weight), 3) for name, weight in zip(features, weights, strict=True)},
        threshold=round(float(np.median(totals) - np.log(3)), 3),
        origin=origin,
    )
