"""The parts of a proposed entry, and the term that they are about."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from termspace import pb
from termspace.corpus.positions import Matches
from termspace.terms.candidates import Spelling

Part: TypeAlias = pb.EntryPart
Value: TypeAlias = pb.EntryPart.Value

MOST_VALUES = 5


@dataclass(frozen=True, kw_only=True)
class CorpusTerm:
    """A term as one corpus has it."""

    text: str
    matches: Matches
    tag: str
    """Of Universal Dependencies, or empty."""
    variants: Sequence[Spelling] = ()


def part_of(kind: "Part.Kind.ValueType", values: Sequence[Value], *, likely: bool) -> Part:
    """The first value is filled in if it is likely. The others are there to swap to."""
    if likely and values:
        return Part(kind=kind, value=values[0], alternatives=values[1:MOST_VALUES])
    return Part(kind=kind, alternatives=values[:MOST_VALUES])


def times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"
