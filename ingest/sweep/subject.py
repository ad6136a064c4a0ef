"""A model in memory as the subject of the benchmarks."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from evaluation.scoring import Ranked
from termspace.base.arrays import Matrix, Scores
from termspace.relations.kinds import Relation
from termspace.vectors.similarity import Vectors, analogy_scores, best, combine, paired_cosines, ranks


class InMemory:
    def __init__(self, vectors: Vectors, find: Callable[[str], int | None], words: int, queries: Iterable[str]) -> None:
        """`queries` are all that will be ranked: one product for all of them costs least."""
        self._vectors, self._find, self._words = vectors, find, words
        ids = sorted({id_ for id_ in self._ids(queries) if id_ >= 0})
        self._rows: dict[int, Scores] = dict(zip(ids, vectors.similar_to(ids), strict=True)) if ids else {}

    def ranks(self, queries: Mapping[str, Sequence[str]], relation: Relation, single_words: bool) -> list[Ranked]:
        competing, answers = self._words if single_words else len(self._vectors), []
        for term, texts in zip(self._ids(queries), queries.values(), strict=True):
            targets = self._ids(texts)
            found = [target for target in targets if 0 <= target < competing and target != term]
            places = (
                dict(zip(found, ranks(self._rows[term][:competing], found).tolist(), strict=True)) if term >= 0 else {}
            )
            answers.append(Ranked([places.get(target, 0) for target in targets], texts))
        return answers

    def similarities(self, pairs: Sequence[tuple[str, str]]) -> list[float | None]:
        ones, others = map(self._ids, zip(*pairs, strict=True))
        cosines = paired_cosines(self._vectors.rows[ones], self._vectors.rows[others]).tolist()
        return [
            cosine if min(one, other) >= 0 else None for one, other, cosine in zip(ones, others, cosines, strict=True)
        ]

    def prototype(self, members: Sequence[str], terms: Sequence[str]) -> list[float | None]:
        rows, ids, known = self._vectors.rows, self._ids(terms), sorted(set(self._ids(members)) - {-1})
        if not known:
            return [None] * len(terms)
        cosines = paired_cosines(rows[ids], combine(rows[known], [1] * len(known))).tolist()
        return [cosine if id_ >= 0 else None for id_, cosine in zip(ids, cosines, strict=True)]

    def analogies(self, questions: Sequence[tuple[str, ...]]) -> list[bool | None]:
        ids = np.array([self._ids(question) for question in questions])
        answerable = np.flatnonzero((ids >= 0).all(axis=1)).tolist()
        competing = self._words if ids.max() < self._words else len(self._vectors)
        scores = zip(answerable, analogy_scores(self._vectors, ids[answerable, :3]), strict=True)
        right = {place: bool(ids[place, 3] in best(row[:competing], 1)) for place, row in scores}
        return [right.get(place) for place in range(len(questions))]

    def vectors(self, terms: Sequence[str]) -> tuple[list[str], Matrix]:
        found = {term: id_ for term, id_ in zip(terms, self._ids(terms), strict=True) if id_ >= 0}
        return list(found), self._vectors.rows[list(found.values())]

    def _ids(self, texts: Iterable[str]) -> list[int]:
        """-1 for a text without a vector."""
        return [id_ if (id_ := self._find(text)) is not None and self._vectors.known[id_] else -1 for text in texts]
