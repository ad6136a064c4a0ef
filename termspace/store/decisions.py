"""Editors' verdicts. They are keyed by the terms' text, so they outlive builds, and none is ever deleted."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from termspace.errors import NotFoundError
from termspace.relations import Direction, Link, Relation
from termspace.store.builds import BuildInfo
from termspace.store.database import Database
from termspace.store.queries import QUERIES
from termspace.terms import normalise


@dataclass(frozen=True, kw_only=True, slots=True)
class Decision:
    id: int
    revision: int
    """Rises with each decision or undoing in the space."""
    link: Link
    """The pair, under the relation for which it was proposed."""
    accepted_as: Relation | None
    """That relation, or another for a relabelled pair. None for a rejected one."""
    editor: str
    decided_at: datetime
    undone_by: str | None
    undone_at: datetime | None

    @property
    def relations(self) -> set[Relation]:
        """Those in which it settles the pair."""
        return {self.link.relation, self.accepted_as or self.link.relation}


def decide(database: Database, build: BuildInfo, link: Link, accepted_as: Relation | None, editor: str) -> Decision:
    pair = {
        "term": link.term,
        "related": link.related,
        "relation": link.relation.value,
        "direction": link.direction.value,
    }
    with database.change(
        f"decisions {build.space}", termbase=build.termbase
    ) as connection:  # so that revisions commit in their order
        [row] = connection.execute(
            QUERIES["add_decision"],
            pair | {"space": build.space, "accepted_as": accepted_as and accepted_as.value, "editor": editor},
        )
    return _decision(row)


def undo(database: Database, build: BuildInfo, id_: int, editor: str) -> Decision:
    with database.change(f"decisions {build.space}", termbase=build.termbase) as connection:
        row = connection.execute(
            QUERIES["undo_decision"], {"space": build.space, "id": id_, "editor": editor}
        ).fetchone()
    if row is None:
        raise NotFoundError(f"the space '{build.space}' has no decision {id_}")
    return _decision(row)


def read_decisions(database: Database, space: str, after_revision: int = 0) -> list[Decision]:
    """Oldest first, undone ones too."""
    return [_decision(row) for row in database.rows("decisions", space=space, after=after_revision)]


def verdicts(decisions: Iterable[Decision]) -> Iterator[tuple[Link, bool]]:
    """Each settled pair and whether it is accepted. The latest decision that is not undone stands."""
    standing = {
        (normalise(d.link.term), normalise(d.link.related), relation): d
        for d in decisions
        if not d.undone_at
        for relation in sorted(d.relations)
    }
    for (_, _, relation), decision in standing.items():
        link = decision.link
        direction = link.direction if relation == Relation.HIERARCHY else Direction.UNKNOWN
        yield (
            Link(term=link.term, related=link.related, relation=relation, direction=direction),
            relation == decision.accepted_as,
        )


def _decision(row: Any) -> Decision:
    (id_, revision, term, related, relation, accepted_as, direction, editor, decided_at, undone_by, undone_at) = row
    return Decision(
        id=id_,
        revision=revision,
        link=Link(term=term, related=related, relation=Relation(relation), direction=Direction(direction)),
        accepted_as=accepted_as and Relation(accepted_as),
        editor=editor,
        decided_at=decided_at,
        undone_by=undone_by,
        undone_at=undone_at,
    )
