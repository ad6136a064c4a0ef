"""The cost of aligning, against building and against a tenth of the text: python -m benchmarks.aligning --help"""

import os
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from benchmarks.processes import Measurement, print_measurements
from ingest.aligning import align_translations
from ingest.building import run_build
from ingest.config import Config
from termspace.base.command import new_app, run
from termspace.corpus.text import WordBlock
from termspace.store.builds.listing import list_builds
from termspace.store.builds.reading_corpora import StoredCorpus
from termspace.store.database import Database
from termspace.translations.alignment.bitext import Bitext, StoredText
from termspace.translations.alignment.documents import Documents, align_documents

app = new_app("Build two folders of translations with the defaults, in one process, and measure aligning them.")


@app.command()
def main(
    source: Annotated[Path, Argument(help="A folder that is named for its language, such as statutes/en.")],
    target: Annotated[Path, Argument(help="Its translation, with the documents in the same order.")],
    folder: Annotated[Path, Option(help="An empty one, for the database and the cache.")],
) -> None:
    os.environ["TERMSPACE_HOME"] = str(folder.absolute())
    with Database() as database:
        rows = [_against_building(database, source, target), *_against_a_tenth(database, source.name, target.name)]
    print_measurements(rows)


def _against_building(database: Database, *folders: Path) -> Measurement:
    """The second build is not activated, so that it aligns nothing itself."""
    started = time.process_time()
    for folder, activate in zip(folders, (True, False), strict=True):
        tables = {"corpus": {"paths": [folder.absolute()]}, "termbase": {"name": "both"}, "compute": {"processes": 1}}
        config = Config.model_validate({"space": folder.name, "language": folder.name, **tables})
        last = run_build(config, database, activate=activate).id
    building = time.process_time() - started
    aligning = _cpu_seconds(lambda: align_translations(database, last, None))
    return Measurement("Aligning", aligning, building, "CPU s", "building both spaces")


def _against_a_tenth(database: Database, *spaces: str) -> Iterator[Measurement]:
    """Each side is taken as one document, which is the hard case."""
    corpora = [
        StoredCorpus(database, next(b.corpus for b in list_builds(database) if b.space == space) or 0)
        for space in spaces
    ]
    whole = [StoredText(corpus.forms(), corpus.words()) for corpus in corpora]
    tenth = [_first_tenth(written) for written in whole]
    yield Measurement(
        "Aligning all the text",
        _cpu_seconds(lambda: _align(*whole)),
        _cpu_seconds(lambda: _align(*tenth)),
        "CPU s",
        "a tenth",
    )
    yield Measurement(
        "Its memory", _megabytes(lambda: _align(*whole)), _megabytes(lambda: _align(*tenth)), "MB", "a tenth"
    )


def _first_tenth(written: StoredText) -> StoredText:
    lengths = written.words.sentence_lengths
    lengths = lengths[: lengths.cumsum().searchsorted(lengths.sum() // 10)]
    return StoredText(written.forms, WordBlock(written.words.forms[: lengths.sum()], lengths))


def _align(source: StoredText, target: StoredText) -> None:
    ours, theirs = ([range(len(written.words.sentence_lengths))] for written in (source, target))
    align_documents(Bitext.of(source, target), Documents(source=ours, target=theirs, paired=[(0, 0)]))


def _cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def _megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


if __name__ == "__main__":
    run(app)
