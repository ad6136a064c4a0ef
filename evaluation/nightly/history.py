"""Store a night. One that cannot be stored now waits beside the reports, for the next run that can be."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from evaluation.nightly.config import NightlyConfig
from termspace import TermspaceError
from termspace.base.spaces import choose_space
from termspace.store.builds.listing import list_builds
from termspace.store.database import Database
from termspace.store.evaluations import Evaluation, Record, open_record, read_evaluations

_WAITING = "unrecorded.jsonl"
_AS_JSON = TypeAdapter(Evaluation)


@contextmanager
def recording(database: Database, space: str, folder: Path) -> Iterator[Record]:
    with open_record(database, space) as record:
        for night in _waiting(folder):
            record.add(night)
        yield record
    (folder / _WAITING).unlink(missing_ok=True)


def record_unscored(night: Evaluation, config: NightlyConfig | None, folder: Path) -> Sequence[Evaluation]:
    """Returns as much of the history as can be had, this night included."""
    with (folder / _WAITING).open("ab") as file:
        file.write(_AS_JSON.dump_json(night) + b"\n")
    if config is None:
        return list(_waiting(folder))
    try:
        with Database() as database:
            space = choose_space(config.space, {build.space for build in list_builds(database)})
            with recording(database, space, folder):
                pass
            return read_evaluations(database, space)
    except TermspaceError:  # the database is down too, or only the service can tell which space is meant
        return list(_waiting(folder))


def _waiting(folder: Path) -> Iterator[Evaluation]:
    path = folder / _WAITING
    for line in path.read_bytes().splitlines() if path.exists() else ():
        try:
            yield _AS_JSON.validate_json(line)
        except ValidationError:  # cut short by a full disk
            continue
