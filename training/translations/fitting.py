"""Fit the weights within their bounds, and score them on domains that they have not seen."""

from collections.abc import Iterator, Sequence

import numpy as np

from termspace.base.arrays import starts_of
from termspace.base.fitting import Numbers, fit_weights
from termspace.translations.features import FEATURES
from termspace.translations.ranking import LIKELY, chances
from training.translations.lessons import LabelledQuery

_CAUTION = 0.6


def fit(name: str, lessons: Sequence[LabelledQuery]) -> Numbers:
    """Make the right answers as probable as can be."""
    none = np.zeros(len(FEATURES[name]))
    table = np.vstack([rows for lesson in lessons for rows in (lesson.features, none)])
    scale = np.maximum(table.std(axis=0), 0.1)
    table /= scale
    right = np.concatenate([lesson.right for lesson in lessons])
    sizes = np.array([len(lesson.right) for lesson in lessons])
    starts = starts_of(sizes)

    def loss(weights: Numbers) -> tuple[float, Numbers]:
        odds = table @ weights
        right_odds = np.where(right, odds, -np.inf)
        of_all, of_right = np.logaddexp.reduceat(odds, starts), np.logaddexp.reduceat(right_odds, starts)
        shares = np.exp(odds - np.repeat(of_all, sizes)) - np.exp(right_odds - np.repeat(of_right, sizes))
        return float((of_all - of_right).sum()), shares @ table

    return np.asarray(fit_weights(loss, none, _CAUTION, [sign.bounds for sign in FEATURES[name].values()]) / scale)


def validate(name: str, lessons: Sequence[LabelledQuery]) -> Iterator[tuple[str, bool, int, float, float, float]]:
    """Nothing comes of a single domain, as its score would be on what the weights had learnt."""
    for domain in dict.fromkeys(lesson.domain for lesson in lessons):
        others = [lesson for lesson in lessons if lesson.domain != domain]
        if not others:
            return
        weights = fit(name, others)
        for aligned in (True, False):
            if held_out := [lesson for lesson in lessons if (lesson.domain, lesson.aligned) == (domain, aligned)]:
                yield domain, aligned, len(held_out), *_scores(weights, held_out)


def _scores(weights: Numbers, lessons: Sequence[LabelledQuery]) -> tuple[float, float, float]:
    firsts, fives, likely = [], [], []
    for lesson in lessons:
        scores, right = chances(lesson.features @ weights), lesson.right[:-1]
        ranked = right[np.argsort(-scores)]
        firsts.append(ranked[0])
        fives.append(ranked[:5].any())
        likely += right[scores >= LIKELY].tolist()
    return float(np.mean(firsts)), float(np.mean(fives)), sum(likely) / max(len(likely), 1)
