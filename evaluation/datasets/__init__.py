"""Gold files. The layout of a file tells its benchmark; to add one, add its reader to `_layouts`."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from evaluation.datasets.categories import read_category_lines, read_category_table
from evaluation.datasets.questions import read_analogies, read_choices, read_swesat
from evaluation.datasets.ratings import read_ratings
from evaluation.datasets.relations import relation_datasets
from evaluation.datasets.terms import read_term_list
from evaluation.scoring import Dataset
from termspace.base.files import extension
from termspace.base.tables import Row, read_rows
from termspace.errors import InvalidInputError
from termspace.termbase.formats import is_table_of_entries, is_termbase_format, read_termbase
from termspace.termbase.formats.tabular import relations_in

Layout = Callable[[str, Sequence[Row], Path], Sequence[Dataset] | None]
"""Gives None for a table of another layout."""


def read_gold(paths: Sequence[Path], language: str, triples: Path | None = None) -> list[Dataset]:
    """A dataset is named after its file, or QSYN and so on. Names that clash also get the file's name."""
    found: list[tuple[Path, Any]] = [
        (path, dataset) for path in dict.fromkeys(paths) for dataset in _read(path, language, triples)
    ]
    names, files = Counter(dataset.name for _, dataset in found), Counter(path.name for path in set(paths))

    def distinct(path: Path, name: str) -> str:
        file = path.name if files[path.name] == 1 else f"{path.parent.name}/{path.name}"
        return name if names[name] == 1 else file if name == path.stem else f"{file}:{name}"

    return [replace(dataset, name=distinct(path, dataset.name)) for path, dataset in found]


def _layouts(triples: Path | None) -> list[Layout]:
    return [
        read_analogies,
        _read_relations,
        read_category_table,
        partial(read_ratings, triples=triples),
        read_choices,
        read_category_lines,
        read_term_list,
    ]


def _read_relations(_name: str, rows: Sequence[Row], path: Path) -> Sequence[Dataset] | None:
    return relation_datasets(termbase) if (termbase := relations_in(rows, path)) else None


def _read(path: Path, language: str, triples: Path | None) -> Sequence[Dataset]:
    datasets: Sequence[Dataset] | None
    if is_termbase_format(path):
        datasets = relation_datasets(read_termbase(path, language))
    elif extension(path) == ".jsonl":
        datasets = read_swesat(path.stem, path)
    elif is_table_of_entries(rows := read_rows(path)):
        datasets = relation_datasets(read_termbase(path, language))
    else:
        datasets = next(
            (found for layout in _layouts(triples) if (found := layout(path.stem, rows, path)) is not None), None
        )
    if not datasets:
        raise InvalidInputError(
            f"{path}: no gold found; expected related pairs (term, related, relation), "
            "rated pairs (word, word, number), categories (word, category), choices, a list of terms, "
            "or analogies under a line such as ': family'"
        )
    return datasets
