"""One change to a termbase. Whatever goes through it is indexed, kept free of cycles, and can be undone."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any

from psycopg import Connection
from psycopg.sql import SQL, Identifier

from termspace.errors import ConflictError, InvalidInputError
from termspace.store.database import Database
from termspace.store.queries import QUERIES
from termspace.store.termbase.cycles import cycles_closed_by
from termspace.store.termbase.index import index_rows, sort_key
from termspace.store.termbase.records import Action, Author, Change, Edge, is_placeholder, name_of, to_json
from termspace.store.termbase.stored import Stored
from termspace.termbase.model import Concept

_LINK_COLUMNS = "source kind target term related imported"
_MANY_CONCEPTS = 500


def lock_of(termbase: str) -> str:
    return f"termbase {termbase}"


def writing(database: Database, termbase: str) -> AbstractContextManager[Connection[Any]]:
    """A transaction in which nobody else writes to the termbase, so that what was checked stays true."""
    return database.change(lock_of(termbase), termbase=termbase)


class Edit(Stored):
    """Make it on a connection from `writing`, and end with `record`."""

    def __init__(self, connection: Connection[Any], termbase: str, author: Author) -> None:
        super().__init__(connection, termbase)
        self.author = author
        [(self.id, self.time)] = self.rows("next_change")
        self._before: dict[str, Concept | None] = {}
        self._links: dict[Edge, bool] = {}
        """Whether each was added or removed."""

    def repeated(self, action: Action) -> Change | None:
        """The change that this request has made already."""
        if self.author.request_id:
            for (id_,) in self.rows("change_of_request", request_id=self.author.request_id):
                change = self.change(id_)
                if change.action != action:
                    raise InvalidInputError(f"this request_id was used for {change}")
                return change
        return None

    def unseen(self, ids: Collection[str], *, links: bool = False) -> list[tuple[int, str]]:
        """The changes to these concepts, or to their `links` too, since the author looked; each with its concept."""
        if self.author.revision is None:
            return []
        rows = self.rows("changes_to_concepts", ids=[id_ for id_ in ids if "\0" not in id_], after=self.author.revision)
        return [(change, id_) for change, id_, altered in rows if altered or links]

    def check_seen(self, ids: Collection[str], *, links: bool = False) -> None:
        if unseen := self.unseen(ids, links=links):
            raise self.conflict(unseen[-1][0])

    def conflict(self, change: int) -> ConflictError:
        return ConflictError(f"this would overrule {self.change(change)}")

    def put(self, concepts: Sequence[Concept]) -> None:
        if not concepts:
            return
        ids = [concept.id for concept in concepts]
        self._forget(ids)
        self.rows("put_concepts", ids=ids, bodies=[to_json(concept) for concept in concepts])
        rows = ((self.termbase, concept.id, *row) for concept in concepts for row in index_rows(concept))
        self._copy("concept_index", "termbase concept facet entry language", rows)
        if len(concepts) >= _MANY_CONCEPTS:
            self.rows("analyse_termbases")

    def remove(self, ids: Collection[str]) -> None:
        """With their links."""
        if ids:
            self.unlink(self.edges_of(ids))
            self._forget(ids)
            self.rows("remove_concepts", ids=list(ids))

    def link(self, edges: Sequence[Edge]) -> None:
        """They must be new, and between concepts that exist."""
        for cycle in cycles_closed_by(self, edges).values():
            raise InvalidInputError(f"that would close a cycle in the hierarchy: {self.describe_cycle(cycle)}")
        self._copy("concept_links", f"termbase stated {_LINK_COLUMNS}", self._link_rows(edges))
        self._note(edges, added=True)
        if len(edges) >= _MANY_CONCEPTS:
            self.rows("analyse_termbases")

    def unlink(self, edges: Sequence[Edge]) -> None:
        """They must be as they were read."""
        if edges:
            self.connection.cursor().executemany(QUERIES["remove_link"], [row[:-1] for row in self._link_rows(edges)])
            self._note(edges, added=False)

    def describe_cycle(self, ids: Sequence[str]) -> str:
        concepts = self.concepts(ids)
        names = [name_of(concepts[id_])[:40] for id_ in ids]
        return " < ".join(names if len(names) <= 10 else [*names[:5], "…", *names[-4:]])

    @property
    def has_written(self) -> bool:
        return bool(self._before or self._links)

    def record(self, action: Action, summary: str, *, undoes: int | None = None) -> Change:
        touched = {*self._before, *(end for edge in self._links for end in edge.ends)}
        after = self._tidy(touched)
        self.rows(
            "add_change",
            id=self.id,
            action=action.value,
            summary=summary,
            editor=self.author.name,
            made_at=self.time,
            request_id=self.author.request_id or None,
            undoes=undoes,
        )
        versions = ((self.termbase, id_, self.id, *self._versions(id_, after.get(id_))) for id_ in touched)
        self._copy("changed_concepts", "termbase concept change before after", versions)
        links = ((self.id, added, *_link_values(edge)) for edge, added in self._links.items())
        self._copy("changed_links", f"change added {_LINK_COLUMNS}", links)
        if len(touched) >= _MANY_CONCEPTS:
            self.rows("analyse_termbases")
        return self.change(self.id)

    def _tidy(self, touched: Collection[str]) -> dict[str, Concept]:
        """Drops the placeholders that nothing holds, and indexes the hierarchy. Returns the concepts that are left."""
        concepts = self.concepts(touched)
        if placeholders := {id_ for id_, concept in concepts.items() if is_placeholder(concept)}:
            unheld = placeholders - {id_ for (id_,) in self.rows("linked_concepts", ids=list(placeholders))}
            self.remove(unheld)
            concepts = {id_: concept for id_, concept in concepts.items() if id_ not in unheld}
        if concepts:
            self.rows("unindex_places", ids=list(concepts))
            self.rows("index_places", ids=list(concepts), entries=list(map(sort_key, concepts.values())))
        return concepts

    def _versions(self, id_: str, after: Concept | None) -> tuple[str | None, str | None]:
        before = self._before.get(id_, after)
        if before == after:
            return None, None
        return to_json(before) if before else None, to_json(after) if after else None

    def _forget(self, ids: Collection[str]) -> None:
        """Keeps what they were for the history, and takes them out of the index."""
        existing = self.concepts(ids)
        for id_ in ids:
            self._before.setdefault(id_, existing.get(id_))
        if existing:
            self.rows("unindex_concepts", ids=list(existing))

    def _note(self, edges: Iterable[Edge], *, added: bool) -> None:
        for edge in edges:
            if self._links.pop(edge, None) is None:  # else it is back to what it was
                self._links[edge] = added

    def _link_rows(self, edges: Iterable[Edge]) -> Iterable[tuple[Any, ...]]:
        for edge in edges:
            yield self.termbase, True, *_link_values(edge)
            yield self.termbase, False, *_link_values(edge.reversed)

    def _copy(self, table: str, columns: str, rows: Iterable[Sequence[Any]]) -> None:
        names = SQL(", ").join(map(Identifier, columns.split()))
        with self.connection.cursor().copy(SQL("COPY {} ({}) FROM STDIN").format(Identifier(table), names)) as copy:
            for row in rows:
                copy.write_row(row)


def _link_values(edge: Edge) -> tuple[Any, ...]:
    return edge.source, edge.kind.value, edge.target, edge.term, edge.related, edge.imported
