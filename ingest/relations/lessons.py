"""Queries with their right answers, in the form from which a ranker learns."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from joblib import cpu_count
from threadpoolctl import threadpool_limits

from evaluation.measures import average_precision
from termspace.ranking.candidates import Candidates, Facts
from termspace.ranking.features import describe
from termspace.ranking.scoring import fallback
from termspace.relations import Relation
from termspace.similarity import Mask, Scores, Vectors, ranks

Pairs = Collection[tuple[int, int]]

_CELLS_AT_ONCE = 2**23


@dataclass(frozen=True, kw_only=True)
class Lesson:
    term: int
    features: Scores
    accepted: Mask
    rejected: Mask
    missed: Sequence[int]
    """The ranks of the right answers that are no candidates."""

    def average_precision(self, weights: Scores) -> float:
        found = ranks(self.features @ weights, np.flatnonzero(self.accepted))
        return average_precision([*found, *self.missed])


def cosine_rows(vectors: Mapping[str, Vectors], terms: Sequence[int]) -> Iterator[tuple[int, dict[str, Scores]]]:
    """Each term with its cosines in every model. The next block is computed while this one is read."""
    step = max(128, _CELLS_AT_ONCE // max(map(len, vectors.values())))

    def compute(some: Sequence[int]) -> dict[str, Scores]:
        return {name: model.similar_to(some) for name, model in vectors.items() if some}

    with ThreadPoolExecutor(1) as ahead, threadpool_limits(max(1, cpu_count() - 1)):
        coming = ahead.submit(compute, terms[:step])
        for first in range(0, len(terms), step):
            blocks, coming = coming.result(), ahead.submit(compute, terms[first + step : first + 2 * step])
            for place, term in enumerate(terms[first : first + step]):
                yield term, {name: block[place] for name, block in blocks.items()}


def lessons_for(
    facts: Facts, accepted: Mapping[Relation, Pairs], rejected: Mapping[Relation, Pairs], barred: Sequence[int] = ()
) -> dict[Relation, list[Lesson]]:
    """Where all of a relation's terms are single words, only single words compete, as in the 2016 paper.

    `barred` terms are not even wrong answers.
    """
    right, wrong = (
        {relation: _by_query(pairs.get(relation, ())) for relation in Relation} for pairs in (accepted, rejected)
    )
    queries = {relation: right[relation].keys() | wrong[relation].keys() for relation in Relation}
    highest = {r: max(map(max, [*accepted.get(r, ()), *rejected.get(r, ())]), default=0) for r in Relation}
    lessons: dict[Relation, list[Lesson]] = {relation: [] for relation in Relation if queries[relation]}
    for term, rows in cosine_rows(facts.vectors, sorted(set().union(*queries.values()))):
        candidates = Candidates(facts, term, rows)
        features = describe(candidates)
        for relation in (relation for relation in lessons if term in queries[relation]):
            competing = facts.words if highest[relation] < facts.words else len(facts.terms)
            kept = (candidates.ids < competing) & ~np.isin(candidates.ids, barred)
            ids, answers = candidates.ids[kept], right[relation][term]
            others = fallback(candidates, relation)[:competing]
            others[ids] = np.inf
            lessons[relation].append(
                Lesson(
                    term=term,
                    features=features[kept],
                    accepted=np.isin(ids, answers),
                    rejected=np.isin(ids, wrong[relation][term]),
                    missed=ranks(others, np.setdiff1d(answers, ids).astype(int)).tolist(),
                )
            )
    return lessons


def mean_average_precision(lessons: Iterable[tuple[Lesson, Scores]]) -> float:
    """Of lessons, each ranked with its own weights."""
    scores = [
        lesson.average_precision(weights) for lesson, weights in lessons if lesson.accepted.any() or lesson.missed
    ]
    return float(np.mean(scores)) if scores else 0.0


def _by_query(pairs: Pairs) -> defaultdict[int, list[int]]:
    answers = defaultdict(list)
    for term, related in sorted(pairs):
        answers[term].append(related)
    return answers
