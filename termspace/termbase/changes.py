"""Each write is one change, with the state of what it touched before and after."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from termspace.termbase.links import Edge
from termspace.termbase.model import Concept
from termspace.termbase.parts import Path, changed_parts
from termspace.termbase.verdicts import VerdictRecord

ANONYMOUS = "anonymous"


class Action(StrEnum):
    DECIDE = "decide"
    EDIT = "edit"
    IMPORT = "import"
    UNDO = "undo"
    JOIN = "join"


class Author(NamedTuple):
    name: str
    revision: int | None = None
    """The one that she saw. Without it nothing is a conflict."""
    request_id: str = ""
    request_digest: bytes = b""
    """Tells a request that is sent again from another with the same id."""


class Change(NamedTuple):
    id: int
    termbase: str
    action: str
    summary: str
    editor: str
    made_at: datetime
    undoes: int | None
    undone_in: int | None
    undone_by: str | None
    original: int
    """The change that this one undid or did again, or else its own id."""
    concepts: list[str]
    """The first few."""

    def __str__(self) -> str:
        return f"change {self.id} by {self.editor} on {self.made_at:%Y-%m-%d at %H:%M %Z}: {self.summary}"


@dataclass
class Delta:
    """Each pair is the state before and after, with None where there was nothing."""

    concepts: dict[str, tuple[Concept | None, Concept | None]] = field(default_factory=dict)
    """Also the ends of its links, whose two states are equal."""
    links: dict[Edge, bool] = field(default_factory=dict)
    """Whether each was added or removed."""
    verdicts: dict[str, tuple[VerdictRecord | None, VerdictRecord | None]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.concepts or self.links or self.verdicts)

    def paths(self) -> set[Path]:
        """What it touched. A link is a part of both its ends, and a placeholder is no more than its links."""
        touched: set[Path] = {(None, key) for key in self.verdicts}
        for edge in self.links:
            touched.update((end, "links", edge.slot) for end in edge.ends)
        for id_, versions in self.concepts.items():
            touched.update((id_, *path) for path in _concept_paths(*versions))
        return touched


def in_effect(later: Iterable[tuple[Change, Delta]]) -> list[tuple[Change, Delta]]:
    """Of the changes since some moment, those that make a difference now, newest first.

    A change and its undoing cancel out, and so do an undoing and the redoing.
    """
    by_original = defaultdict(list)
    for event in sorted(later, key=lambda event: -event[0].id):
        by_original[event[0].original].append(event)
    return [events[0] for events in by_original.values() if len(events) % 2]


def holds_any(outer: Set[Path], inner: Iterable[Path]) -> bool:
    """Whether one of the outer parts is one of the inner, or holds it."""
    return any(path[:length] in outer for path in inner for length in range(1, len(path) + 1))


def _concept_paths(before: Concept | None, after: Concept | None) -> Iterator[Path]:
    if before and after:
        yield from changed_parts(before, after)
    elif (concept := before or after) and not concept.is_placeholder:
        yield ()
