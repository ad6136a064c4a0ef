"""Editors' verdicts on pairs of terms. They are keyed by the terms' text, and none is ever deleted."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple

from psycopg import Connection
from psycopg.rows import namedtuple_row

from termspace.base.text import normalise
from termspace.relations.kinds import Direction, Link, Relation
from termspace.store.queries import QUERIES
from termspace.termbase.pairs import reverse

_PLACES = {Direction.BROADER: "broader", Direction.NARROWER: "narrower"}
_PARTITIVE_PLACES = {Direction.BROADER: "the whole", Direction.NARROWER: "a part"}


class PairKey(NamedTuple):
    """The same from either term."""

    language: str
    first: str
    second: str


def spelling(text: str) -> str:
    """Normalised, except that `POP` is not `pop`."""
    return normalise(text).upper() if text.isupper() else normalise(text)


def pair_key(language: str, term: str, related: str) -> PairKey:
    return PairKey(language, *sorted([spelling(term), spelling(related)]))


def starts_at(pair: Link, term: str) -> bool:
    """Whether a pair that has the term is stated from its side."""
    return pair.term == term or (pair.related != term and spelling(pair.term) == spelling(term))


@dataclass(frozen=True, kw_only=True, slots=True)
class Decision:
    id: int
    """Also its change's. It is 0 for a pair that concepts state without any decision."""
    space: str = ""
    language: str
    link: Link
    """The pair, under the relation for which it was proposed."""
    accepted_as: Relation | None
    """That relation, or another for a relabelled pair. None for a rejected one."""
    partitive: bool = False
    """Whether the narrower term is a part of the broader one."""
    found: Mapping[Relation, Direction | None] = field(default_factory=dict)
    """How edits and imports had left the pair, where earlier decisions say otherwise. Undoing goes back to it."""
    editor: str = ""
    decided_at: datetime | None = None
    undone_by: str | None = None
    undone_at: datetime | None = None

    @property
    def key(self) -> PairKey:
        return pair_key(self.language, self.link.term, self.link.related)

    @property
    def relabels(self) -> bool:
        return self.accepted_as not in (None, self.link.relation)

    def seen_from(self, term: str) -> "Decision":
        if starts_at(self.link, term):
            return self
        found = {relation: None if way is None else Direction(-way) for relation, way in self.found.items()}
        return replace(self, link=reverse(self.link), found=found)

    def __str__(self) -> str:
        pair = f"'{self.link.term}' and '{self.link.related}'"
        if self.accepted_as is None:
            return f"Rejected {pair} as {self.link.relation}"
        verdict = f"Relabelled {pair} from {self.link.relation} to" if self.relabels else f"Accepted {pair} as"
        places = _PARTITIVE_PLACES if self.partitive else _PLACES
        place = f", with '{self.link.related}' {places[self.link.direction]}" if self.link.direction else ""
        return f"{verdict} {self.accepted_as}{place}"


class Outcome(NamedTuple):
    """What a pair's history says of one relation."""

    decision: Decision | None = None
    """None where an edit or an import had the last word."""
    direction: Direction | None = None
    """None where the relation does not hold."""


def outcomes(history: Iterable[Decision], term: str) -> dict[Relation, Outcome]:
    """From the decisions on one pair, oldest first, as seen from one of its terms. The latest not undone stands."""
    state = dict.fromkeys(Relation, Outcome())
    for decision in (decision.seen_from(term) for decision in history):
        state |= {relation: Outcome(None, direction) for relation, direction in decision.found.items()}
        if decision.undone_at:
            continue
        after = dict.fromkeys(_overturned(state, decision.link.relation), Outcome(decision))
        if relation := decision.accepted_as:
            # Accepting again without a direction keeps the one that was given.
            direction = decision.link.direction or state[relation].direction or Direction.UNKNOWN
            after[relation] = Outcome(decision, direction)
        state |= after
    return state


def _overturned(state: Mapping[Relation, Outcome], relation: Relation) -> Iterator[Relation]:
    """A new verdict on a relabelled pair also takes back the relation that it was given instead."""
    yield relation
    earlier = state[relation].decision
    if earlier and earlier.accepted_as and earlier.relabels and earlier.link.relation == relation:
        instead = earlier.accepted_as
        latest = state[instead].decision
        if latest is earlier:
            yield instead
        elif latest and latest.id > earlier.id and latest.relabels and latest.link.relation == instead:
            yield from _overturned(state, instead)


def by_pair(decisions: Iterable[Decision]) -> dict[PairKey, list[Decision]]:
    histories = defaultdict(list)
    for decision in decisions:
        histories[decision.key].append(decision)
    return histories


def read_decisions(connection: Connection[Any], query: str, /, **parameters: Any) -> list[Decision]:
    rows = connection.cursor(row_factory=namedtuple_row).execute(QUERIES[query], parameters, prepare=False)
    return [_decision(row) for row in rows]


def _decision(row: Any) -> Decision:
    return Decision(
        id=row.id,
        space=row.space,
        language=row.language or "",
        link=Link(
            term=row.term, related=row.related, relation=Relation(row.relation), direction=Direction(row.direction)
        ),
        accepted_as=row.accepted_as and Relation(row.accepted_as),
        partitive=row.partitive,
        found={Relation(name): None if way is None else Direction(way) for name, way in row.found.items()},
        editor=row.editor,
        decided_at=row.decided_at,
        undone_by=row.undone_by,
        undone_at=row.undone_at,
    )
