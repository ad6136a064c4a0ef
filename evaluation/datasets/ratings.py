"""Pairs with a rating: of relatedness, or of how well a noun suits a verb."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from evaluation.datasets.words import bare
from evaluation.scoring import Dataset, Score, Subject, correlation
from termspace.base.tables import Row, find_header, named_first, number, read_rows
from termspace.errors import InvalidInputError

Fillers = Mapping[tuple[str, str], Sequence[str]]
"""The nouns most associated with each verb and role."""

_FILLERS = 20
_ROLE = re.compile(r"(?i)(.+)_(sbj|subj|obj)")
_ROLE_IN_NAME = re.compile(r"(?i)(?<![a-z])(?:n?(subj)|d?(obj))(?![a-z])")
_RG = re.compile(r"(?i)(?<![a-z])rg(?![a-z])")
_HEADING = re.compile(r"(?i)(?!(nan|inf|infinity|null|none|na)$|.*\d[.,]\d)[^\W\d_]\w")
_COLUMNS = {
    "one": ("word1", "term1", "w1", "verb", "word", "term"),
    "other": ("word2", "term2", "w2", "noun", "related", "relatedterm"),
    "rating": ("score", "rating", "similarity", "sim", "relatedness", "humanmean", "mean", "plausibility"),
}
_TRIPLE = {"noun": ["noun"], "role": ["rel", "role"], "verb": ["verb"], "count": ["f", "count", "frequency"]}


@dataclass(frozen=True)
class Relatedness:
    name: str
    pairs: Sequence[tuple[str, str]]
    ratings: Sequence[float]

    def score(self, subject: Subject) -> Iterator[Score]:
        measure = "pearson" if _RG.search(self.name) else "spearman"
        yield correlation(
            measure, [" ".join(pair) for pair in self.pairs], self.ratings, subject.similarities(self.pairs)
        )


@dataclass(frozen=True)
class Preferences:
    name: str
    triples: Sequence[tuple[str, str, str]]
    """A verb, a role and a noun."""
    ratings: Sequence[float]
    fillers: Fillers

    def score(self, subject: Subject) -> Iterator[Score]:
        nouns, scores = defaultdict(list), dict[tuple[str, str, str], float | None]()
        for verb, role, noun in self.triples:
            nouns[verb, role].append(noun)
        for slot in nouns.keys() & self.fillers.keys():
            for noun, score in zip(nouns[slot], subject.prototype(self.fillers[slot], nouns[slot]), strict=True):
                scores[*slot, noun] = score
        yield correlation(
            "spearman", [" ".join(t) for t in self.triples], self.ratings, [scores.get(t) for t in self.triples]
        )


def read_ratings(name: str, rows: Sequence[Row], path: Path, triples: Path | None) -> list[Dataset] | None:
    rows = named_first(rows, _COLUMNS)
    rated = [_rated(row) for row in rows]
    if sum(map(bool, rated)) * 2 < len(rows) - 1 or not any(rated):
        return None
    first = next(place for place, found in enumerate(rated) if found)
    column = Counter(found[2] for found in rated if found).most_common(1)[0][0]
    if first and _lacks_its_rating(rows[first - 1], rows[first], column):
        first -= 1
    for row, found in list(zip(rows, rated, strict=True))[first:]:
        if not (found and found[2] == column) and row.cells not in (above.cells for above in rows[:first]):
            raise InvalidInputError(
                f"{path}, line {row.line}: expected two words and a number, but found {' '.join(row.filled)[:100]!r}"
            )
    ones, others, _, ratings = zip(*filter(None, rated), strict=True)
    roles = [_ROLE.fullmatch(one) for one in ones]
    if all(roles):
        slots = [(role[1], role[2]) for role in roles if role]
    elif in_name := _ROLE_IN_NAME.search(name):
        slots = [(one, in_name[1] or in_name[2]) for one in ones]
    else:
        return [Relatedness(name, list(zip(bare(ones), bare(others), strict=True)), ratings)]
    if triples is None:
        raise InvalidInputError(f"{path}: selectional preference needs verb-noun counts; name their file as 'triples'")
    verbs, tags = zip(*slots, strict=True)
    found_triples = list(zip(bare(verbs), map(_role, tags), bare(others), strict=True))
    fillers = read_fillers(triples)
    return [
        Preferences(name, found_triples, ratings, {t[:2]: fillers[t[:2]] for t in found_triples if t[:2] in fillers})
    ]


@cache
def read_fillers(path: Path) -> Fillers:
    """By local mutual information, as in Distributional Memory."""
    found = find_header(read_rows(path), _TRIPLE, _TRIPLE)
    if not found:
        raise InvalidInputError(f"{path}: expected the columns noun, rel, verb and f")
    columns, rows = found
    counts = defaultdict[tuple[str, str], defaultdict[str, float]](lambda: defaultdict(float))
    nouns = defaultdict[str, float](float)
    for row in rows:
        noun, role, verb, text = (row.cell(columns[name]).lower() for name in _TRIPLE)
        if (count := number(text)) is None or count <= 0:
            raise InvalidInputError(f"{path}, line {row.line}: the count must be a number above 0")
        counts[verb, _role(role)][noun] += count
        nouns[noun] += count
    total = sum(nouns.values())

    def strongest(observed: Mapping[str, float]) -> list[str]:
        share = sum(observed.values()) / total
        scores = {noun: count * math.log(count / (nouns[noun] * share)) for noun, count in observed.items()}
        return sorted(scores, key=lambda noun: -scores[noun])[:_FILLERS]

    return {slot: strongest(observed) for slot, observed in counts.items()}


def _role(tag: str) -> str:
    return "obj" if "obj" in tag.lower() else "subj"


def _lacks_its_rating(row: Row, model: Row, column: int) -> bool:
    """Tells a first pair with `n/a` for a rating from a header."""
    return len(row.cells) == len(model.cells) and len(row.filled) > 1 and not _HEADING.match(row.cell(column))


def _rated(row: Row) -> tuple[str, str, int, float] | None:
    """The first two words, and the column and value of the first number after them."""
    words = [place for place, cell in enumerate(row.cells) if cell and number(cell) is None][:2]
    after = range(words[1] + 1, len(row.cells)) if len(words) == 2 else ()
    numbers = ((place, value) for place in after if (value := number(row.cells[place])) is not None)
    return next(((row.cells[words[0]], row.cells[words[1]], *found) for found in numbers), None)
