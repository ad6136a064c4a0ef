"""Queries on a model's vectors themselves."""

from collections.abc import Iterator, Sequence

import numpy as np

from service.builds.ranking import locate
from service.call import Call
from service.limits import MAX_BATCH, MAX_ITEMS, check_count, page_size
from termspace import pb
from termspace.base.deadline import check_deadline
from termspace.errors import InvalidInputError, NotFoundError
from termspace.vectors.lists import candidate_list
from termspace.vectors.similarity import analogy_scores, best, combine, paired_cosines

_ROWS_AT_ONCE = 1000


def similarities(call: Call, request: pb.SimilaritiesRequest) -> pb.SimilaritiesResponse:
    check_count(request.pairs, "pairs")
    snapshot = call.snapshot(request.build)
    model = snapshot.model(request.model)
    ids, statuses = locate(
        snapshot, model, [text for pair in request.pairs for text in (pair.term, pair.other)], exact=request.exact
    )
    rows, step = snapshot.vectors(model).rows, 2 * _ROWS_AT_ONCE
    parts = (
        paired_cosines(rows[ids[at : at + step : 2]], rows[ids[at + 1 : at + step : 2]])
        for at in range(0, len(ids), step)
    )
    scores = [score for part in parts for score in part.tolist()]
    return pb.SimilaritiesResponse(build=snapshot.id, similarities=map(_similarity, _worst(statuses, 2), scores))


def prototype(call: Call, request: pb.PrototypeRequest) -> pb.PrototypeResponse:
    check_count([*request.members, *request.terms], "members and terms")
    snapshot = call.snapshot(request.build)
    model = snapshot.model(request.model)
    members = [
        id_ for id_ in dict.fromkeys(locate(snapshot, model, request.members, exact=request.exact)[0]) if id_ >= 0
    ]
    if not members:
        raise NotFoundError(f"none of the members has a vector in the model '{model.name}'")
    ids, statuses = locate(snapshot, model, request.terms, exact=request.exact)
    rows = snapshot.vectors(model).rows
    scores = (
        paired_cosines(rows[np.array(ids, int)], combine(rows[members], [1] * len(members))).tolist() if ids else []
    )
    return pb.PrototypeResponse(
        build=snapshot.id,
        members=[snapshot.terms[id_].display for id_ in members],
        similarities=map(_similarity, statuses, scores),
    )


def analogies(call: Call, request: pb.AnalogiesRequest) -> pb.AnalogiesResponse:
    limit = page_size(request.limit, 1)
    if limit * len(request.questions) > MAX_ITEMS:
        raise InvalidInputError(f"a request may ask for {MAX_ITEMS:,} answers in all; send several")
    snapshot = call.snapshot(request.build)
    model, excluded = snapshot.model(request.model), ~snapshot.dictionary.allowed(request.filter)
    texts = [text for q in request.questions for text in (q.a, q.b, q.c, q.expected or q.a)]
    ids, statuses = locate(snapshot, model, texts, exact=request.exact)
    response = pb.AnalogiesResponse(
        build=snapshot.id, results=(pb.AnalogiesResponse.Result(status=s) for s in _worst(statuses, 4))
    )
    questions = np.array(ids, int).reshape(-1, 4)
    answerable = np.flatnonzero((questions >= 0).all(axis=1))
    multiply = request.method == request.METHOD_MULTIPLY
    for place, scores in zip(
        answerable, analogy_scores(snapshot.vectors(model), questions[answerable, :3], multiply=multiply), strict=True
    ):
        check_deadline()
        scores[excluded] = -np.inf
        top = best(scores, limit)
        snapshot.messages.fill(response.results[place], candidate_list(top, scores[top]))
        response.results[place].correct = bool(questions[place, 3] in top[:1])
    return response


def vectors(call: Call, request: pb.VectorsRequest) -> Iterator[pb.VectorsResponse]:
    check_count(request.terms, "terms", MAX_BATCH)
    snapshot = call.snapshot(request.build)
    model = snapshot.model(request.model)
    rows = snapshot.vectors(model).rows
    for term, status in zip(*locate(snapshot, model, request.terms, exact=request.exact), strict=True):
        response = pb.VectorsResponse(build=snapshot.id, status=status, dimensions=model.dimensions)
        if term >= 0:
            response.term = snapshot.terms[term].display
            if model.sparse:
                cells = slice(*rows.indptr[term : term + 2])
                response.indices.extend(rows.indices[cells].tolist())
            response.values.extend((rows.data[cells] if model.sparse else rows[term]).tolist())
        yield response


def _worst(statuses: Sequence["pb.Status.ValueType"], size: int) -> list["pb.Status.ValueType"]:
    """One status for each so many: OK only where all are."""
    return [max(statuses[at : at + size]) for at in range(0, len(statuses), size)]


def _similarity(status: "pb.Status.ValueType", score: float) -> pb.Similarity:
    return pb.Similarity(status=status, score=score if status == pb.STATUS_OK else 0)
