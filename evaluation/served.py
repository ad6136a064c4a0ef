"""A running service as the subject of the benchmarks."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from scipy import sparse

from evaluation.datasets.relations import K, Relations
from evaluation.datasets.terms import TermList
from evaluation.scoring import Dataset, ListedTerm, Ranked, Score
from termspace import Client, NotFoundError, pb
from termspace.base.arrays import Matrix
from termspace.relations.kinds import Relation
from termspace.relations.lists import RELATED
from termspace.terms.paging import list_candidates
from termspace.wire import RELATION_CODES

EXTRACTION = "term extraction"
"""The ranking that a list of terms scores. No model's name has a space."""

_ITEMS_AT_ONCE = 20_000
_QUERIES_AT_ONCE = 100


class Served:
    def __init__(self, client: Client, name: str, *, exact: bool = False, multiply: bool = False) -> None:
        self.name, self._client, self._exact, self._multiply = name, client, exact, multiply
        self._answers: dict[tuple[str, ...], bool | None] = {}
        self._linked = cache(self._ask_linked)

    def ranks(self, queries: Mapping[str, Sequence[str]], relation: Relation, single_words: bool) -> list[Ranked]:
        asked = (pb.RankRequest.Query(term=term, targets=targets) for term, targets in queries.items())
        answers = []
        while some := list(islice(asked, _QUERIES_AT_ONCE)):
            request = pb.RankRequest(
                queries=some, filter=pb.Filter(single_words=single_words), exact=self._exact, **self._ranking(relation)
            )
            answers += [
                Ranked(list(r.ranks), list(r.targets), r.learnt, r.seen)
                for r in self._client.call(self._client.stub.Rank, request).results
            ]
        return answers

    def linked(self, term: str, relation: Relation, single_words: bool, graph: str) -> set[str]:
        return self._linked(term, relation if self.name == RELATED else Relation.SYNONYM, single_words, graph)

    def similarities(self, pairs: Sequence[tuple[str, str]]) -> list[float | None]:
        scores: list[float | None] = []
        for start in range(0, len(pairs), _ITEMS_AT_ONCE):
            request = pb.SimilaritiesRequest(model=self.name, exact=self._exact)
            for term, other in pairs[start : start + _ITEMS_AT_ONCE]:
                request.pairs.add(term=term, other=other)
            scores += map(_score, self._client.call(self._client.stub.Similarities, request).similarities)
        return scores

    def prototype(self, members: Sequence[str], terms: Sequence[str]) -> list[float | None]:
        request = pb.PrototypeRequest(model=self.name, members=members, terms=terms, exact=self._exact)
        try:
            return list(map(_score, self._client.call(self._client.stub.Prototype, request).similarities))
        except NotFoundError:
            self._client.call(self._client.stub.ListModels, pb.ListModelsRequest())  # fails if the build is gone
            return [None] * len(terms)

    def analogies(self, questions: Sequence[tuple[str, ...]]) -> list[bool | None]:
        new = [question for question in dict.fromkeys(questions) if question not in self._answers]
        method = pb.AnalogiesRequest.METHOD_MULTIPLY if self._multiply else pb.AnalogiesRequest.METHOD_ADD
        wanted = pb.Filter(single_words=not any(" " in word for question in new for word in question))
        for start in range(0, len(new), _ITEMS_AT_ONCE):
            some = new[start : start + _ITEMS_AT_ONCE]
            request = pb.AnalogiesRequest(model=self.name, method=method, exact=self._exact, filter=wanted)
            for a, b, c, expected in some:
                request.questions.add(a=a, b=b, c=c, expected=expected)
            results = self._client.call(self._client.stub.Analogies, request).results
            self._answers.update(
                zip(some, (r.correct if r.status == pb.STATUS_OK else None for r in results), strict=True)
            )
        return [self._answers[question] for question in questions]

    def vectors(self, terms: Sequence[str]) -> tuple[list[str], Matrix]:
        answers = self._client.stream(
            self._client.stub.Vectors, pb.VectorsRequest(model=self.name, terms=terms, exact=self._exact)
        )
        found = {term: answer for term, answer in zip(terms, answers, strict=True) if answer.status == pb.STATUS_OK}
        rows = [
            sparse.csr_array(
                (np.array(a.values), np.array(a.indices or range(len(a.values))), [0, len(a.values)]), (1, a.dimensions)
            )
            for a in found.values()
        ]
        return list(found), sparse.vstack(rows) if rows else None

    def extracted(self) -> list[ListedTerm]:
        candidates = list_candidates(self._client, pb.ListTermCandidatesRequest()).terms
        return [ListedTerm(list(c.forms), c.likely, bool(c.verdict or c.concepts)) for c in candidates]

    def _ask_linked(self, term: str, relation: Relation, single_words: bool, graph: str) -> set[str]:
        kind = pb.GraphRequest.Kind.Value(f"KIND_{graph.upper()}")
        request = pb.GraphRequest(
            term=term,
            kind=kind,
            k=K,
            filter=pb.Filter(single_words=single_words),
            exact=self._exact,
            **self._ranking(relation),
        )
        return {node.term for node in self._client.call(self._client.stub.Graph, request).nodes[1:]}

    def _ranking(self, relation: Relation) -> dict[str, Any]:
        return {"relation": RELATION_CODES[relation]} if self.name == RELATED else {"model": self.name}


def score_service(
    client: Client, datasets: Sequence[Dataset], *, exact: bool = False, multiply: bool = False, main_only: bool = False
) -> Iterator[tuple[str, str, Score]]:
    """Each score with its dataset and ranking: of every model, of the rankers too on relations, or of extraction."""
    models = [model.name for model in client.call(client.stub.ListModels, pb.ListModelsRequest()).models]
    subjects = {name: Served(client, name, exact=exact, multiply=multiply) for name in (*models, RELATED, EXTRACTION)}
    rankings: dict[type, list[str]] = {Relations: [*models, RELATED], TermList: [EXTRACTION]}
    for dataset in datasets:
        for subject in (subjects[name] for name in rankings.get(type(dataset), models)):
            yield from (
                (dataset.name, subject.name, score)
                for score in islice(dataset.score(subject), 1 if main_only else None)
            )


def _score(similarity: pb.Similarity) -> float | None:
    return similarity.score if similarity.status == pb.STATUS_OK else None
