"""Find the term that someone means by what she typed."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from termspace.terms import Term, fold, normalise


class How(StrEnum):
    EXACT = "exact"
    NORMALISED = "normalised"
    INFLECTED = "inflected"
    FOLDED = "folded"


class Found(NamedTuple):
    term: int
    how: How


def _loosely(text: str) -> str:
    return fold(text).replace("-", " ").replace("_", " ")


class Lookup:
    """Tries a term's key, then its surface forms, then either without accents and hyphens."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self._terms = terms
        self._keys = {term.key: id_ for id_, term in enumerate(terms)}
        self._forms: dict[str, int] = {}
        self._loose: dict[str, int] = {}
        for id_, term in enumerate(terms):
            for form in term.forms:
                self._forms.setdefault(form, id_)
        for spelling, id_ in (*self._keys.items(), *self._forms.items()):
            self._loose.setdefault(_loosely(spelling), id_)

    def find(self, text: str, *, exact: bool = False) -> Found | None:
        """With `exact`, only a key matches: `warms` no longer finds `warm`."""
        key = normalise(text)
        if (id_ := self._keys.get(key)) is not None:
            as_typed = text in (key, self._terms[id_].display)
            return Found(id_, How.EXACT if as_typed else How.NORMALISED)
        if exact:
            return None
        if (id_ := self._forms.get(key)) is not None:
            return Found(id_, How.INFLECTED)
        if (id_ := self._loose.get(_loosely(key))) is not None:
            return Found(id_, How.FOLDED)
        return None
