"""Builds and rebuilds, against gensim and the first build."""

from collections.abc import Iterator
from pathlib import Path

from gensim.models import Word2Vec

from benchmarks.processes import Installation, Measurement, seconds
from ingest.compute.workers import Workers
from ingest.config import Config, load_config
from ingest.pipeline import prepare
from ingest.prepared import Prepared
from termspace import Client, pb
from termspace.base.arrays import runs

_DECISIONS = 20
_PEER = {"sg": 1, "vector_size": 300, "negative": 10, "window": 9, "sample": 1e-5, "min_count": 5}
_PEER_EPOCHS = 5
_LONGEST_TEXT = 10_000  # gensim silently cuts what is longer


def building_rows(config_file: Path, ours: Installation) -> Iterator[Measurement]:
    """The home must be empty, and be the environment's."""
    config, first = load_config(config_file), ours.build(config_file)
    with Workers() as workers:
        prepared = prepare(config, workers)
    gensim = _skip_gram_seconds(prepared, workers.processes)
    yield Measurement("From an empty cache to the first answers", first.seconds_to_answers, gensim, "s", "gensim")
    yield Measurement(f"The whole default build, in {first.gigabytes:.2f} GB", first.seconds, gensim, "s", "gensim")

    unchanged = ours.build(config_file).seconds
    yield Measurement("A rebuild with nothing changed", unchanged, first.seconds, "s", "the first build")
    _decide(ours, config, prepared)
    after = ours.build(config_file).seconds
    yield Measurement(f"A rebuild after {_DECISIONS} decisions", after, first.seconds, "s", "the first build")


def _skip_gram_seconds(prepared: Prepared, threads: int) -> float:
    """On the documents' lemmas, held in memory. Every epoch does the same work, so one is timed."""
    texts, lemmas = [], prepared.lexicon.lemmas
    for block in (slot.load() for slot in prepared.corpus.blocks):
        for _, document in runs(block.documents):
            words = [lemmas[id_] for id_ in prepared.lexicon.lemma_of[block.forms[document]].tolist()]
            texts += [words[start : start + _LONGEST_TEXT] for start in range(0, len(words), _LONGEST_TEXT)]
    model = Word2Vec(**_PEER, workers=threads)
    counting = seconds(lambda: model.build_vocab(texts))
    return counting + _PEER_EPOCHS * seconds(lambda: model.train(texts, total_examples=len(texts), epochs=1))


def _decide(installation: Installation, config: Config, prepared: Prepared) -> None:
    terms = prepared.vocabulary.terms[100 : 100 + _DECISIONS]
    with installation.service() as service, Client(service.address, space=config.space) as client:
        for term in terms:
            [first] = client.related(term.key, "synonym", limit=1).candidates
            decision = pb.DecideRequest(
                term=term.key, related=first.term, relation=pb.RELATION_SYNONYM, verdict=pb.VERDICT_ACCEPTED
            )
            client.call(client.stub.Decide, decision)
