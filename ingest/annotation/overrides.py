"""Read the user's table of word forms and their lemmas."""

from pathlib import Path

from termspace.base.tables import read_rows
from termspace.base.text import normalise
from termspace.errors import InvalidInputError


def read_overrides(path: Path) -> dict[str, str]:
    overrides: dict[str, str] = {}
    for line, cells in read_rows(path):
        words = [normalise(cell) for cell in cells if cell.strip()]
        if words == ["form", "lemma"]:
            overrides.clear()  # what stood above the header was a title
        elif len(words) == 2:
            overrides[words[0]] = words[1]
        elif overrides:  # before the first pair, it is a title
            raise InvalidInputError(f"{path}, line {line}: give two columns, a word form and its lemma")
    if not overrides:
        raise InvalidInputError(f"{path}: no overrides found; give two columns, a word form and its lemma")
    return overrides
