"""The kinds of relation between terms."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Relation(StrEnum):
    SYNONYM = "synonym"
    ANTONYM = "antonym"
    HIERARCHY = "hierarchy"
    DERIVATIVE = "derivative"
    FRAME = "frame"


class Direction(IntEnum):
    """Where the related term stands in a hierarchy: for `precipitation`, `rain` is NARROWER."""

    UNKNOWN = 0
    BROADER = 1
    NARROWER = -1


@dataclass(frozen=True, kw_only=True, slots=True)
class Link:
    """A directed pair from a termbase, a gold file or a decision, with both terms as written."""

    term: str
    related: str
    relation: Relation
    direction: Direction = Direction.UNKNOWN
