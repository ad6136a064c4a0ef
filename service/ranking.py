"""A query's full ranking: its stored head, and then a live search of the other terms."""

from collections.abc import Sequence

import numpy as np

from service.messages import relation_of
from service.snapshot import Snapshot
from termspace import pb
from termspace.build import CANDIDATE, Records, candidate_list, list_name
from termspace.errors import InvalidInputError, NotFoundError
from termspace.ranking.scoring import full_ranking
from termspace.relations import Direction, Relation
from termspace.similarity import Ids, Mask, Matrix, Scores, best, combine, ranks
from termspace.store.reading import ModelInfo

Source = ModelInfo | Relation

_NO_HEAD = np.empty(0, CANDIDATE)


def source_of(snapshot: Snapshot, request: pb.BatchRequest | pb.RankRequest | pb.GraphRequest) -> Source:
    return relation_of(request.relation) if request.HasField("relation") else snapshot.model(request.model)


def stored_name(source: Source) -> str:
    return list_name(source) if isinstance(source, Relation) else source.name


class Ranking:
    def __init__(self, snapshot: Snapshot, source: Source, seeds: Sequence[int], negative: Sequence[int] = ()) -> None:
        self._snapshot, self._source, self._seeds, self._negative = snapshot, source, seeds, negative
        alone = len(seeds) == 1 and not negative
        self._head = snapshot.lists[stored_name(source)].get(seeds[0], _NO_HEAD) if alone else _NO_HEAD
        if not len(self._head):
            for seed in (*seeds, *negative):
                require_vector(snapshot, source, seed)

    def top(self, count: int, allowed: Mask | None = None, direction: Direction | None = None) -> Records:
        """CANDIDATEs, best first."""
        head = self._head if allowed is None else self._head[allowed[self._head["term"]]]
        if direction is not None:
            head = head[head["direction"] == direction]
        if len(head) >= count:
            return head[:count]
        rest, wanted = self._rest(allowed), count - len(head)
        if not isinstance(self._source, Relation) and not self._source.sparse:
            return np.concatenate(
                [head, self._snapshot.stored.nearest(self._source, self._query(self._source)[0], rest, wanted)]
            )
        scores, directions = self._live()
        ids = best(np.where(rest if direction is None else rest & (directions == direction), scores, -np.inf), wanted)
        return np.concatenate([head, candidate_list(ids, scores[ids], directions[ids])])

    def ranks(self, targets: Sequence[int], allowed: Mask) -> list[int]:
        """From 1, and 0 for a target that is not in the ranking."""
        head = self._head["term"][allowed[self._head["term"]]].tolist()
        places = {term: place for place, term in enumerate(head, 1)}
        rest = self._rest(allowed)
        if deeper := [target for target in targets if rest[target]]:
            places.update(
                zip(deeper, (len(head) + ranks(np.where(rest, self._live()[0], -np.inf), deeper)).tolist(), strict=True)
            )
        return [places.get(target, 0) for target in targets]

    def _rest(self, allowed: Mask | None) -> Mask:
        rest = self._snapshot.known(self._source) & (True if allowed is None else allowed)
        rest[self._head["term"]] = rest[[*self._seeds, *self._negative]] = False
        return rest

    def _live(self) -> tuple[Scores, Ids]:
        if isinstance(self._source, Relation):
            return full_ranking([self._snapshot.facts().candidates(seed) for seed in self._seeds], self._source)
        scores = self._snapshot.vectors(self._source).cosines(self._query(self._source, in_memory=True))[0]
        return scores, np.zeros(len(scores), np.int8)

    def _query(self, model: ModelInfo, *, in_memory: bool = False) -> Matrix:
        seeds = [*self._seeds, *self._negative]
        if in_memory:
            rows = self._snapshot.vectors(model).rows[seeds]
        else:
            rows = np.vstack([self._snapshot.stored.vectors(model, range(seed, seed + 1)) for seed in seeds])
        query = combine(rows, [1] * len(self._seeds) + [-1] * len(self._negative))
        if not abs(query).sum():
            raise InvalidInputError("the positive and negative seeds cancel each other out")
        return query


def require_vector(snapshot: Snapshot, source: Source, term: int) -> None:
    if not snapshot.known(source)[term]:
        where = "any model" if isinstance(source, Relation) else f"the model '{source.name}'"
        raise NotFoundError(
            f"'{snapshot.terms[term].display}' has no vector in {where}: no context was counted for it, "
            "or it is too rare to be trained, or the imported file lacks it"
        )


def locate(
    snapshot: Snapshot, source: Source, texts: Sequence[str], *, exact: bool = False
) -> tuple[list[int], list["pb.Status.ValueType"]]:
    """For each text its term, or -1 where it has no vector; and its status."""
    found = {text: snapshot.dictionary.find(text, exact=exact) for text in set(texts)}
    statuses = snapshot.dictionary.why_missing([text for text in found if not found[text]])
    known = snapshot.known(source)
    ids = {text: hit.term for text, hit in found.items() if hit and known[hit.term]}
    statuses |= dict.fromkeys(ids, pb.STATUS_OK)
    return [ids.get(text, -1) for text in texts], [statuses.get(text, pb.STATUS_NO_VECTOR) for text in texts]
