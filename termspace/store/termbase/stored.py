"""Read one termbase, within a transaction. This is the `TermbaseReader` that the termbase's logic asks for."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from psycopg import Connection
from psycopg.rows import namedtuple_row

from termspace.errors import NotFoundError
from termspace.language.matching import term_stem
from termspace.store.database import Database
from termspace.store.queries import QUERIES
from termspace.store.termbase.rows import concept_from, decision_from, edges_from_rows, verdict_from
from termspace.termbase.changes import Change, Delta
from termspace.termbase.links import Edge
from termspace.termbase.model import Concept, LinkKind
from termspace.termbase.naming import ConceptsByTerm
from termspace.termbase.verdicts import Decision, VerdictRecord

_KINDS = [kind.value for kind in LinkKind]
_FEW_PAIRS = 400
_MANY_LOOKUPS = 2000


class Stored:
    def __init__(self, connection: Connection[Any], termbase: str) -> None:
        self.connection = connection
        self.termbase = termbase

    def rows(self, query: str, /, **parameters: Any) -> list[Any]:
        # Never prepared: a plan that was made for an empty termbase would be kept for a full one.
        cursor = self.connection.execute(QUERIES[query], {"termbase": self.termbase, **parameters}, prepare=False)
        return cursor.fetchall() if cursor.description else []

    def revision(self) -> int:
        return int(self.rows("termbase_revision")[0][0])

    def concepts(self, ids: Iterable[str]) -> dict[str, Concept]:
        """Those that exist, oldest first."""
        wanted = _storable(ids)
        return _concepts(self.rows("concepts_by_id", ids=wanted)) if wanted else {}

    def concept(self, id_: str) -> Concept:
        if found := self.concepts([id_]):
            return found[id_]
        raise NotFoundError(f"the termbase '{self.termbase}' has no concept {id_[:80]!r}")

    def all_concepts(self) -> dict[str, Concept]:
        return _concepts(self.rows("all_concepts"))

    def with_stems(self, stems: Collection[str]) -> dict[str, Concept]:
        wanted = _storable(stems)
        return _concepts(self.rows("concepts_by_stem", stems=wanted)) if wanted else {}

    def named(self, language: str, texts: Collection[str]) -> dict[str, Concept]:
        """The concepts that any of these texts names."""
        by_term = ConceptsByTerm(self.with_stems(set(map(term_stem, texts))).values())
        return {id_: concept for text in texts for id_, concept in by_term.find(text, language).items()}

    def all_edges(self) -> list[Edge]:
        return edges_from_rows(self.rows("all_links"))

    def edges_of(self, ids: Collection[str]) -> list[Edge]:
        wanted = _storable(ids)
        return edges_from_rows(self.rows("links_of", ids=wanted)) if wanted else []

    def edges_between(self, ones: Collection[str], others: Collection[str]) -> list[Edge]:
        ones, others = set(_storable(ones)), set(_storable(others))
        if len(ones) * len(others) > _FEW_PAIRS:
            edges = self.edges_of(min(ones, others, key=len))
            return [e for e in edges if any(a in ones and b in others for a, b in (e.ends, e.ends[::-1]))]
        if not (ones and others):
            return []
        return edges_from_rows(self.rows("links_between", ones=list(ones), others=list(others), kinds=_KINDS))

    def edges_above(self, ids: Collection[str]) -> list[Edge]:
        return edges_from_rows(self.rows("links_upwards", ids=list(ids))) if ids else []

    def first_edges_from(self, ids: Collection[str], most: int) -> list[Edge]:
        """As each concept sees them, and no more than `most` of a kind."""
        return edges_from_rows(self.rows("first_links_of", ids=list(ids), kinds=_KINDS, most=most))

    def all_verdicts(self) -> dict[str, VerdictRecord]:
        return _verdicts(self.rows("all_verdicts"))

    def verdicts_on(self, lookups: Collection[str]) -> dict[str, VerdictRecord]:
        if len(lookups) > _MANY_LOOKUPS:
            return self.all_verdicts()
        wanted = _storable(lookups)
        return _verdicts(self.rows("verdicts_by_lookup", lookups=wanted)) if wanted else {}

    def decisions(self, ids: Iterable[int]) -> dict[int, Decision]:
        """Newest first."""
        parameters = {"termbase": self.termbase, "ids": [id_ for id_ in ids if id_]}
        if not parameters["ids"]:
            return {}
        cursor = self.connection.cursor(row_factory=namedtuple_row)
        decisions = map(decision_from, cursor.execute(QUERIES["decisions_by_id"], parameters, prepare=False))
        return {decision.id: decision for decision in decisions}

    def made_by(self, decision: int) -> Delta:
        edges = edges_from_rows(self.rows("links_of_decision", decision=decision))
        verdicts = _verdicts(self.rows("verdicts_of_decision", decision=decision))
        return Delta(links=dict.fromkeys(edges, True), verdicts={key: (None, made) for key, made in verdicts.items()})

    def changes(self, ids: Iterable[int]) -> list[Change]:
        """Newest first."""
        wanted = list(ids)
        return [Change(*row) for row in self.rows("changes_by_id", ids=wanted)] if wanted else []

    def change(self, id_: int) -> Change:
        if found := self.changes([id_]):
            return found[0]
        raise NotFoundError(f"the termbase '{self.termbase}' has no decision or other change {id_}")

    def latest_event(self, original: int) -> Change:
        return self.change(self.rows("latest_event", id=original)[0][0])

    def next_import(self, change: int) -> Change | None:
        return next((self.change(id_) for (id_,) in self.rows("next_import", change=change)), None)

    def delta(self, change: int) -> Delta:
        concepts = self.rows("concepts_of_change", change=change)
        return self._deltas(concepts, self.rows("verdicts_of_change", change=change))[change]

    def changes_after(
        self, revision: int, concepts: Collection[str], verdicts: Collection[str]
    ) -> list[tuple[Change, Delta]]:
        deltas = self._deltas(
            self.rows("later_versions_of_concepts", ids=_storable(concepts), after=revision) if concepts else [],
            self.rows("later_versions_of_verdicts", keys=list(verdicts), after=revision) if verdicts else [],
        )
        return [(change, deltas[change.id]) for change in self.changes(deltas)]

    def changed_since(self, revision: int) -> set[str]:
        """The ids of the concepts that were made, altered, linked or deleted since."""
        return {id_ for (id_,) in self.rows("concepts_changed_since", after=revision)}

    def between(self, revision: int, later: int) -> Delta:
        """What all the changes from one revision to a later one did to concepts and verdicts, without the links."""
        delta = Delta()
        for id_, before, after in self.rows("concept_versions_between", after=revision, until=later):
            first = delta.concepts[id_][0] if id_ in delta.concepts else before and concept_from(before)
            delta.concepts[id_] = first, after and concept_from(after)
        for key, before, after in self.rows("verdict_versions_between", after=revision, until=later):
            earliest = delta.verdicts[key][0] if key in delta.verdicts else before and verdict_from(before)
            delta.verdicts[key] = earliest, after and verdict_from(after)
        return delta

    def _deltas(self, concepts: list[Any], verdicts: list[Any]) -> dict[int, Delta]:
        deltas = defaultdict[int, Delta](Delta)
        for change, id_, before, after in concepts:
            deltas[change].concepts[id_] = before and concept_from(before), after and concept_from(after)
        if concepts:
            ids = list({id_ for _, id_, _, _ in concepts})
            for change, added, source, kind, *rest in self.rows("links_of_changes", changes=list(deltas), ids=ids):
                deltas[change].links[Edge(source, LinkKind(kind), *rest)] = added
        for change, key, before, after in verdicts:
            deltas[change].verdicts[key] = before and verdict_from(before), after and verdict_from(after)
        return deltas


@contextmanager
def reading(database: Database, termbase: str) -> Iterator[Stored]:
    """The termbase at one moment, whatever is written meanwhile."""
    with database.connection() as connection, connection.transaction():
        connection.execute(QUERIES["read_one_moment"])
        yield Stored(connection, termbase)


def _storable(texts: Iterable[str]) -> list[str]:
    return [text for text in set(texts) if text and "\0" not in text]


def _concepts(rows: Iterable[tuple[str]]) -> dict[str, Concept]:
    return {concept.id: concept for concept in (concept_from(body) for (body,) in rows)}


def _verdicts(rows: Iterable[tuple[str]]) -> dict[str, VerdictRecord]:
    return {verdict.key: verdict for verdict in (verdict_from(body) for (body,) in rows)}
