"""The neighbourhood graph around a term."""

from functools import cache

import numpy as np

from service.builds.ranking import Ranking, source_of, stored_name
from service.call import Call
from service.limits import page_size
from termspace import pb
from termspace.base.deadline import check_deadline

_MOST_NODES = 1000


def graph(call: Call, request: pb.GraphRequest) -> pb.GraphResponse:
    snapshot = call.snapshot(request.build)
    k, depth = page_size(request.k, 10, 20, "k"), page_size(request.depth, 1, 3, "depth")
    source, allowed = source_of(snapshot, request), snapshot.dictionary.allowed(request.filter)
    centre = snapshot.dictionary.resolve(request.term, exact=request.exact).term
    allowed[centre] = True
    mutual, symmetric = request.kind == request.KIND_MUTUAL, request.kind == request.KIND_SYMMETRIC

    @cache
    def nearest(term: int) -> dict[int, float]:
        check_deadline()
        return {other: score for other, score, *_ in Ranking(snapshot, source, [term]).top(k, allowed).tolist()}

    def joined(term: int) -> list[int]:
        if mutual:
            return [other for other in nearest(term) if term in nearest(other)]
        if not symmetric:
            return list(nearest(term))
        # Only the stored lists can tell who points here.
        lists = snapshot.lists[stored_name(source)]
        listed = lists.records["term"]
        places = np.flatnonzero(listed == term)
        owners = np.searchsorted(lists.bounds, places, "right") - 1
        pointing = [
            owner
            for owner, place in zip(owners.tolist(), places.tolist(), strict=True)
            if allowed[owner] and np.count_nonzero(allowed[listed[lists.bounds[owner] : place]]) < k
        ]
        return [*nearest(term), *pointing]

    depths = {centre: 0}
    for step in range(depth):
        for term in [term for term in depths if depths[term] == step]:
            for other in joined(term):
                if len(depths) < _MOST_NODES:
                    depths.setdefault(other, step + 1)

    response, places = pb.GraphResponse(build=snapshot.id), {term: place for place, term in enumerate(depths)}
    for term, place in places.items():
        response.nodes.add(term=snapshot.terms[term].display, depth=depths[term])
        for other, score in nearest(term).items():
            if other in places:
                both_ways = term in nearest(other)
                repeated = both_ways and (mutual or symmetric) and places[other] < place
                if not repeated and (both_ways or not mutual):
                    response.edges.add(source=place, target=places[other], score=score)
    return response
