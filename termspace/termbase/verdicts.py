"""What a termbase records beside its concepts and links, and what editors asked for."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, TypeAlias

from termspace.language.matching import spelling_of, term_stem
from termspace.relations.kinds import Direction, Link, Relation

_PLACES = {Direction.BROADER: "broader", Direction.NARROWER: "narrower"}
_PARTITIVE_PLACES = {Direction.BROADER: "the whole", Direction.NARROWER: "a part"}


class End(NamedTuple):
    """One side of a pair. It is the concept while that exists, and otherwise whatever the text names."""

    text: str
    concept: str = ""


@dataclass(frozen=True, kw_only=True, slots=True)
class Rejection:
    """Two concepts do not have a relation. It is removed when they are given it."""

    language: str
    relation: Relation
    ends: tuple[End, End]
    instead: Relation | None = None
    """The relation that the pair was relabelled to."""
    decision: int

    @property
    def key(self) -> str:
        ends = sorted(end.concept or spelling_of(end.text) for end in self.ends)
        return "\t".join([self.relation, self.language, *ends])

    @property
    def lookups(self) -> list[str]:
        """The stems and the ids by which it is found."""
        return [*(term_stem(end.text) for end in self.ends), *(end.concept for end in self.ends if end.concept)]

    def __str__(self) -> str:
        return f"the rejection of '{self.ends[0].text}' and '{self.ends[1].text}' as {self.relation}"


@dataclass(frozen=True, kw_only=True, slots=True)
class TermVerdict:
    """A term candidate was accepted or rejected. A rejection is removed when a concept is given the term."""

    language: str
    term: str
    variants: tuple[str, ...] = ()
    concept: str = ""
    """That of an accepted term."""
    decision: int

    @property
    def accepted(self) -> bool:
        return bool(self.concept)

    @property
    def texts(self) -> tuple[str, ...]:
        return self.term, *self.variants

    @property
    def key(self) -> str:
        return "\t".join(["term", self.language, spelling_of(self.term)])

    @property
    def lookups(self) -> list[str]:
        return list(dict.fromkeys(map(term_stem, self.texts)))

    def __str__(self) -> str:
        return f"the {'acceptance' if self.accepted else 'rejection'} of the term '{self.term}'"


VerdictRecord: TypeAlias = Rejection | TermVerdict


@dataclass(frozen=True, kw_only=True, slots=True)
class Decision:
    """A verdict on a pair, as history and the pair RPCs show it. It stands while a link or a rejection has its id."""

    id: int = 0
    """Also its change's. It is 0 for what concepts state without any decision."""
    space: str = ""
    language: str
    link: Link
    """The pair, under the relation for which it was proposed."""
    concept: str = ""
    related_concept: str = ""
    accepted_as: Relation | None
    """That relation, or another for a relabelled pair. None for a rejected one."""
    partitive: bool = False
    """Whether the narrower term is a part of the broader one."""
    editor: str = ""
    decided_at: datetime | None = None
    undone_by: str | None = None
    undone_at: datetime | None = None

    @property
    def relabels(self) -> bool:
        return self.accepted_as not in (None, self.link.relation)

    def __str__(self) -> str:
        pair = f"'{self.link.term}' and '{self.link.related}'"
        if self.accepted_as is None:
            return f"Rejected {pair} as {self.link.relation}"
        verdict = f"Relabelled {pair} from {self.link.relation} to" if self.relabels else f"Accepted {pair} as"
        places = _PARTITIVE_PLACES if self.partitive else _PLACES
        place = f", with '{self.link.related}' {places[self.link.direction]}" if self.link.direction else ""
        return f"{verdict} {self.accepted_as}{place}"
