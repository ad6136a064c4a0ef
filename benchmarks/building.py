"""A build from nothing, against gensim's training alone: python -m benchmarks.building --config FILE"""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from gensim.models import Word2Vec
from typer import Option

from benchmarks.processes import cost_of_build
from ingest.config import load_config
from ingest.models.word2vec_training import gensim_arguments
from ingest.prepared import prepare
from ingest.workers import Workers
from termspace.command import new_app, out, run

app = new_app("Time a build with an empty cache, and gensim on its word2vec model and the same lemmas.")


@app.command()
def main(config: Annotated[Path, Option()]) -> None:
    loaded = load_config(config)
    settings = next(model for model in loaded.models.values() if model.kind == "word2vec")
    with TemporaryDirectory() as folder, Workers() as workers:
        os.environ.update(TERMSPACE_HOME=folder, TERMSPACE_DSN="")
        ours, prepared = cost_of_build(config), prepare(loaded, workers)
        lemmas = prepared.lexicon.lemmas
        texts = [[lemmas[id_] for id_ in text] for text in Texts(prepared.corpus, prepared.lexicon, lambda _: None)]
    started = time.monotonic()
    Word2Vec(texts, **gensim_arguments(settings), workers=workers.processes)
    theirs = time.monotonic() - started
    out.print(f"The build: {ours.seconds:.0f} s and {ours.gigabytes:.2f} GB")
    out.print(f"gensim alone: {theirs:.0f} s. Ratio: {ours.seconds / theirs:.2f}")


if __name__ == "__main__":
    run(app)
