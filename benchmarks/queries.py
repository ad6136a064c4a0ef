"""Queries, against an empty grpcio call, gensim and pgvector."""

import random
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import grpc
import numpy as np
from gensim.models import KeyedVectors
from google.protobuf.empty_pb2 import Empty

from benchmarks.processes import Installation, Measurement, listening, seconds
from termspace import Client, pb
from termspace.store.builds.reading import StoredBuild

Ask = Callable[[str], object]

_TIMED = 2000
_BATCH = 10_000
_CLIENTS = 32
_TURNS = 4
_EMPTY = "an empty call"


def query_rows(space: str, stored: StoredBuild, ours: Installation) -> Iterator[Measurement]:
    """Each asks for the top 20. Cold means that the service has not answered for that term before."""
    terms, models = [term.key for term in stored.terms()], list(stored.models().values())
    dense = next(model for model in models if not model.sparse)
    keyed, everything = KeyedVectors(dense.dimensions), np.ones(len(terms), bool)
    keyed.add_vectors(terms, stored.vectors(dense, range(len(terms))))
    known = [terms[id_] for id_ in sorted(set(stored.with_vector(dense)) & set(stored.with_vector(models[0])))]
    random.Random(0).shuffle(known)
    with (
        ours.service() as service,
        listening(sys.executable, "-m", "benchmarks.empty_server") as floor,
        Client(service.address, space=space) as client,
        grpc.insecure_channel(floor.address) as channel,
    ):
        call = channel.unary_unary("/Empty/Call", Empty.SerializeToString, Empty.FromString)
        served: dict[str, Ask] = {_EMPTY: lambda _: call(Empty()), **_asks(client, space)}
        _medians(served, known[-200:])  # opens the connections
        cold = _medians(served, known[:_TIMED])
        rates = _rates(served, known[_TIMED:-200])
        for name in ("Neighbours", "Related"):
            yield Measurement(f"A cold query: {name}", cold[name], cold[_EMPTY], "ms", _EMPTY)
            yield Measurement(
                f"{_CLIENTS} clients, cold: {name}", rates[name], rates[_EMPTY], "calls/s", "an empty server"
            )

        exact = _medians({"pgvector": lambda term: stored.nearest(dense, keyed[term], everything, 20)}, known[:200])
        yield Measurement("A cold query: Neighbours", cold["Neighbours"], exact["pgvector"], "ms", "exact pgvector")
        batch = (known * (1 + _BATCH // len(known)))[:_BATCH]
        batched = seconds(lambda: list(client.batch(batch, model=dense.name)))
        looped = seconds(lambda: [keyed.most_similar(term, topn=20) for term in batch])
        yield Measurement(f"A batch of {_BATCH:,} terms", batched, looped, "s", "gensim's most_similar")


def _asks(client: Client, space: str) -> dict[str, Ask]:
    stub, synonym = client.stub, pb.RELATION_SYNONYM
    return {
        "Neighbours": lambda term: stub.Neighbours(pb.NeighboursRequest(space=space, term=term)),
        "Related": lambda term: stub.Related(pb.RelatedRequest(space=space, term=term, relation=synonym)),
    }


def _medians(asks: Mapping[str, Ask], terms: Sequence[str]) -> dict[str, float]:
    """In turns of 50 calls, so that a busy moment slows all alike."""
    times: dict[str, list[float]] = {name: [] for name in asks}
    for start in range(0, len(terms), 50):
        for name, ask in asks.items():
            times[name] += [seconds(partial(ask, term)) for term in terms[start : start + 50]]
    return {name: float(np.median(some)) * 1000 for name, some in times.items()}


def _rates(asks: Mapping[str, Ask], terms: Sequence[str]) -> dict[str, float]:
    """Calls a second, likewise in turns."""
    spent = dict.fromkeys(asks, 0.0)
    for turn in range(_TURNS):
        for name, ask in asks.items():
            spent[name] += seconds(partial(_all_at_once, ask, terms[turn::_TURNS]))
    return {name: len(terms) / total for name, total in spent.items()}


def _all_at_once(ask: Ask, terms: Sequence[str]) -> None:
    with ThreadPoolExecutor(_CLIENTS) as pool:
        list(pool.map(lambda number: [ask(term) for term in terms[number::_CLIENTS]], range(_CLIENTS)))
