"""One job: from a space's uploads to its active build."""

import shutil
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ingest.building import run_build
from ingest.compute import progress
from ingest.compute.workers import Workers
from ingest.config import Config, cache_of
from ingest.corpus.reading import read_corpus
from ingest.readers import NamedFiles
from ingest.tagging.pipelines import DEFAULT_PIPELINES
from termspace.errors import InvalidInputError
from termspace.language.lemmatiser import has_dictionary
from termspace.store.database import Database
from termspace.store.projects import uploads
from termspace.store.projects.attempts import AttemptDatabase
from termspace.store.projects.caches import cache_folder, prepare_cache
from termspace.store.projects.listing import Project, ProjectSpace, read_projects

_SECONDS_BETWEEN_REPORTS = 0.5


def build_uploads(database: AttemptDatabase) -> None:
    name = database.attempt.space
    progress.watchers.append(_Reporter(database))
    database.begin()
    [(project, space)] = ((p, s) for p in read_projects(database).values() for s in p.spaces if s.name == name)
    listed = uploads.read_uploads(database, name)
    prepare_cache(name, listed)
    for left_behind in cache_folder(name).glob("fetched-*"):  # by a killed job
        shutil.rmtree(left_behind, ignore_errors=True)
    with TemporaryDirectory(dir=cache_folder(name), prefix="fetched-", ignore_cleanup_errors=True) as folder:
        _build(database, project, space, _fetch(database, name, listed, Path(folder)))


def _build(database: Database, project: Project, space: ProjectSpace, files: Mapping[Path, uploads.Upload]) -> None:
    corpus = NamedFiles.of({path: upload.name for path, upload in files.items()})
    config = _config(project, space, corpus)

    # What each file gave is told first, since it is the cause if the build then fails.
    with Workers(processes=config.compute.processes) as workers:
        reading = read_corpus(corpus, space.language, cache_of(config), workers)
    by_name = {upload.name: upload for upload in files.values()}
    uploads.report_uploads(database, space.name, [(by_name[report.name], report) for report in reading.files])

    run_build(config, database)


def _fetch(
    database: Database, space: str, listed: Sequence[uploads.Upload], folder: Path
) -> Mapping[Path, uploads.Upload]:
    """The readers need files. Ours are numbered, so that no upload's name is ever a path."""
    files = {}
    with progress.stage("Fetching documents", len(listed)) as advance:
        for number, upload in enumerate(listed):
            if (data := uploads.upload_data(database, space, upload)) is not None:
                path = folder / f"{number}{uploads.ending_of(upload.name)}"
                path.write_bytes(data)
                files[path] = upload
            advance(1)
    if not files:
        raise InvalidInputError("there is nothing to build from; add some documents first")
    return files


def _config(project: Project, space: ProjectSpace, corpus: NamedFiles) -> Config:
    analysable = space.language in DEFAULT_PIPELINES or has_dictionary(space.language)
    tables = {
        "space": space.name,
        "language": space.language,
        "corpus": corpus,
        "annotation": {} if analysable else {"annotator": "none"},
        "vocabulary": {"size": project.options.vocabulary_size},
        "termbase": {"name": project.name},
        "encoder": {} if project.options.encoder else None,
    }
    return Config.model_validate(tables)


class _Reporter:
    def __init__(self, database: AttemptDatabase) -> None:
        self._database = database
        self._stage, self._spoke = "", 0.0

    def __call__(self, stage: str, share: float | None) -> None:
        if stage != self._stage or time.monotonic() - self._spoke > _SECONDS_BETWEEN_REPORTS:
            self._stage, self._spoke = stage, time.monotonic()
            self._database.report(stage, share)
