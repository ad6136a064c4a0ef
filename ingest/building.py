"""Run a build, from a configuration to the database. A command or a job calls this, and nothing else."""

from collections.abc import Callable
from typing import NamedTuple

from ingest.compute.progress import stage
from ingest.compute.workers import Workers
from ingest.config import Config
from ingest.corpus.blocks import source_documents
from ingest.corpus.encoding import Corpus
from ingest.inputs import inputs_digest
from ingest.pipeline import Decided, make_build
from ingest.prepared import cache_of, load_corpus
from termspace.build import Build
from termspace.command import err
from termspace.files import language_code
from termspace.store import builds
from termspace.store.builds import BuildInfo, active_build
from termspace.store.corpora import shares_a_document
from termspace.store.database import Database
from termspace.store.publishing import publish, publish_again
from termspace.store.termbase import join_termbases, read_for_build
from termspace.summary import Summary
from termspace.termbase import read_termbases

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
    with Workers(config.compute.scheduler, config.compute.processes) as workers:
        corpus = load_corpus(config, workers)
        takeover = _takeover(config, corpus, database) if activate else None
        if takeover and confirm:
            confirm(takeover)
        decided = _decided(config, database)
        inputs = inputs_digest(config, corpus, decided)
        published = publish_again(database, config.space, inputs)
        if published is None:
            if activate and not active_build(database, config.space) and (quick := _preliminary(config, corpus)):
                _publish_preliminary(make_build(quick, corpus, decided, workers, preliminary=True), database)
            build = make_build(config, corpus, decided, workers)
            with stage("Publishing"):
                published = publish(database, build, inputs), build.summary
    if activate:
        _activate(database, config.space, published[0])
    cache_of(config).forget_unused()
    return Published(*published, takeover)


def _decided(config: Config, database: Database) -> Decided:
    stored, verdicts = read_for_build(database, config.space, config.termbase_name, config.language)
    filed = read_termbases(config.termbase.paths, config.language)
    return Decided(entries=[*filed.entries, *stored.entries], links=[*filed.links, *stored.links], verdicts=verdicts)


def _preliminary(config: Config, corpus: Corpus | None) -> Config | None:
    """The count models alone, where the others would keep a first answer waiting."""
    counted = {name: model for name, model in config.models.items() if model.kind == "bow"}
    epochs = sum(model.epochs for model in config.models.values() if model.kind == "word2vec")
    if counted and corpus and corpus.totals.tokens * epochs >= LONG_TRAINING:
        return config.model_copy(update={"models": counted, "encoder": None})
    return None


def _publish_preliminary(build: Build, database: Database) -> None:
    with stage("Publishing a preliminary build"):
        id_ = publish(database, build)
    _activate(database, build.space, id_)
    err.print(f"Build {id_} of '{build.space}' answers from the count models until the full build is ready.")


def _activate(database: Database, space: str, build: int) -> None:
    builds.activate(database, space, build)
    join_termbases(database)


def _takeover(config: Config, corpus: Corpus | None, database: Database) -> Takeover | None:
    active = active_build(database, config.space)
    if active is None:
        return None
    differences = []
    if language_code(active.language) != config.language:
        differences.append(f"changes its language from '{active.language}' to '{config.language}'")
    if active.termbase != config.termbase_name:
        differences.append(f"leaves the termbase '{active.termbase}' as it is and uses '{config.termbase_name}'")
    if corpus and active.corpus and not shares_a_document(database, active.corpus, source_documents(corpus.pieces)):
        differences.append("shares no document with it")
    return Takeover(active, differences) if differences else None
