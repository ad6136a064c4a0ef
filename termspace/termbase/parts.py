"""The parts of a concept that change one at a time. Merging, undoing and describing all go by these tables."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import Any, TypeAlias

from termspace.base.text import fold
from termspace.language.codes import code_of
from termspace.termbase.model import Concept, ConceptTerm, Field, Passage

Item: TypeAlias = ConceptTerm | Passage | Field
Path: TypeAlias = tuple[Hashable, ...]
"""Of a part, from the concept down. One part holds another if its path begins the other's."""

VALUES: dict[type, dict[str, str]] = {
    Concept: {"subject": "subject", "state": "review state", "for_links": ""},
    ConceptTerm: {"status": "status", "part_of_speech": "part of speech", "gender": "gender", "type": "term type"},
}
"""The attributes with one value, and what users call them."""
LISTS: dict[type, dict[str, str]] = {
    Concept: {"terms": "term", "definitions": "definition", "notes": "note", "fields": "field", "comments": "comment"},
    ConceptTerm: {"contexts": "context", "notes": "note", "fields": "field"},
}
REVIEW = ("state", "comments")
"""They are about a concept's contents, and no part of them."""
SINGLE = ("definitions", "fields")
"""Lists in which two items of one `group_of` are rivals."""

_LEAST_LIKENESS = 0.75
_MOST_COMPARISONS = 400
_QUOTED = 80


def identity(item: Item) -> Hashable:
    return (item.language, item.text) if isinstance(item, ConceptTerm) else item


def group_of(item: Item) -> tuple[str, str]:
    """An item can only be a new version of one in its group."""
    return item.name if isinstance(item, Field) else "", item.language and code_of(item.language)


def text_of(item: Item) -> str:
    return item.value or item.target if isinstance(item, Field) else item.text


def resemble(one: str, other: str) -> bool:
    """Whether one term may be a correction of the other."""
    one, other = fold(one)[:200], fold(other)[:200]
    same_numbers = list(filter(str.isdigit, one)) == list(filter(str.isdigit, other))
    return same_numbers and SequenceMatcher(None, one, other).ratio() >= _LEAST_LIKENESS


def successors(old: Sequence[Item], new: Sequence[Item]) -> dict[Hashable, Item]:
    """By the identity of an old item, what it has become. One that was removed is left out."""
    by_identity = {identity(item): item for item in new}
    found = {key: by_identity.pop(key) for key in map(identity, old) if key in by_identity}
    gone, added = [item for item in old if identity(item) not in found], list(by_identity.values())

    def is_new_version(before: Item, after: Item) -> bool:
        if resemble(text_of(before), text_of(after)):
            return True
        rivals = [item for item in (*gone, *added) if group_of(item) == group_of(before)]
        return len(rivals) == 2 and not isinstance(before, ConceptTerm)

    return found | paired(gone, added, is_new_version)


def paired(ones: Sequence[Item], others: Sequence[Item], fit: Callable[[Any, Any], bool]) -> dict[Hashable, Item]:
    """By the identity of each of the first, one of the others in its group that fits it and no earlier one."""
    found: dict[Hashable, Item] = {}
    if len(ones) * len(others) <= _MOST_COMPARISONS:
        for one, other in product(ones, others):
            is_free = identity(one) not in found and other not in found.values()
            if is_free and group_of(one) == group_of(other) and fit(one, other):
                found[identity(one)] = other
    return found


def changed_parts(old: Concept | ConceptTerm, new: Concept | ConceptTerm) -> Iterator[Path]:
    for name in VALUES[type(old)]:
        if getattr(old, name) != getattr(new, name):
            yield (name,)
    for name in LISTS[type(old)]:
        before, after = ({identity(item): item for item in getattr(holder, name)} for holder in (old, new))
        for key, item in (before | after).items():
            if key not in before or key not in after:
                yield name, group_of(item) if name in SINGLE else key
            elif before[key] != item:
                yield from ((name, key, *path) for path in changed_parts(before[key], item))


def differences(old: Concept | ConceptTerm, new: Concept | ConceptTerm, where: str = "") -> Iterator[tuple[str, bool]]:
    """In words, each with whether something is lost by it."""
    for name, noun in VALUES[type(old)].items():
        was, value = getattr(old, name), getattr(new, name)
        if noun and value != was:
            words = f"sets {quoted(value)} as the {noun}" if value else f"removes the {noun} {quoted(was)}"
            yield words + where, not value
    for name, noun in LISTS[type(old)].items():
        if getattr(old, name) != getattr(new, name):
            yield from _list_differences(noun, getattr(old, name), getattr(new, name), where)


def described(noun: str, item: Item) -> str:
    name = f"field {quoted(item.name)}:" if isinstance(item, Field) else noun
    return f"the {name} {quoted(text_of(item))}" + (f" ({item.language})" if item.language else "")


def quoted(text: str | None) -> str:
    text = " ".join((text or "").split())
    return f"'{text}'" if len(text) <= _QUOTED else f"'{text[: _QUOTED - 1]}…'"


def _list_differences(noun: str, old: Sequence[Item], new: Sequence[Item], where: str) -> Iterator[tuple[str, bool]]:
    became = successors(old, new)
    for item in old:
        now = became.get(identity(item))
        if now is None:
            yield f"removes {described(noun, item)}{where}", True
        elif text_of(now) != text_of(item):
            yield f"changes {described(noun, item)}{where} to {quoted(text_of(now))}", False
        elif identity(now) != identity(item):
            yield f"changes the details of {described(noun, item)}{where}", False
        if isinstance(item, ConceptTerm) and isinstance(now, ConceptTerm) and now != item:
            yield from differences(item, now, f" of {quoted(now.text)} ({now.language})")
    kept = set(map(identity, became.values()))
    yield from ((f"adds {described(noun, item)}{where}", False) for item in new if identity(item) not in kept)
