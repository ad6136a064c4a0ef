"""A query's full ranking: its stored head, and then a live search of the other terms."""

from collections.abc import Collection, Sequence

import numpy as np
from scipy import sparse

from service.builds.phrases import term_of
from service.builds.snapshot import Snapshot
from service.messages import relation_of
from termspace import pb
from termspace.base.arrays import Mask, Matrix, Records, Scores
from termspace.errors import InvalidInputError, NotFoundError
from termspace.relations.candidates import Candidates
from termspace.relations.features import describe
from termspace.relations.kinds import Direction, Relation
from termspace.relations.lists import PROPOSAL, list_name
from termspace.relations.queries import Seed, candidates_of
from termspace.relations.scoring import UNRELATED, full_ranking
from termspace.store.builds.reading import ModelInfo
from termspace.vectors.lists import CANDIDATE, candidate_list
from termspace.vectors.on_request import Phrase
from termspace.vectors.similarity import best, combine, ranks

Source = ModelInfo | Relation

_NO_CANDIDATES = np.empty(0, CANDIDATE)
_NO_PROPOSALS = np.empty(0, PROPOSAL)


def source_of(snapshot: Snapshot, request: pb.BatchRequest | pb.RankRequest | pb.GraphRequest) -> Source:
    return relation_of(request.relation) if request.HasField("relation") else snapshot.model(request.model)


def stored_name(source: Source) -> str:
    return list_name(source) if isinstance(source, Relation) else source.name


class Seeds:
    """What is asked about. The rankers' view of it is made once, for all the relations that need it."""

    def __init__(self, snapshot: Snapshot, positive: Sequence[Seed], negative: Sequence[Seed] = ()) -> None:
        self.snapshot, self.positive, self.negative = snapshot, positive, negative
        self.all = [*positive, *negative]
        self._described: tuple[Candidates, Scores] | None = None

    def described(self) -> tuple[Candidates, Scores]:
        """The candidates, and their features."""
        if self._described is None:
            candidates = candidates_of(self.snapshot.facts(), self.positive)
            self._described = candidates, describe(candidates)
        return self._described


class Ranking:
    def __init__(self, source: Source, seeds: Seeds) -> None:
        self._snapshot, self._source, self._seeds = seeds.snapshot, source, seeds
        self._head = _NO_PROPOSALS if isinstance(source, Relation) else _NO_CANDIDATES
        if len(seeds.all) == 1 and isinstance(seeds.all[0], int):
            self._head = self._snapshot.lists[stored_name(source)][seeds.all[0]]
        if not len(self._head):
            for seed in seeds.all:
                require_vector(self._snapshot, source, seed)

    def top(self, count: int, allowed: Mask | None = None, direction: Direction | None = None) -> Records:
        """A model's CANDIDATEs or a relation's PROPOSALs, best first, as far as they have any similarity."""
        found = self._head if allowed is None else self._head[allowed[self._head["term"]]]
        if direction is not None:
            found = found[found["direction"] == direction]
        if len(found) < count:
            found = np.concatenate([found, self._beyond_head(count - len(found), allowed, direction)])
        found, least = found[:count], UNRELATED if isinstance(self._source, Relation) else 0
        return found[found["score"] > least] if len(found) and found["score"][-1] <= least else found

    def ranks(self, targets: Sequence[int], allowed: Mask) -> list[int]:
        """From 1, and 0 for a target that is not in the ranking."""
        head = self._head["term"][allowed[self._head["term"]]].tolist()
        places = {term: place for place, term in enumerate(head, 1)}
        rest = self._rest(allowed)
        if deeper := [target for target in targets if rest[target]]:
            scores = np.where(rest, self._live()["score"], -np.inf)
            places.update(zip(deeper, (len(head) + ranks(scores, deeper)).tolist(), strict=True))
        return [places.get(target, 0) for target in targets]

    def _beyond_head(self, count: int, allowed: Mask | None, direction: Direction | None) -> Records:
        rest = self._rest(allowed)
        if not isinstance(self._source, Relation) and not self._source.sparse:
            return self._snapshot.stored.nearest(self._source, self._query(self._source)[0], rest, count)
        live = self._live()
        if direction is not None:
            rest &= live["direction"] == direction
        return live[best(np.where(rest, live["score"], -np.inf), count)]

    def _rest(self, allowed: Mask | None) -> Mask:
        rest = self._snapshot.known(self._source) & (True if allowed is None else allowed)
        rest[self._head["term"]] = False
        rest[[seed for seed in self._seeds.all if isinstance(seed, int)]] = False
        return rest

    def _live(self) -> Records:
        """Every term, by id."""
        if isinstance(self._source, Relation):
            return full_ranking(*self._seeds.described(), self._source)
        scores = self._snapshot.vectors(self._source).cosines(self._query(self._source))[0]
        return candidate_list(np.arange(len(scores)), scores)

    def _query(self, model: ModelInfo) -> Matrix:
        rows = [row_of(self._snapshot, model, seed) for seed in self._seeds.all]
        signs = [1] * len(self._seeds.positive) + [-1] * len(self._seeds.negative)
        query = combine(sparse.vstack(rows) if model.sparse else np.vstack(rows), signs)
        if not abs(query).sum():
            raise InvalidInputError("the positive and negative seeds cancel each other out")
        return query


def row_of(snapshot: Snapshot, model: ModelInfo, seed: Seed) -> Matrix:
    """A dense model is searched in Postgres, so it is not loaded for one row."""
    if isinstance(seed, Phrase):
        return seed.row(model.name)
    if model.sparse:
        return snapshot.vectors(model).rows[[seed]]
    return snapshot.stored.vectors(model, range(seed, seed + 1))


def models_of(snapshot: Snapshot, source: Source) -> Collection[str]:
    return snapshot.ranked_by.keys() if isinstance(source, Relation) else [source.name]


def has_vector(snapshot: Snapshot, source: Source, seed: Seed) -> bool:
    if isinstance(seed, Phrase):
        return any(map(seed.has_row, models_of(snapshot, source)))
    return bool(snapshot.known(source)[seed])


def require_vector(snapshot: Snapshot, source: Source, seed: Seed) -> None:
    if not has_vector(snapshot, source, seed):
        term = term_of(snapshot, seed)
        where = "any model" if isinstance(source, Relation) else f"the model '{source.name}'"
        cause = "no context was counted for it, or it is too rare to be trained, or the pretrained vectors lack it"
        if isinstance(seed, Phrase) and not term.frequency:
            cause = "it is not in the corpus, and this build knows none of its words"
        raise NotFoundError(f"'{term.display}' has no vector in {where}: {cause}")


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
