"""The table in docs/performance.md: make bench CONFIG=termspace.toml"""

import os
import shutil
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Option

from benchmarks.building import building_rows
from benchmarks.phrases import phrase_rows
from benchmarks.processes import Installation, Measurement, configure, print_measurements
from benchmarks.queries import query_rows
from benchmarks.serving import serving_rows
from benchmarks.sifting import sifting_rows
from ingest.config import load_config
from termspace.base.command import err, new_app, run
from termspace.errors import InvalidInputError
from termspace.store.builds.listing import find_build, list_builds
from termspace.store.builds.reading import StoredBuild
from termspace.store.database import Database

app = new_app("Measure a default build of a configuration's corpus, and its service, each beside a peer.")


@app.command()
def main(
    config: Annotated[Path, Option()],
    folder: Annotated[Path, Option(help="For the database and the cache.")],
    builds: Annotated[bool, Option(help="Otherwise, serve what an earlier run built.")] = True,
) -> None:
    given, folder = load_config(config), folder.absolute()
    if given.corpus is None:
        raise InvalidInputError(f"{config} names no corpus")
    space, paths = given.space, [str(path) for path in given.corpus.paths]
    default = configure(folder, {"space": space, "language": given.language, "corpus": {"paths": paths}})
    ours = Installation(home=folder / "home")
    os.environ.update(ours.environment)

    rows: list[Measurement] = []
    if builds:
        shutil.rmtree(folder / "home", ignore_errors=True)
        rows += _logged(building_rows(default, ours))
    with Database() as database:
        stored = StoredBuild(database, find_build(database, space, None).id)
        terms, oldest = [term.key for term in stored.terms()], list_builds(database)[-1].id
        typical = terms[len(terms) // 10 :]
        served = (
            query_rows(space, stored, ours),
            phrase_rows(space, terms, ours),
            serving_rows(space, typical, oldest, ours),
            sifting_rows(space, ours),
        )
        rows += _logged(chain(*served))
    print_measurements(rows)


def _logged(rows: Iterable[Measurement]) -> Iterator[Measurement]:
    """A long run shows each as it comes."""
    for row in rows:
        err.print(row)
        yield row


if __name__ == "__main__":
    run(app)
