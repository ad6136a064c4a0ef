"""A file's silence on what it could not have said deletes nothing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from termspace.termbase.formats import names
from termspace.termbase.formats.contents import FileScope
from termspace.termbase.model import Concept, ConceptTerm, Field
from termspace.termbase.parts import LISTS, VALUES, Item, group_of, identity, successors

Holder = TypeVar("Holder", Concept, ConceptTerm)


def completed(now: Holder, before: Holder, scope: FileScope) -> Holder:
    """What the file says now, with what its source said before of parts that it has no column or language for."""
    language = now.language if isinstance(now, ConceptTerm) else ""
    parts: dict[str, Any] = {}
    for name, noun in VALUES[type(now)].items():
        if noun and not getattr(now, name) and not scope.covers(noun, language):
            parts[name] = getattr(before, name)
    for name, noun in LISTS[type(now)].items():
        if (old := getattr(before, name)) != (new := getattr(now, name)):
            parts[name] = _completed_list(new, old, noun, language, scope)
    return replace(now, **parts)


def _completed_list(
    new: Sequence[Item], old: Sequence[Item], noun: str, language: str, scope: FileScope
) -> Sequence[Item]:
    became = successors(old, new)
    was = {identity(became[identity(item)]): item for item in old if identity(item) in became}

    def whole(item: Item) -> Item:
        earlier = was.get(identity(item))
        return (
            completed(item, earlier, scope)
            if isinstance(item, ConceptTerm) and isinstance(earlier, ConceptTerm)
            else item
        )

    def is_covered(item: Item) -> bool:
        if isinstance(item, ConceptTerm):
            return scope.covers(_kind_of(item, old), item.language)
        return scope.covers(item.name if isinstance(item, Field) else noun, item.language or language)

    return (*map(whole, new), *(item for item in old if identity(item) not in became and not is_covered(item)))


def _kind_of(term: ConceptTerm, terms: Sequence[Item]) -> str:
    first = next(other for other in terms if group_of(other) == group_of(term))
    return names.TERM if term == first else names.FURTHER_TERM
