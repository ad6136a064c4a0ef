"""What the termbase's logic needs to read from wherever it is stored."""

from collections.abc import Collection, Iterable
from typing import Protocol

from termspace.termbase.changes import Change, Delta
from termspace.termbase.links import Edge
from termspace.termbase.model import Concept
from termspace.termbase.verdicts import Decision, VerdictRecord


class State(Protocol):
    """Concepts come without their links, and oldest first."""

    def concepts(self, ids: Iterable[str]) -> dict[str, Concept]:
        """Those that exist."""

    def with_stems(self, stems: Collection[str]) -> dict[str, Concept]:
        """The concepts that have a term with one of these stems, in any language."""

    def edges_of(self, ids: Collection[str]) -> list[Edge]: ...

    def edges_between(self, ones: Collection[str], others: Collection[str]) -> list[Edge]: ...

    def verdicts_on(self, lookups: Collection[str]) -> dict[str, VerdictRecord]:
        """By key. There may be others among them."""


class TermbaseReader(State, Protocol):
    termbase: str

    def edges_above(self, ids: Collection[str]) -> list[Edge]:
        """Every link on a way up the hierarchy from these concepts."""

    def decisions(self, ids: Iterable[int]) -> dict[int, Decision]: ...

    def change(self, id_: int) -> Change: ...

    def latest_event(self, original: int) -> Change:
        """The change itself, or its latest undoing or redoing."""

    def delta(self, change: int) -> Delta: ...

    def made_by(self, decision: int) -> Delta:
        """The links and rejections that have its id now, as if it had only added them."""

    def changes_after(
        self, revision: int, concepts: Collection[str], verdicts: Collection[str]
    ) -> list[tuple[Change, Delta]]:
        """The changes to these concepts, their links and these verdicts, each with what it did to them."""

    def next_import(self, change: int) -> Change | None:
        """For an import, the next one from the same source that stands."""
