"""Fit one relation's ranker and judge, and score them on what they did not see."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from evaluation.measures import average_precision
from ingest.relations.fitting import as_ranker, fit
from ingest.relations.lessons import Lesson
from termspace.base.arrays import Ids, Mask, Scores
from termspace.relations.kinds import Relation
from termspace.relations.scoring import judged, shares
from termspace.relations.state import Judge, Ranker, RankerState
from termspace.vectors.similarity import best, ranks
from training.relations.judges import Examples, fit_judge, joined
from training.relations.labels import Labelled
from training.relations.priors import cautions

_ORIGIN = "the DiCoEnviro and WordNet"
_CAUTION = 8
_CAUTION_WITH_FRAMES = 60  # freer weights suit the English gold, and harm other languages
_FIRST = 3
_HOPELESS_FROM = 40
_HOPELESS_STEP = 150


class Figures(NamedTuple):
    mean_average_precision: float
    gold_kept: float
    """The part of the gold answers in the first three that is likely."""
    acceptable: float
    """The part of the likely labelled candidates that is."""


@dataclass(frozen=True, kw_only=True)
class Course:
    """All that there is to learn from for one relation."""

    relation: Relation
    state: RankerState
    prior: Scores
    lessons: Sequence[Lesson]
    labels: Sequence[Labelled]

    def fitted(self) -> tuple[Ranker, Judge]:
        return self._fit(self.lessons, self.labels)

    def cross_validated(self, folds: Ids) -> Figures:
        """`folds` is by term."""
        precisions, kept, acceptable = [], [], []
        count = folds.max() + 1
        for fold in range(count):
            lessons = [lesson for lesson in self.lessons if folds[lesson.term] != fold]
            ranker, judge = self._fit(lessons, [one for place, one in enumerate(self.labels) if place % count != fold])
            for lesson in (lesson for lesson in self.lessons if folds[lesson.term] == fold):
                scores, likely = judged(lesson.features, _alone(lesson.features), self.state, ranker, judge)
                precisions.append(average_precision([*ranks(scores, np.flatnonzero(lesson.accepted)), *lesson.missed]))
                kept += likely[lesson.accepted & _first(self._shares(lesson.features, ranker))].tolist()
            for features, right, wrong in self.labels[fold::count]:
                _, likely = judged(features, _alone(features), self.state, ranker, judge)
                acceptable += right[likely & (right | wrong)].tolist()
        return Figures(float(np.mean(precisions)), float(np.mean(kept)), float(np.mean(acceptable)))

    def _fit(self, lessons: Sequence[Lesson], labels: Sequence[Labelled]) -> tuple[Ranker, Judge]:
        names = self.state.features
        caution = _CAUTION_WITH_FRAMES if self.relation == Relation.FRAME else _CAUTION
        ranker = as_ranker(names, fit(lessons, self.prior, cautions(names, caution)), lessons, _ORIGIN)
        labelled, gold = [], []
        for features, right, wrong in labels:
            scores = self._shares(features, ranker)
            # Only plausible candidates were labelled, so a few from far down are taken to be wrong.
            known = right | wrong
            known[best(scores, len(scores))[_HOPELESS_FROM::_HOPELESS_STEP]] = True
            labelled.append(Examples(features, scores, right).only(known))
        for lesson in lessons:
            scores = self._shares(lesson.features, ranker)
            gold.append(Examples(lesson.features, scores, lesson.accepted).only(lesson.accepted & _first(scores)))
        return ranker, fit_judge(self.relation, names, joined(labelled), joined(gold))

    def _shares(self, features: Scores, ranker: Ranker) -> Scores:
        return shares(features @ self.state.weight_vector(ranker.weights), _alone(features), ranker.threshold)


def _alone(features: Scores) -> Ids:
    """The owners of one query's candidates."""
    return np.zeros(len(features), int)


def _first(scores: Scores) -> Mask:
    return np.isin(np.arange(len(scores)), best(scores, _FIRST))
