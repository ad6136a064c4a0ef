"""Score a grid of models against gold files, without publishing any."""

from pathlib import Path

from evaluation.datasets import read_gold
from evaluation.datasets.relations import Relations
from evaluation.datasets.terms import TermList
from ingest.compute.workers import Workers
from ingest.config import load_config
from ingest.pipeline import prepare
from ingest.sweep.analysis import Results
from ingest.sweep.grid import read_sweep
from ingest.sweep.outputs import CAUTION, write_outputs
from ingest.sweep.running import score_grid
from termspace.base.command import err
from termspace.errors import InvalidInputError
from termspace.termbase.formats import read_termbases


def run_sweep(config_file: Path, folder: Path) -> list[Path]:
    config = load_config(config_file)
    sweep, grid = read_sweep(config, config_file)
    datasets = read_gold(sweep.gold, config.language, sweep.triples)
    if lists := [dataset.name for dataset in datasets if isinstance(dataset, TermList)]:
        raise InvalidInputError(f"sweep.gold: '{lists[0]}' is a list of terms, which scores no model; leave it out")
    folder.mkdir(parents=True, exist_ok=True)
    entries, vocabulary = read_termbases(config.termbase.paths, config.language).entries, config.vocabulary
    if all(dataset.single_words for dataset in datasets if isinstance(dataset, Relations)):
        vocabulary = vocabulary.model_copy(update={"phrases": 0})
    with Workers(config.compute.scheduler, config.compute.processes) as workers:
        prepared = prepare(config.model_copy(update={"vocabulary": vocabulary}), workers, entries)
        outcomes = score_grid(prepared, grid, datasets, sweep.exact, workers)
    results = Results(grid, [*sweep.bow, *sweep.word2vec], outcomes)
    if not any(results.winners.values()):
        raise InvalidInputError("no model covers any of the gold, so none can win; is it for this corpus and language?")
    err.print(f"Best overall: {results.describe(results.by_mean_rank()[0])}.\n{CAUTION}")
    return write_outputs(results, config, folder)
