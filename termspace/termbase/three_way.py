"""The three-way merge of a concept, by which a file is imported and a change is undone."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from termspace.language.codes import code_of
from termspace.language.matching import same_term
from termspace.termbase.model import Concept, ConceptTerm, Field, Passage
from termspace.termbase.parts import (
    LISTS,
    SINGLE,
    VALUES,
    Item,
    described,
    identity,
    paired,
    quoted,
    successors,
    text_of,
)

T = TypeVar("T")
Holder = TypeVar("Holder", Concept, ConceptTerm)


class Clash(NamedTuple):
    """A part that both sides changed, each in its own way. A side that removed it is empty."""

    part: str
    ours: str
    theirs: str


class ThreeWay:
    """Makes in `ours` the changes that lead from `base` to `theirs`."""

    def __init__(self, takes_theirs: Callable[[Clash], bool]) -> None:
        self._takes_theirs = takes_theirs

    def merged(self, base: Holder, ours: Holder, theirs: Holder, where: str = "") -> Holder:
        parts: dict[str, Any] = {}
        for name, noun in VALUES[type(ours)].items():
            parts[name] = self._value(f"the {noun}{where}", *(getattr(side, name) for side in (base, ours, theirs)))
        for name, noun in LISTS[type(ours)].items():
            parts[name] = self._list(name, noun, where, *(getattr(side, name) for side in (base, ours, theirs)))
        return replace(ours, **parts)

    def _value(self, part: str, base: T, ours: T, theirs: T) -> T:
        if theirs in (base, ours):
            return ours
        return theirs if ours == base or self._takes_theirs(Clash(part, _shown(ours), _shown(theirs))) else ours

    def _list(
        self, name: str, noun: str, where: str, base: Sequence[Item], ours: Sequence[Item], theirs: Sequence[Item]
    ) -> Sequence[Item]:
        if theirs in (base, ours):
            return ours
        if ours == base:
            return theirs
        outcomes: dict[Hashable, Item | None] = {}
        arriving = []
        for was, own, other in _versions(base, ours, theirs, single=name in SINGLE):
            part = described(noun, was) if was else f"the {noun}"
            outcome = self._item(part + where, was, own, other)
            if own:
                outcomes[identity(own)] = outcome
            elif outcome:
                arriving.append(outcome)
        items = [outcome for item in ours if (outcome := outcomes.get(identity(item), item))]
        places = {identity(item): place for place, item in enumerate(theirs)} if base else {}
        for item in arriving:
            items.insert(places.get(identity(item), len(items)), item)
        return tuple({identity(item): item for item in items}.values())

    def _item(self, part: str, base: Item | None, ours: Item | None, theirs: Item | None) -> Item | None:
        if not (isinstance(ours, ConceptTerm) and isinstance(theirs, ConceptTerm)):
            return self._value(part, base, ours, theirs)
        was = base if isinstance(base, ConceptTerm) else ConceptTerm(text=theirs.text, language=theirs.language)
        text = self._value(part, was.text, ours.text, theirs.text)
        language = theirs.language if ours.language == was.language else ours.language
        merged = self.merged(was, ours, theirs, f" of {quoted(text)} ({language})")
        return replace(merged, text=text, language=language)


def _versions(
    base: Sequence[Item], ours: Sequence[Item], theirs: Sequence[Item], *, single: bool
) -> list[tuple[Item | None, Item | None, Item | None]]:
    """Each item of `base` and each that they added, as the three sides have it."""
    in_ours, in_theirs = successors(base, ours), successors(base, theirs)
    we_added, they_added = _added(ours, in_ours), _added(theirs, in_theirs)
    twins = {key: we_added.pop(key) for key in they_added if key in we_added}

    def are_one(other: Item, own: Item) -> bool:
        return single or (isinstance(own, ConceptTerm) and same_term(own.text, text_of(other), code_of(own.language)))

    twins |= paired([item for key, item in they_added.items() if key not in twins], list(we_added.values()), are_one)
    return [
        *((item, in_ours.get(identity(item)), in_theirs.get(identity(item))) for item in base),
        *((None, twins.get(key), item) for key, item in they_added.items()),
    ]


def _added(items: Sequence[Item], inherited: dict[Hashable, Item]) -> dict[Hashable, Item]:
    old = set(map(identity, inherited.values()))
    return {identity(item): item for item in items if identity(item) not in old}


def _shown(value: object) -> str:
    if isinstance(value, Passage) and value.source:
        return f"{value.text} [{value.source}]"
    return text_of(value) if isinstance(value, ConceptTerm | Passage | Field) else str(value or "")
