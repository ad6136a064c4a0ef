"""Find a build's term candidates by their spellings."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from termspace.base.arrays import Mask
from termspace.base.text import fold, normalise
from termspace.language.term import as_acronym
from termspace.terms.candidates import Kind, Spelling, TermCandidates


class Spellings:
    """No string is kept for a candidate: they are cut from the stored lines when they are asked for."""

    def __init__(self, candidates: TermCandidates) -> None:
        self._rows, self._texts = candidates.spellings, candidates.texts
        self._owners = self._rows["candidate"].copy()
        self._firsts = np.searchsorted(self._owners, np.arange(len(candidates) + 1))
        self._line_starts = np.append(0, np.flatnonzero(self._texts == ord("\n")) + 1)

    def of(self, candidate: int) -> list[Spelling]:
        """Its head first."""
        first, end = self._firsts[candidate : candidate + 2].tolist()
        rows = enumerate(self._rows[first:end].tolist(), first)
        return [Spelling(self._line(line), Kind(kind), frequency) for line, (_, kind, frequency) in rows]

    def head(self, candidate: int) -> str:
        return self._line(self._firsts[candidate])

    def find(self, text: str) -> int | None:
        """Letter case decides only between twins such as `AIDS` and `aids`. A head goes before another's variant."""
        hashes, lines = self._by_hash
        key = hash(normalise(text))
        alike = lines[hashes.searchsorted(key) : hashes.searchsorted(key, "right")].tolist()

        def misfit(line: int) -> tuple[bool, bool]:
            return bool(as_acronym(self._line(line))) != bool(as_acronym(text)), self._rows["kind"][line] != Kind.HEAD

        return int(self._owners[min(alike, key=misfit)]) if alike else None

    def have(self, keys: Sequence[str]) -> Mask:
        """For each normalised text, whether `find` would find it."""
        return np.isin(np.array(list(map(hash, keys)), np.int64), self._by_hash[0])

    def containing(self, text: str) -> Mask:
        """By candidate, whatever the letter case and accents."""
        found = np.zeros(len(self._firsts) - 1, bool)
        found[self._owners[np.strings.find(self._folded, fold(text).replace("\0", "\n")) >= 0]] = True
        return found

    def _line(self, line: int) -> str:
        return self._texts[self._line_starts[line] : self._line_starts[line + 1] - 1].tobytes().decode()

    def _lines(self) -> list[str]:
        return self._texts.tobytes().decode().split("\n")[:-1]

    @cached_property
    def _by_hash(self) -> tuple[np.ndarray, np.ndarray]:
        hashes = np.array([hash(normalise(line)) for line in self._lines()], np.int64)
        order = np.argsort(hashes, kind="stable")
        return hashes[order], order

    @cached_property
    def _folded(self) -> np.ndarray:
        return np.array(list(map(fold, self._lines())), np.dtypes.StringDType())
