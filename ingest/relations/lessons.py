"""Queries with their right answers, in the form from which a ranker learns."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from evaluation.measures import average_precision
from ingest.relations.blocks import in_blocks
from termspace.base.arrays import Ids, Mask, Scores
from termspace.relations.candidates import Candidates
from termspace.relations.facts import Facts
from termspace.relations.features import describe
from termspace.relations.kinds import Relation
from termspace.relations.scoring import fallback
from termspace.vectors.similarity import ranks

Pairs = Collection[tuple[int, int]]


@dataclass(frozen=True, kw_only=True)
class Lesson:
    term: int
    ids: Ids
    features: Scores
    accepted: Mask
    rejected: Mask
    missed: Sequence[int]
    """The ranks of the right answers that are no candidates."""

    def average_precision(self, weights: Scores) -> float:
        found = ranks(self.features @ weights, np.flatnonzero(self.accepted))
        return average_precision([*found, *self.missed])


def lessons_for(
    facts: Facts,
    accepted: Mapping[Relation, Pairs],
    rejected: Mapping[Relation, Pairs],
    barred: Sequence[int] = (),
    threads: int = 1,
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

    def teach(terms: Sequence[int], cosines: Mapping[str, Scores]) -> Iterator[tuple[Relation, Lesson]]:
        candidates = Candidates.of_terms(facts, terms, cosines)
        features = describe(candidates)
        for relation in lessons:
            competing = facts.words if highest[relation] < facts.words else len(facts.terms)
            kept = (candidates.ids < competing) & ~np.isin(candidates.ids, barred)
            fallbacks = fallback(candidates, relation)[:, :competing]
            for term, stretch, others in zip(terms, candidates.by_query, fallbacks, strict=True):
                if term not in queries[relation]:
                    continue
                ids, answers = candidates.ids[stretch][kept[stretch]], right[relation][term]
                others[ids] = np.inf
                lesson = Lesson(
                    term=term,
                    ids=ids,
                    features=features[stretch][kept[stretch]],
                    accepted=np.isin(ids, answers),
                    rejected=np.isin(ids, wrong[relation][term]),
                    missed=ranks(others, np.setdiff1d(answers, ids).astype(int)).tolist(),
                )
                yield relation, lesson

    for taught in in_blocks(
        lambda *block: list(teach(*block)), facts.vectors, sorted(set().union(*queries.values())), threads
    ):
        for relation, lesson in taught:
            lessons[relation].append(lesson)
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
