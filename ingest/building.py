"""Run a build, from a configuration to the database. A command or a job calls this, and nothing else."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ingest.aligning import align_translations
from ingest.compute.progress import stage
from ingest.compute.workers import Workers
from ingest.config import Config, cache_of
from ingest.corpus.blocks import source_documents
from ingest.corpus.encoding import EncodedCorpus
from ingest.destination import Decided, Order
from ingest.encoder import Encoder
from ingest.inputs import inputs_digest
from ingest.pipeline import run_pipeline
from termspace.base.command import err
from termspace.language.codes import code_of
from termspace.store.builds.contents import Build
from termspace.store.builds.corpora import shares_a_document
from termspace.store.builds.listing import BuildInfo, activate, active_build
from termspace.store.builds.publishing import publish, publish_again
from termspace.store.builds.summary import Summary
from termspace.store.database import Database
from termspace.store.termbase import join_termbases, read_for_build
from termspace.termbase.formats import read_termbases

LONG_TRAINING = 20_000_000
"""Tokens times epochs: about a minute of word2vec."""


class Takeover(NamedTuple):
    """A build that is about to replace one that may be about something else."""

    replaced: BuildInfo
    differences: list[str]


class Published(NamedTuple):
    id: int
    summary: Summary
    takeover: Takeover | None


def run_build(
    config: Config, database: Database, *, activate: bool = True, confirm: Callable[[Takeover], None] | None = None
) -> Published:
    """`confirm` hears of a takeover before the long stages, and raises to prevent it."""
    publisher = _Publisher(config, database, activate, confirm)
    with Workers(config.compute.scheduler, config.compute.processes) as workers:
        run_pipeline(config, publisher, workers)
    cache_of(config).forget_unused()
    return publisher.published


class _Publisher:
    """The pipeline's `Destination` in the database."""

    published: Published

    def __init__(
        self, config: Config, database: Database, activate: bool, confirm: Callable[[Takeover], None] | None
    ) -> None:
        self._config = config
        self._database = database
        self._activates = activate
        self._confirm = confirm
        self._takeover: Takeover | None = None
        self._inputs = ""
        self._encoder = Encoder.of(config.encoder) if config.encoder else None
        self.decided = _decided(config, database)

    def orders(self, corpus: EncodedCorpus | None) -> Sequence[Order]:
        config, database = self._config, self._database
        self._takeover = _takeover(config, corpus, database) if self._activates else None
        if self._takeover and self._confirm:
            self._confirm(self._takeover)
        self._inputs = inputs_digest(config, corpus, self.decided)
        if repeated := publish_again(database, config.space, self._inputs):
            self._finish(*repeated)
            return []
        full = Order(config.models, self._encoder)
        is_first = self._activates and not active_build(database, config.space)
        preliminary = _preliminary(config, corpus) if is_first else None
        return [preliminary, full] if preliminary else [full]

    def publish(self, build: Build) -> None:
        with stage("Publishing a preliminary build" if build.preliminary else "Publishing"):
            id_ = publish(self._database, build, None if build.preliminary else self._inputs)
        self._finish(id_, build.summary, preliminary=build.preliminary)
        if build.preliminary:
            err.print(f"Build {id_} of '{build.space}' answers from the count models until the full build is ready.")

    def _finish(self, id_: int, summary: Summary, *, preliminary: bool = False) -> None:
        if self._activates and not preliminary:
            align_translations(self._database, id_, self._encoder)
        if self._activates:
            activate(self._database, self._config.space, id_)
            join_termbases(self._database)
        self.published = Published(id_, summary, self._takeover)


def _preliminary(config: Config, corpus: EncodedCorpus | None) -> Order | None:
    """The count models alone, where the others would keep a first answer waiting."""
    counted = {name: model for name, model in config.models.items() if model.kind == "bow"}
    tokens = corpus.totals.tokens if corpus else 0
    epochs = sum(model.for_corpus(tokens).epochs for model in config.models.values() if model.kind == "word2vec")
    if counted and tokens * epochs >= LONG_TRAINING:
        return Order(counted, encoder=None, preliminary=True)
    return None


def _decided(config: Config, database: Database) -> Decided:
    stored, verdicts = read_for_build(database, config.space, config.termbase_name, config.language)
    filed = read_termbases(config.termbase.paths, config.language)
    return Decided(entries=[*filed.entries, *stored.entries], links=[*filed.links, *stored.links], verdicts=verdicts)


def _takeover(config: Config, corpus: EncodedCorpus | None, database: Database) -> Takeover | None:
    active = active_build(database, config.space)
    if active is None:
        return None
    differences = []
    if code_of(active.language) != config.language:
        differences.append(f"changes its language from '{active.language}' to '{config.language}'")
    if active.termbase != config.termbase_name:
        differences.append(f"leaves the termbase '{active.termbase}' as it is and uses '{config.termbase_name}'")
    if corpus and active.corpus and not shares_a_document(database, active.corpus, source_documents(corpus.pieces)):
        differences.append("shares no document with it")
    return Takeover(active, differences) if differences else None
