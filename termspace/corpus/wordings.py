"""Count the ways in which a corpus writes sequences of lemmas."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from termspace.base.arrays import Ids, Records, changes, extend_hashes, tally
from termspace.corpus.blocks import Block
from termspace.corpus.sequences import NONE, lengths_of


class Wording(NamedTuple):
    """One way to write a term."""

    forms: tuple[int, ...]
    glued: tuple[int, ...] = ()
    """The places of the forms that have no space before them, as `eau` has none in `l'eau`."""

    def join(self, texts: Sequence[str]) -> str:
        if not self.glued:
            return " ".join(texts)
        return "".join(text if place in self.glued else f" {text}" for place, text in enumerate(texts)).lstrip()


def tally_wordings(block: Block, rows: Ids, firsts: Ids, lasts: Ids, longest: int) -> Records:
    """From the row, the first token and the last token of each occurrence. A `WordingCounter` adds these up."""
    forms = block.forms
    touches = np.append(False, block.tokens["end"][:-1] == block.tokens["start"][1:])
    keys, going = np.zeros(len(rows), np.int64), np.arange(len(rows))
    for place in range(longest):
        going = going[firsts[going] + place <= lasts[going]]
        at = firsts[going] + place
        keys[going] = extend_hashes(keys[going], forms[at] * 2 + touches[at] * (place > 0))
    order = np.argsort(keys)
    edges = np.flatnonzero(changes(keys[order]))
    chosen, places = order[edges], np.arange(longest)
    at = firsts[chosen, None] + places
    inside = at <= lasts[chosen, None]
    fields = [("key", "i8"), ("count", "i8"), ("row", "i4"), ("forms", "i4", (longest,)), ("glued", "?", (longest,))]
    found = np.empty(len(chosen), np.dtype(fields))
    found["key"], found["count"], found["row"] = keys[chosen], np.diff(edges, append=len(keys)), rows[chosen]
    found["forms"] = np.where(inside, forms.take(at, mode="clip"), NONE)
    found["glued"] = touches.take(at, mode="clip") & inside & (places > 0)
    return found


class WordingCounter:
    def __init__(self) -> None:
        self._tallies: list[Records] = []

    def add(self, more: Records) -> None:
        both = np.concatenate([*self._tallies, more])
        _, firsts, counts = tally(both["key"], both["count"])
        self._tallies = [both[firsts]]
        self._tallies[0]["count"] = counts

    def by_row(self, rows: int) -> list[Counter[Wording]]:
        """The commonest first."""
        counted = [Counter[Wording]() for _ in range(rows)]
        for found in self._tallies:
            found = found[np.lexsort((found["forms"].sum(axis=1), -found["count"]))]
            columns = (found["row"], found["count"], found["forms"], found["glued"], lengths_of(found["forms"]))
            for row, count, forms, glued, length in zip(*(column.tolist() for column in columns), strict=True):
                places = tuple(place for place in range(length) if glued[place]) if any(glued) else ()
                counted[row][Wording(tuple(forms[:length]), places)] = count
        return counted
