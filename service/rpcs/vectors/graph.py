"""The neighbourhood graph around a term."""

from collections.abc import Iterator

import numpy as np

from service.builds.phrases import resolve_seed, term_of
from service.builds.ranking import Ranking, Seeds, Source, source_of, stored_name
from service.builds.snapshot import Snapshot
from service.call import Call
from service.limits import page_size
from termspace import pb
from termspace.base.arrays import Mask
from termspace.base.deadline import check_deadline
from termspace.relations.queries import Seed
from termspace.vectors.lists import LIST_LENGTH
from termspace.vectors.on_request import Phrase

_MOST_NODES = 1000


def graph(call: Call, request: pb.GraphRequest) -> pb.GraphResponse:
    snapshot = call.snapshot(request.build)
    k, depth = page_size(request.k, 10, 20, "k"), page_size(request.depth, 1, 3, "depth")
    if request.exact:
        centre: Seed = snapshot.dictionary.resolve(request.term, exact=True).term
    else:
        centre = resolve_seed(snapshot, request.term, call.generation).seed
    links = _Links(snapshot, source_of(snapshot, request), centre, k, snapshot.dictionary.allowed(request.filter))
    mutual, symmetric = request.kind == request.KIND_MUTUAL, request.kind == request.KIND_SYMMETRIC

    def joined(node: Seed) -> list[Seed]:
        if mutual:
            return [other for other in links.nearest(node) if node in links.nearest(other)]
        return [*links.nearest(node), *(links.pointing_to(node) if symmetric else ())]

    depths = {centre: 0}
    for step in range(depth):
        for node in [node for node in depths if depths[node] == step]:
            for other in joined(node):
                if len(depths) < _MOST_NODES:
                    depths.setdefault(other, step + 1)

    response, places = pb.GraphResponse(build=snapshot.id), {node: place for place, node in enumerate(depths)}
    for node, place in places.items():
        response.nodes.add(term=term_of(snapshot, node).display, depth=depths[node])
        for other, score in links.nearest(node).items():
            if other in places:
                both_ways = node in links.nearest(other)
                repeated = both_ways and (mutual or symmetric) and places[other] < place
                if not repeated and (both_ways or not mutual):
                    response.edges.add(source=place, target=places[other], score=score)
    return response


class _Links:
    """From each node to its `k` nearest, of those that score above zero."""

    def __init__(self, snapshot: Snapshot, source: Source, centre: Seed, k: int, allowed: Mask) -> None:
        self._snapshot, self._source, self._centre, self._k, self._allowed = snapshot, source, centre, k, allowed
        self._nearest: dict[Seed, dict[Seed, float]] = {}
        self._to_phrase: dict[Seed, float] = {}
        """A phrase is in no term's list, so its own scores say where it would stand in theirs."""
        if isinstance(centre, Phrase):
            self._to_phrase = self._ranked(centre, LIST_LENGTH)
        else:
            allowed[centre] = True

    def nearest(self, node: Seed) -> dict[Seed, float]:
        if node not in self._nearest:
            scores = self._ranked(node, self._k)
            if node in self._to_phrase:
                scores[self._centre] = self._to_phrase[node]
            self._nearest[node] = dict(sorted(scores.items(), key=lambda link: -link[1])[: self._k])
        return self._nearest[node]

    def pointing_to(self, node: Seed) -> Iterator[Seed]:
        """For a term, only the stored lists can tell."""
        if isinstance(node, Phrase):
            yield from (other for other in self._to_phrase if node in self.nearest(other))
            return
        lists = self._snapshot.lists[stored_name(self._source)]
        listed = lists.records["term"]
        places = np.flatnonzero((listed == node) & (lists.records["score"] > 0))
        owners = np.searchsorted(lists.bounds, places, "right") - 1
        for owner, place in zip(owners.tolist(), places.tolist(), strict=True):
            ahead = np.count_nonzero(self._allowed[listed[lists.bounds[owner] : place]])
            if self._allowed[owner] and ahead < self._k and node in self.nearest(owner):
                yield owner

    def _ranked(self, node: Seed, count: int) -> dict[Seed, float]:
        check_deadline()
        found = Ranking(self._source, Seeds(self._snapshot, [node])).top(count, self._allowed)
        return {other: score for other, score, *_ in found.tolist() if score > 0}
