"""Read one termbase, within a transaction."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from psycopg import Connection

from termspace.base.text import normalise
from termspace.errors import NotFoundError
from termspace.store.database import Database
from termspace.store.queries import QUERIES
from termspace.store.termbase.decisions import Decision, PairKey, read_decisions
from termspace.store.termbase.index import ENTRY_LENGTH
from termspace.store.termbase.records import Change, Edge, from_json
from termspace.termbase.model import Concept, LinkKind
from termspace.termbase.pairs import terms_in

_KINDS = [kind.value for kind in LinkKind]
_FEW_CONCEPTS = 20


class Stored:
    def __init__(self, connection: Connection[Any], termbase: str) -> None:
        self.connection = connection
        self.termbase = termbase

    def rows(self, query: str, /, **parameters: Any) -> list[Any]:
        # Never prepared: a plan that was made for an empty termbase would be kept for a full one.
        cursor = self.connection.execute(QUERIES[query], {"termbase": self.termbase, **parameters}, prepare=False)
        return cursor.fetchall() if cursor.description else []

    def __contains__(self, id_: object) -> bool:
        return bool(self.concepts([str(id_)]))

    def revision(self) -> int:
        return int(self.rows("termbase_revision")[0][0])

    def concepts(self, ids: Iterable[str]) -> dict[str, Concept]:
        """Those that exist, oldest first."""
        wanted = [id_ for id_ in set(ids) if "\0" not in id_]
        return _concepts(self.rows("concepts_by_id", ids=wanted)) if wanted else {}

    def concept(self, id_: str) -> Concept:
        if found := self.concepts([id_]):
            return found[id_]
        raise NotFoundError(f"the termbase '{self.termbase}' has no concept {id_[:80]!r}")

    def all_concepts(self) -> dict[str, Concept]:
        return _concepts(self.rows("all_concepts"))

    def with_keys(self, keys: Iterable[str]) -> dict[str, Concept]:
        """The concepts that have one of these normalised texts, in any language."""
        return self.concepts(id_ for (id_,) in self.rows("concepts_by_term", keys=[k[:ENTRY_LENGTH] for k in keys]))

    def named(self, language: str, keys: Collection[str]) -> dict[str, Concept]:
        """The same in one language, less those that an imported file has retired."""
        return {
            id_: concept
            for id_, concept in self.with_keys(keys).items()
            if any(normalise(term.text) in keys for term in terms_in(concept, language)) and not concept.is_retired
        }

    def all_edges(self) -> list[Edge]:
        return _edges(self.rows("all_links"))

    def edges_of(self, ids: Collection[str]) -> list[Edge]:
        return _edges(self.rows("links_of", ids=list(ids))) if ids else []

    def edges_among(self, ids: Collection[str]) -> list[Edge]:
        if len(ids) > _FEW_CONCEPTS:
            wanted = set(ids)
            return [edge for edge in self.edges_of(ids) if wanted.issuperset(edge.ends)]
        return _edges(self.rows("links_among", ids=list(ids), kinds=_KINDS)) if len(ids) > 1 else []

    def first_edges_from(self, ids: Collection[str], most: int) -> list[Edge]:
        """As each concept sees them, and no more than `most` of a kind."""
        return _edges(self.rows("first_links_of", ids=list(ids), kinds=_KINDS, most=most))

    def changes(self, ids: Iterable[int]) -> list[Change]:
        """Newest first."""
        return [Change(*row) for row in self.rows("changes_by_id", ids=list(ids))]

    def change(self, id_: int) -> Change:
        if found := self.changes([id_]):
            return found[0]
        raise NotFoundError(f"the termbase '{self.termbase}' has no decision or other change {id_}")

    def decisions(self, query: str, /, **parameters: Any) -> list[Decision]:
        return read_decisions(self.connection, query, termbase=self.termbase, **parameters)

    def histories(self, pairs: Collection[PairKey]) -> list[Decision]:
        """Every decision on these pairs, oldest first."""
        firsts = [normalise(pair.first) for pair in pairs]
        seconds = [normalise(pair.second) for pair in pairs]
        found = self.decisions("decisions_on_pairs", terms=firsts + seconds, others=seconds + firsts)
        return [decision for decision in found if decision.key in pairs]


@contextmanager
def reading(database: Database, termbase: str) -> Iterator[Stored]:
    """The termbase at one moment, whatever is written meanwhile."""
    with database.connection() as connection, connection.transaction():
        connection.execute(QUERIES["read_one_moment"])
        yield Stored(connection, termbase)


def _concepts(rows: Iterable[tuple[str]]) -> dict[str, Concept]:
    return {concept.id: concept for concept in (from_json(body) for (body,) in rows)}


def _edges(rows: Iterable[Any]) -> list[Edge]:
    edges = ((stated, Edge(source, LinkKind(kind), *rest)) for stated, source, kind, *rest in rows)
    return list(dict.fromkeys(edge if stated else edge.reversed for stated, edge in edges))
