"""Run a build, from a configuration to the database. A command or a job calls this, and nothing else."""

from collections.abc import Callable
from typing import NamedTuple

from ingest.config import Config
from ingest.corpus.blocks import source_documents
from ingest.corpus.encoding import Corpus
from ingest.pipeline import make_build
from ingest.prepared import cache_of, load_corpus
from ingest.progress import stage
from ingest.workers import Workers
from termspace.files import language_code
from termspace.store.builds import BuildInfo, active_build
from termspace.store.corpora import shares_a_document
from termspace.store.database import Database
from termspace.store.publishing import publish
from termspace.store.termbase import join_termbases, read_for_build
from termspace.summary import Summary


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
        termbase, verdicts = read_for_build(database, config.space, config.termbase_name, config.language)
        build = make_build(config, corpus, verdicts, workers, termbase.entries, termbase.links)
        with stage("Publishing"):
            id_ = publish(database, build, activate=activate)
            join_termbases(database)
    cache_of(config).forget_unused()
    return Published(id_, build.summary, takeover)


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
