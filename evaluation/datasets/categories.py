"""Concepts in categories, scored by the purity of a clustering."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from evaluation.datasets.words import bare
from evaluation.measures import repeated_bisection
from evaluation.scoring import Dataset, Score, Subject, accuracy
from termspace.base.tables import Row, find_header, number, without_title

_COLUMNS = {"word": ("word", "concept", "term"), "category": ("category", "class")}


@dataclass(frozen=True)
class Categories:
    name: str
    categories: Mapping[str, str]
    """By word."""

    def score(self, subject: Subject) -> Iterator[Score]:
        words, rows = subject.vectors(list(self.categories))
        clusters = repeated_bisection(rows, len({self.categories[word] for word in words})).tolist() if words else []
        counts = Counter(zip(clusters, map(self.categories.__getitem__, words), strict=True))
        majority = {cluster: category for (cluster, category), _ in reversed(counts.most_common())}
        pure = {
            word: float(majority[cluster] == self.categories[word])
            for word, cluster in zip(words, clusters, strict=True)
        }
        yield accuracy(
            self.categories, self.categories.values(), [pure.get(word) for word in self.categories], "purity"
        )


def read_category_table(name: str, rows: Sequence[Row], _path: Path) -> list[Dataset] | None:
    if not (found := find_header(rows, _COLUMNS, _COLUMNS)):
        return None
    columns, body = found
    return _dataset(name, [(row.cell(columns["word"]), row.cell(columns["category"])) for row in body])


def read_category_lines(name: str, rows: Sequence[Row], _path: Path) -> list[Dataset] | None:
    """battig's layout: a category, and then its members."""
    body = [row.filled for row in without_title(rows)]
    long_enough = len(body) > 1 and max(map(len, body)) > 6 and min(map(len, body)) > 2
    if not long_enough or any(number(cell) is not None for cells in body for cell in cells):
        return None
    return _dataset(name, [(word, category) for category, *words in body for word in words])


def _dataset(name: str, members: Sequence[tuple[str, str]]) -> list[Dataset]:
    filled = [(word, category.lower()) for word, category in members if word and category]
    words = bare([word for word, _ in filled])
    return [Categories(name, dict(zip(words, (category for _, category in filled), strict=True)))] if filled else []
