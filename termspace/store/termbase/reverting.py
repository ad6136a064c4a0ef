"""Work out how to take one change out of concepts that may have been edited since."""

from collections.abc import Hashable, Mapping
from dataclasses import fields, replace
from typing import Any, NamedTuple

from termspace.store.termbase.contents import identity
from termspace.store.termbase.edit import Edit
from termspace.store.termbase.records import Edge, from_json, is_placeholder
from termspace.termbase.model import Concept, LinkKind, Passage, Term


class Obstacle(NamedTuple):
    """A concept whose contents are in the way, or the two ends of a link that is."""

    concepts: tuple[str, ...]

    def made_by(self, altered: Mapping[str, bool]) -> bool:
        """`altered` has the concepts that a change touched, each with whether that was more than its links."""
        if len(self.concepts) == 1:
            return altered.get(self.concepts[0], False)
        return all(id_ in altered for id_ in self.concepts)


class Reversal:
    def __init__(self, edit: Edit, change: int) -> None:
        self._edit = edit
        self.obstacles: list[Obstacle] = []
        """Later work that `apply` would overrule."""
        self.concepts: dict[str, Concept | None] = {}
        """As they will be."""
        versions = edit.rows("concepts_of_change", change=change)
        self.touched = {id_ for id_, _, _ in versions}
        self._present = edit.concepts(self.touched)
        for id_, before, after in versions:
            if before or after:
                self._plan_concept(id_, before and from_json(before), after and from_json(after))
        self._plan_links(edit.rows("links_of_change", change=change))

    def apply(self) -> None:
        self._edit.unlink(self._removed)
        self._edit.remove([id_ for id_, concept in self.concepts.items() if concept is None])
        self._edit.put([concept for concept in self.concepts.values() if concept])
        self._edit.link(self._restored)

    def _plan_concept(self, id_: str, before: Concept | None, after: Concept | None) -> None:
        now = self._present.get(id_)
        if before is None and now and is_placeholder(now):
            return  # it goes with its last link
        try:
            planned = _reverted(before, after, now)
            if planned and not planned.terms:
                raise _OverlapError
        except _OverlapError:
            self.obstacles.append(Obstacle((id_,)))
            planned = before
        self.concepts[id_] = planned

    def _plan_links(self, rows: list[Any]) -> None:
        changed = {Edge(source, LinkKind(kind), *rest): added for added, source, kind, *rest in rows}
        added = {edge.canonical for edge, was_added in changed.items() if was_added}
        present = {edge.canonical: edge for edge in self._edit.edges_among(self.touched)}
        self._removed = [present[edge] for edge in added & present.keys()]
        self.obstacles += [Obstacle(edge.ends) for edge in added - present.keys()]
        leaving = {id_ for id_, concept in self.concepts.items() if concept is None}
        self.obstacles += [Obstacle(e.ends) for e in self._edit.edges_of(leaving) if e.canonical not in added]
        remaining = (self._present.keys() | self.concepts.keys()) - leaving
        self._restored = []
        for edge in (edge for edge, was_added in changed.items() if not was_added):
            if missing := [end for end in edge.ends if end not in remaining]:
                self.obstacles += [Obstacle((end,)) for end in missing]
            elif edge.canonical in added or edge.canonical not in present:
                self._restored.append(edge)


class _OverlapError(Exception):
    """The same part was changed again."""


def _reverted(before: Any, after: Any, now: Any) -> Any:
    """`now`, less the step from `before` to `after`."""
    if now in (before, after):
        return before
    if before == after:
        return now
    if all(isinstance(value, Concept | Term) for value in (before, after, now)):
        names = [field.name for field in fields(now)]
        return replace(now, **{n: _reverted(getattr(before, n), getattr(after, n), getattr(now, n)) for n in names})
    if isinstance(now, tuple):
        old, new, current = ({_key(item): item for item in items} for items in (before, after, now))
        if new.keys() - old.keys() - current.keys():  # what it added has been rewritten
            raise _OverlapError
        items = (_reverted(old.get(key), new.get(key), current.get(key)) for key in old | current)
        return tuple(item for item in items if item is not None)
    raise _OverlapError


def _key(item: Term | Passage) -> Hashable:
    return identity(item) if isinstance(item, Term) else item
