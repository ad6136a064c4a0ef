"""Builds that go to no database, for fitting and for tests."""

from collections.abc import Sequence

from ingest.compute.workers import Workers
from ingest.config import Config
from ingest.corpus.encoding import EncodedCorpus
from ingest.destination import Decided, Order
from ingest.encoder import Encoder
from ingest.pipeline import run_pipeline
from ingest.vectors.indexed import indexed
from termspace.relations.facts import Facts
from termspace.relations.rankers import RankerState
from termspace.store.builds.contents import Build


class _InMemory:
    def __init__(self, order: Order, decided: Decided) -> None:
        self._order = order
        self.decided = decided
        self.builds: list[Build] = []

    def orders(self, corpus: EncodedCorpus | None) -> Sequence[Order]:
        return [self._order]

    def publish(self, build: Build) -> None:
        self.builds.append(build)


def make_build(config: Config, decided: Decided | None = None, *, lists: bool = True) -> Build:
    encoder = Encoder.of(config.encoder) if config.encoder else None
    destination = _InMemory(Order(config.models, encoder, preliminary=not lists), decided or Decided())
    with Workers(config.compute.scheduler, config.compute.processes) as workers:
        run_pipeline(config, destination, workers)
    return destination.builds[0]


def make_facts(config: Config, entries: Sequence[str] = ()) -> Facts:
    """A build as its rankers see it, before they learn anything."""
    return facts_of(make_build(config, Decided(entries=entries), lists=False))


def facts_of(build: Build) -> Facts:
    state = RankerState.model_validate(build.rankers)
    vectors = {model.name: indexed(model.vectors) for model in build.models if model.name in state.models.values()}
    return Facts(state, build.terms, vectors, build.profiles)
