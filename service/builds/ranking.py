"""A query's full ranking: its stored head, and then a live search of the other terms."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from service.builds.phrases import Phrase, Seed, candidates_of, term_of
from service.builds.snapshot import Snapshot
from service.messages import relation_of
from termspace import pb
from termspace.base.arrays import Mask, Matrix, Records
from termspace.errors import InvalidInputError, NotFoundError
from termspace.relations.kinds import Direction, Relation
from termspace.relations.lists import PROPOSAL, list_name
from termspace.relations.scoring import full_ranking
from termspace.store.builds.reading import ModelInfo
from termspace.vectors.lists import CANDIDATE, candidate_list
from termspace.vectors.similarity import best, combine, ranks

Source = ModelInfo | Relation

_NO_CANDIDATES = np.empty(0, CANDIDATE)
_NO_PROPOSALS = np.empty(0, PROPOSAL)


def source_of(snapshot: Snapshot, request: pb.BatchRequest | pb.RankRequest | pb.GraphRequest) -> Source:
    return relation_of(request.relation) if request.HasField("relation") else snapshot.model(request.model)


def stored_name(source: Source) -> str:
    return list_name(source) if isinstance(source, Relation) else source.name


class Ranking:
    def __init__(
        self, snapshot: Snapshot, source: Source, seeds: Sequence[Seed], negative: Sequence[Seed] = ()
    ) -> None:
        self._snapshot, self._source, self._seeds, self._negative = snapshot, source, seeds, negative
        self._head = _NO_PROPOSALS if isinstance(source, Relation) else _NO_CANDIDATES
        if len(seeds) == 1 and not negative and isinstance(seeds[0], int):
            self._head = snapshot.lists[stored_name(source)][seeds[0]]
        if not len(self._head):
            for seed in (*seeds, *negative):
                require_vector(snapshot, source, seed)

    def top(self, count: int, allowed: Mask | None = None, direction: Direction | None = None) -> Records:
        """A model's CANDIDATEs or a relation's PROPOSALs, best first."""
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
        live = self._live()
        if direction is not None:
            rest &= live["direction"] == direction
        return np.concatenate([head, live[best(np.where(rest, live["score"], -np.inf), wanted)]])

    def ranks(self, targets: Sequence[int], allowed: Mask) -> list[int]:
        """From 1, and 0 for a target that is not in the ranking."""
        head = self._head["term"][allowed[self._head["term"]]].tolist()
        places = {term: place for place, term in enumerate(head, 1)}
        rest = self._rest(allowed)
        if deeper := [target for target in targets if rest[target]]:
            scores = np.where(rest, self._live()["score"], -np.inf)
            places.update(zip(deeper, (len(head) + ranks(scores, deeper)).tolist(), strict=True))
        return [places.get(target, 0) for target in targets]

    def _rest(self, allowed: Mask | None) -> Mask:
        rest = self._snapshot.known(self._source) & (True if allowed is None else allowed)
        rest[self._head["term"]] = False
        rest[[seed for seed in (*self._seeds, *self._negative) if isinstance(seed, int)]] = False
        return rest

    def _live(self) -> Records:
        """Every term, by id."""
        if isinstance(self._source, Relation):
            return full_ranking(candidates_of(self._snapshot, self._seeds), self._source)
        scores = self._snapshot.vectors(self._source).cosines(self._query(self._source, in_memory=True))[0]
        return candidate_list(np.arange(len(scores)), scores)

    def _query(self, model: ModelInfo, *, in_memory: bool = False) -> Matrix:
        def row(seed: Seed) -> Matrix:
            if isinstance(seed, Phrase):
                return seed.row(model)
            if in_memory:
                return self._snapshot.vectors(model).rows[[seed]]
            return self._snapshot.stored.vectors(model, range(seed, seed + 1))

        rows = [row(seed) for seed in (*self._seeds, *self._negative)]
        query = combine(
            sparse.vstack(rows) if model.sparse else np.vstack(rows),
            [1] * len(self._seeds) + [-1] * len(self._negative),
        )
        if not abs(query).sum():
            raise InvalidInputError("the positive and negative seeds cancel each other out")
        return query


def has_vector(snapshot: Snapshot, source: Source, seed: Seed) -> bool:
    if not isinstance(seed, Phrase):
        return bool(snapshot.known(source)[seed])
    models = snapshot.ranked_by.values() if isinstance(source, Relation) else [source]
    return any(abs(seed.row(model)).sum() for model in models)


def require_vector(snapshot: Snapshot, source: Source, seed: Seed) -> None:
    if not has_vector(snapshot, source, seed):
        where = "any model" if isinstance(source, Relation) else f"the model '{source.name}'"
        raise NotFoundError(
            f"'{term_of(snapshot, seed).display}' has no vector in {where}: no context was counted for it, "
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
