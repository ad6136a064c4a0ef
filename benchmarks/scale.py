"""Ten times the text, and 300,000 terms: python -m benchmarks.scale corpus|vocabulary --config FILE"""

import json
import os
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
from typer import Option

from benchmarks.processes import Installation, configure
from ingest.compute.workers import Workers
from ingest.config import cache_of, load_config
from ingest.corpus.reading import read_corpus
from termspace import Client, pb
from termspace.base.command import new_app, out, print_table, run
from termspace.store.builds.listing import find_build, read_summaries
from termspace.store.builds.reading import StoredBuild
from termspace.store.database import Database

app = new_app("Build from a configuration's corpus at a larger scale, in a temporary database.")

Config = Annotated[Path, Option()]


@app.command()
def corpus(config: Config, times: int = 10) -> None:
    """Build one BOW model from the corpus, and then from so many times as much text."""
    loaded, costs = load_config(config), []
    assert loaded.corpus
    with Workers() as workers:
        pieces = read_corpus(loaded.corpus, loaded.language, cache_of(loaded), workers).pieces
    for copies in (1, times):
        with _scratch() as folder:
            for copy in range(copies):
                for number, piece in enumerate(pieces):
                    with (folder / f"{copy}-{number}.jsonl").open("w", encoding="utf-8") as file:
                        for document in piece.documents.load():
                            print(
                                json.dumps({"text": "\n".join(_varied(text, copy) for text in document.paragraphs)}),
                                file=file,
                            )
            table = {
                "space": "scale",
                "language": loaded.language,
                "corpus": {"paths": ["*.jsonl"]},
                "models": {"narrow": {"kind": "bow"}},
            }
            costs.append(Installation().build(configure(folder, table)))
            with Database() as database:
                [summary] = read_summaries(database, [find_build(database, None, None)]).values()
        out.print(f"{summary.tokens:,} tokens: {costs[-1].seconds:.0f} s, {costs[-1].gigabytes:.2f} GB")
    longer, larger = np.divide(costs[1][:2], costs[0][:2])
    out.print(f"{longer:.1f} times the time, and {larger:.2f} times the memory")


@app.command()
def vocabulary(config: Config, size: int = 300_000) -> None:
    """Build word forms with a sparse model and an indexed dense one, and time their live searches."""
    loaded = load_config(config)
    assert loaded.corpus
    dense = {
        "kind": "bow",
        "reduce": "svd",
        "dimensions": 100,
        "contexts": 10_000,
        "direction": "left+right",
        "index": "hnsw",
    }
    table = {
        "space": "scale",
        "language": loaded.language,
        "corpus": {"paths": list(map(str, loaded.corpus.paths))},
        "annotation": {"annotator": "none"},
        "vocabulary": {"size": size, "phrases": 0},
        "models": {"sparse": {"kind": "bow"}, "dense": dense},
    }
    with _scratch() as folder:
        cost = Installation().build(configure(folder, table))
        with Database() as database, Installation().service() as service, Client(service.address) as client:
            stored = StoredBuild(database, find_build(database, None, None).id)
            terms, model = stored.terms(), stored.models()["dense"]
            out.print(f"{len(terms):,} terms: {cost.seconds:.0f} s, {cost.gigabytes:.2f} GB")
            listed = stored.lists("dense", len(terms)).lengths
            sample = random.Random(0).sample([id_ for id_ in sorted(stored.with_vector(model)) if not listed[id_]], 100)
            times: dict[str, list[float]] = {}
            recalls = []
            for id_ in sample:
                moments = [time.perf_counter()]
                for request in (pb.NeighboursRequest(term=terms[id_].key, model=name) for name in ("sparse", "dense")):
                    found = client.call(client.stub.Neighbours, request).candidates
                    moments.append(time.perf_counter())
                query, others = stored.vectors(model, range(id_, id_ + 1))[0], np.arange(len(terms)) != id_
                exact = stored.nearest(model._replace(approximate=False), query, others, len(found))
                moments.append(time.perf_counter())
                client.related(terms[id_].key, "synonym")
                for name, seconds in zip(
                    ("sparse", "HNSW", "exact pgvector", "related"),
                    np.diff([*moments, time.perf_counter()]),
                    strict=True,
                ):
                    times.setdefault(name, []).append(seconds * 1000)
                recalls.append(np.mean([candidate.score >= exact["score"][-1] - 1e-6 for candidate in found]))
    print_table(["live search", "median ms"], ((name, float(np.median(some))) for name, some in times.items()))
    out.print(f"HNSW finds {np.mean(recalls):.1%} of the true top 20")


def _varied(paragraph: str, copy: int) -> str:
    """Each copy begins at another word and ends in its own number, so that none is a repeat."""
    words = paragraph.split()
    turn = copy * len(words) // 11
    return " ".join([*words[turn:], *words[:turn], str(copy)])


@contextmanager
def _scratch() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        os.environ.update(TERMSPACE_HOME=f"{folder}/home", TERMSPACE_DSN="")
        yield Path(folder)


if __name__ == "__main__":
    run(app)
