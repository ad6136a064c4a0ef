"""Find the term that someone means by what she typed."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from termspace.base.text import fold, normalise
from termspace.language.term import Term, as_acronym


class How(StrEnum):
    EXACT = "exact"
    NORMALISED = "normalised"
    INFLECTED = "inflected"
    FOLDED = "folded"


class Found(NamedTuple):
    term: int
    how: How


_PASTED_MARKS = " \"'“”‘’„«»‹›,;:!?¿¡…[]{}"
_POSSESSIVE = re.compile(r"(?<=\w)['’]s$", re.IGNORECASE)


class Lookup:
    """Tries a term's key, then its surface forms, then either without accents and hyphens."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self._terms = terms
        self._keys = {term.key: id_ for id_, term in enumerate(terms)}
        # An acronym with a lower-case twin is found only by its capitals.
        self._twins = {key: id_ for key, id_ in self._keys.items() if as_acronym(key)}
        self._forms: dict[str, int] = {}
        self._loose: dict[str, int] = {}
        for id_, term in enumerate(terms):
            for form in term.forms:
                self._forms.setdefault(form, id_)
        for spelling, id_ in (*self._keys.items(), *self._forms.items()):
            if terms[id_].key not in self._twins:
                self._loose.setdefault(_loosely(spelling), id_)

    def find(self, text: str, *, exact: bool = False) -> Found | None:
        """With `exact`, only a key matches: `warms` no longer finds `warm`."""
        if (found := self._find(text, exact=exact)) or exact:
            return found
        for bare, how in _trimmed(text):
            if bare != text and (found := self._find(bare, exact=False)):
                return Found(found.term, how if found.how in (How.EXACT, How.NORMALISED) else found.how)
        return None

    def _find(self, text: str, *, exact: bool) -> Found | None:
        key = normalise(text)
        if (id_ := self._twins.get(text.strip(), self._keys.get(key))) is not None:
            as_typed = text in (self._terms[id_].key, self._terms[id_].display)
            return Found(id_, How.EXACT if as_typed else How.NORMALISED)
        if exact:
            return None
        if (id_ := self._twins.get(as_acronym(text) or "", self._forms.get(key))) is not None:
            return Found(id_, How.INFLECTED)
        if (id_ := self._loose.get(_loosely(key))) is not None:
            return Found(id_, How.FOLDED)
        return None


def _loosely(text: str) -> str:
    return fold(text).replace("-", " ").replace("_", " ")


def _trimmed(text: str) -> Iterator[tuple[str, How]]:
    """The text with less and less of what is pasted along with a term, since `U.S.` and `Cr(VI)` end in marks."""
    for marks in ("", "(", "(.", "()", "()."):
        bare = text.strip().strip(_PASTED_MARKS + marks)
        yield bare, How.NORMALISED
    yield _POSSESSIVE.sub("", bare), How.INFLECTED
