"""Queries, against an empty grpcio call, gensim and pgvector: python -m benchmarks.queries --config FILE"""

import random
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Annotated

import grpc
import numpy as np
from gensim.models import KeyedVectors
from google.protobuf.empty_pb2 import Empty
from typer import Option

from benchmarks.processes import listening, seconds, service
from ingest.config import load_config
from termspace import Client, pb
from termspace.command import new_app, out, print_table, run
from termspace.store.builds import find_build
from termspace.store.database import Database
from termspace.store.reading import StoredBuild

Ask = Callable[[str], object]

_TIMED = 2000
_BATCH = 10_000
_CLIENTS = 32

app = new_app("Time queries to the active build of a space, which needs a dense model.")


@app.command()
def main(config: Annotated[Path, Option()]) -> None:
    space = load_config(config).space
    with (
        Database() as database,
        service() as address,
        listening(sys.executable, "-m", "benchmarks.empty_server") as floor,
        Client(address, space=space) as client,
        grpc.insecure_channel(floor) as channel,
    ):
        stored = StoredBuild(database, find_build(database, space, None).id)
        terms, models = [term.key for term in stored.terms()], list(stored.models().values())
        dense = next(model for model in models if not model.sparse)
        keyed, everything = KeyedVectors(dense.dimensions), np.ones(len(terms), bool)
        keyed.add_vectors(terms, stored.vectors(dense, range(len(terms))))
        known = [terms[id_] for id_ in sorted(set(stored.with_vector(dense)) & set(stored.with_vector(models[0])))]
        random.Random(0).shuffle(known)

        call = channel.unary_unary("/Empty/Call", Empty.SerializeToString, Empty.FromString)
        served: dict[str, Ask] = {
            "empty grpcio call": lambda _: call(Empty()),
            "neighbours": lambda term: client.stub.Neighbours(pb.NeighboursRequest(space=space, term=term)),
            "related": lambda term: client.stub.Related(
                pb.RelatedRequest(space=space, term=term, relation=pb.RELATION_SYNONYM)
            ),
        }
        peers: dict[str, Ask] = {
            "gensim most_similar, in process": partial(keyed.most_similar, topn=20),
            "pgvector, exact": lambda term: stored.nearest(
                dense._replace(approximate=False), keyed[term], everything, 20
            ),
        }
        _medians(served, known[-200:])  # opens the connections
        cold, warm, others = (
            _medians(asks, known[:count]) for asks, count in ((served, _TIMED), (served, _TIMED), (peers, 200))
        )
        rows = [
            *(
                (f"{name}, {state}", ms, ms / medians["empty grpcio call"])
                for state, medians in (("cold", cold), ("warm", warm))
                for name, ms in medians.items()
            ),
            *((name, ms, ms / cold["empty grpcio call"]) for name, ms in others.items()),
        ]
        print_table([f"top 20 of {len(terms):,} terms", "median ms", "× empty call"], rows)

        batch = (known * (1 + _BATCH // len(known)))[:_BATCH]
        ours = seconds(lambda: list(client.batch(batch, model=dense.name)))
        theirs = seconds(lambda: [keyed.most_similar(term, topn=20) for term in batch])
        out.print(
            f"\nA batch of {_BATCH:,} terms: {ours:.2f} s, {ours / theirs:.2f} × a loop over gensim ({theirs:.2f} s)\n"
        )

        loads = {name: _under_load(ask, known[_TIMED:]) for name, ask in served.items()}
        floor_rate = loads["empty grpcio call"][0]
        print_table(
            [f"{_CLIENTS} clients, cold", "calls a second", "× empty server", "p99 ms"],
            ((name, round(rate), rate / floor_rate, p99) for name, (rate, p99) in loads.items()),
        )


def _medians(asks: Mapping[str, Ask], terms: Sequence[str]) -> dict[str, float]:
    """In turns of 50 calls, so that a busy moment slows all alike."""
    times: dict[str, list[float]] = {name: [] for name in asks}
    for start in range(0, len(terms), 50):
        for name, ask in asks.items():
            times[name] += [seconds(partial(ask, term)) for term in terms[start : start + 50]]
    return {name: float(np.median(some)) * 1000 for name, some in times.items()}


def _under_load(ask: Ask, terms: Sequence[str]) -> tuple[float, float]:
    def client(number: int) -> list[float]:
        return [seconds(partial(ask, term)) for term in terms[number::_CLIENTS]]

    started = time.perf_counter()
    with ThreadPoolExecutor(_CLIENTS) as pool:
        times = np.concatenate(list(pool.map(client, range(_CLIENTS))))
    return len(times) / (time.perf_counter() - started), float(np.percentile(times, 99)) * 1000


if __name__ == "__main__":
    run(app)
