"""Builds and rebuilds, against gensim and the earlier release."""

import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from gensim.models import Word2Vec

from benchmarks.processes import Measurement, Release, configure, seconds
from ingest.compute.workers import Workers
from ingest.config import Config, load_config
from ingest.corpus.blocks import source_documents
from ingest.pipeline import prepare
from ingest.prepared import Prepared
from ingest.vectors.settings import Word2VecSettings
from ingest.vectors.word2vec_training import gensim_arguments
from termspace import Client, pb
from termspace.base.arrays import runs

_SMALL_WORDS = 50_000
_DECISIONS = 20
_LONGEST_TEXT = 10_000  # gensim silently cuts what is longer


def building_rows(config_file: Path, ours: Release, earlier: Release) -> Iterator[Measurement]:
    """Our home must be empty, and be the environment's. The earlier release's must have this build."""
    config, first = load_config(config_file), ours.build(config_file)
    with Workers() as workers:
        prepared = prepare(config, workers)
    gensim = _skip_gram_seconds(prepared, workers.processes)
    yield Measurement("From an empty cache to the first answers", first.seconds_to_answers, gensim, "s", "gensim")
    yield Measurement(f"The whole default build, in {first.gigabytes:.2f} GB", first.seconds, gensim, "s", "gensim")

    unchanged = earlier.build(config_file).seconds
    earlier.run("ingest", "prune", "--space", config.space, "--keep", 0)
    yield Measurement("A rebuild with nothing changed", ours.build(config_file).seconds, unchanged, "s", "0.1.0")
    _decide(ours, config, prepared)
    after = ours.build(config_file).seconds
    yield Measurement(f"A rebuild after {_DECISIONS} decisions", after, unchanged, "s", "0.1.0, unchanged")

    with TemporaryDirectory() as folder:
        small = _small_corpus(prepared, Path(folder))
        now = ours._replace(home=Path(folder, "ours")).build(small)
        before = earlier._replace(home=Path(folder, "earlier")).build(small)
    yield Measurement(f"A build of {_SMALL_WORDS:,} words", now.seconds, before.seconds, "s", "0.1.0")


def _skip_gram_seconds(prepared: Prepared, threads: int) -> float:
    """On the documents' lemmas, held in memory. Every epoch does the same work, so one is timed."""
    texts, lemmas = [], prepared.lexicon.lemmas
    for block in (slot.load() for slot in prepared.corpus.blocks):
        for _, document in runs(block.documents):
            words = [lemmas[id_] for id_ in prepared.lexicon.lemma_of[block.forms[document]].tolist()]
            texts += [words[start : start + _LONGEST_TEXT] for start in range(0, len(words), _LONGEST_TEXT)]
    settings = Word2VecSettings()
    model = Word2Vec(**gensim_arguments(settings), workers=threads)
    counting = seconds(lambda: model.build_vocab(texts))
    return counting + settings.epochs * seconds(lambda: model.train(texts, total_examples=len(texts), epochs=1))


def _decide(release: Release, config: Config, prepared: Prepared) -> None:
    terms = prepared.vocabulary.terms[100 : 100 + _DECISIONS]
    with release.service() as service, Client(service.address, space=config.space) as client:
        for term in terms:
            [first] = client.related(term.key, "synonym", limit=1).candidates
            decision = pb.DecideRequest(
                term=term.key, related=first.term, relation=pb.RELATION_SYNONYM, verdict=pb.VERDICT_ACCEPTED
            )
            client.call(client.stub.Decide, decision)


def _small_corpus(prepared: Prepared, folder: Path) -> Path:
    """The corpus's first sentences."""
    words, taken = 0, []
    for sentence in chain.from_iterable(document.sentences for document in source_documents(prepared.corpus.pieces)):
        if words >= _SMALL_WORDS:
            break
        words += len(sentence.split())
        taken.append(sentence)
    documents = ({"text": "\n".join(taken[start : start + 100])} for start in range(0, len(taken), 100))
    (folder / "small.jsonl").write_text("\n".join(map(json.dumps, documents)), encoding="utf-8")
    language = prepared.corpus.language.code
    return configure(folder, {"space": "small", "language": language, "corpus": {"paths": ["small.jsonl"]}})
