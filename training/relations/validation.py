"""Fit one relation's ranker and judge, and score them on what they did not see."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from evaluation.measures import average_precision
from ingest.relations.fitting import as_ranker, fit
from ingest.relations.lessons import Lesson
from termspace.base.arrays import Ids, Mask, Scores
from termspace.relations.kinds import Relation
from termspace.relations.rankers import Judge, Ranker
from termspace.relations.scoring import judged, shares
from termspace.vectors.similarity import best, ranks
from training.relations.corpora import COMMISSIONS, LARGEST
from training.relations.courses import Course, GoldLesson
from training.relations.judges import Examples, fit_judge, joined
from training.relations.labels import Labelled
from training.relations.priors import cautions, set_weights

_ORIGIN = "the DiCoEnviro and WordNet"
_FOLDS = 5
_CAUTION_WITH_WORDNET = 40
_RIVALS = 50
_SAMPLE_STEP = 12
_HOPELESS_FROM = 40
_HOPELESS_STEP = 150


class Restraint(NamedTuple):
    caution: float
    """How hard the weights are drawn towards those from WordNet."""
    if_rare: float = 1
    """The share of that for the second columns."""
    largest_counts: int = 1
    """How many times the largest corpus's lessons count, against the three smaller ones."""


_RESTRAINTS = {
    Relation.SYNONYM: Restraint(8),
    Relation.ANTONYM: Restraint(25),
    Relation.HIERARCHY: Restraint(80, if_rare=0.25, largest_counts=3),
    Relation.DERIVATIVE: Restraint(25),
    Relation.FRAME: Restraint(120),  # freer weights suit the English gold, and harm other languages
}


class Figures(NamedTuple):
    mean_average_precision: dict[str, float]
    """By corpus."""
    gold_kept: dict[str, float]
    """By corpus, the part of the gold answers that rank first which is likely."""
    acceptable: float
    """The part of the likely labelled candidates that is."""


class Fitter:
    def __init__(self, course: Course) -> None:
        self._course, self._restraint = course, _RESTRAINTS[course.relation]
        start = set_weights(course.columns, course.relation)
        self._prior = self._fit_weights(course.wordnet, start, _CAUTION_WITH_WORDNET, sample=4)

    def fitted(self) -> tuple[Ranker, Judge]:
        return self._fit(self._course.gold, self._course.labels)

    def cross_validated(self) -> Figures:
        course = self._course
        precisions, kept = defaultdict[str, list[float]](list), defaultdict[str, list[bool]](list)
        acceptable = []
        for fold in range(_FOLDS):
            ranker, judge = self._fit(
                [one for one in course.gold if one.fold != fold], [one for one in course.labels if _fold(one) != fold]
            )
            for corpus, _, lesson in (one for one in course.gold if one.fold == fold):
                scores, likely = self._judged(lesson.features, ranker, judge)
                found = ranks(scores, np.flatnonzero(lesson.accepted))
                precisions[corpus].append(average_precision([*found, *lesson.missed]))
                kept[corpus] += likely[lesson.accepted & _is_first(scores)].tolist()
            for _, features, right, wrong in (one for one in course.labels if _fold(one) == fold):
                _, likely = self._judged(features, ranker, judge)
                acceptable += right[likely & (right | wrong)].tolist()
        return Figures(
            {corpus: float(np.mean(values)) for corpus, values in precisions.items()},
            {corpus: float(np.mean(values)) for corpus, values in kept.items()},
            float(np.mean(acceptable)),
        )

    def _fit(self, gold: Sequence[GoldLesson], labels: Sequence[Labelled]) -> tuple[Ranker, Judge]:
        ranker = self._fit_ranker(gold)
        weights = self._course.columns.vector(ranker.weights)

        def shares_of(features: Scores) -> Scores:
            return shares(features @ weights, _alone(features), ranker.threshold)

        labelled, firsts = [], []
        for _, features, right, wrong in labels:
            scores = shares_of(features)
            # Only plausible candidates were labelled, so a few from far down are taken to be wrong.
            known = right | wrong
            known[best(scores, len(scores))[_HOPELESS_FROM::_HOPELESS_STEP]] = True
            labelled.append(Examples(features, scores, right).only(known))
        for lesson in (one.lesson for one in gold if one.corpus in COMMISSIONS):
            scores = shares_of(lesson.features)
            firsts.append(Examples(lesson.features, scores, lesson.accepted).only(lesson.accepted & _is_first(scores)))
        return ranker, fit_judge(self._course.relation, self._course.columns.names, joined(labelled), joined(firsts))

    def _fit_ranker(self, gold: Sequence[GoldLesson]) -> Ranker:
        repeats = {LARGEST: self._restraint.largest_counts}
        lessons = [one.lesson for one in gold for _ in range(repeats.get(one.corpus, 1))]
        weights = self._fit_weights(lessons, self._prior, self._restraint.caution, sample=8)
        return as_ranker(self._course.columns.names, weights, lessons, _ORIGIN)

    def _fit_weights(self, lessons: Sequence[Lesson], prior: Scores, caution: float, sample: int) -> Scores:
        """A rough fit, on one lesson in `sample`, picks the rivals that are worth a second."""
        by_column = cautions(self._course.columns, caution, self._restraint.if_rare)
        rough = fit(lessons[::sample], prior, by_column)
        return fit([_with_rivals(lesson, rough) for lesson in lessons], prior, by_column)

    def _judged(self, features: Scores, ranker: Ranker, judge: Judge) -> tuple[Scores, Mask]:
        return judged(features, _alone(features), self._course.columns, self._course.relation, ranker, judge)


def _with_rivals(lesson: Lesson, weights: Scores) -> Lesson:
    """Only its answers, their strongest rivals and a sample of the rest, which fits several times as fast."""
    order = np.argsort(-(lesson.features @ weights))
    kept = lesson.accepted.copy()
    kept[order[:_RIVALS]] = kept[order[_RIVALS::_SAMPLE_STEP]] = True
    return replace(
        lesson,
        ids=lesson.ids[kept],
        features=lesson.features[kept],
        accepted=lesson.accepted[kept],
        rejected=lesson.rejected[kept],
    )


def _fold(labelled: Labelled) -> int:
    return zlib.crc32(labelled.query.encode()) % _FOLDS


def _alone(features: Scores) -> Ids:
    """The owners of one query's candidates."""
    return np.zeros(len(features), int)


def _is_first(scores: Scores) -> Mask:
    return np.isin(np.arange(len(scores)), best(scores, 1))
