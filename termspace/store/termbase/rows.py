"""The termbase's records as rows and JSON, and back."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from psycopg import Connection
from psycopg.sql import SQL, Identifier
from pydantic import TypeAdapter

from termspace.language.codes import code_of
from termspace.language.matching import term_stem
from termspace.relations.kinds import Direction, Link, Relation
from termspace.termbase.links import Edge
from termspace.termbase.model import Concept, LinkKind
from termspace.termbase.verdicts import Decision, VerdictRecord

LINK_COLUMNS = "source kind target term related decision"

_CONCEPT = TypeAdapter(Concept)
_VERDICT = TypeAdapter[VerdictRecord](VerdictRecord)


def concept_json(concept: Concept | None) -> str | None:
    return _CONCEPT.dump_json(concept, exclude_defaults=True).decode() if concept else None


def concept_from(body: str) -> Concept:
    return _CONCEPT.validate_json(body)


def verdict_json(verdict: VerdictRecord | None) -> str | None:
    return _VERDICT.dump_json(verdict, exclude_defaults=True).decode() if verdict else None


def verdict_from(body: str) -> VerdictRecord:
    return _VERDICT.validate_json(body)


def term_rows(concept: Concept) -> Iterator[tuple[str, str, str, str]]:
    return ((concept.id, code_of(term.language), term_stem(term.text), term.text) for term in concept.terms)


def link_values(edge: Edge) -> tuple[str, str, str, str, str, int]:
    return edge.source, edge.kind.value, edge.target, edge.term, edge.related, edge.decision


def link_rows(termbase: str, edges: Iterable[Edge]) -> Iterator[tuple[Any, ...]]:
    """Each link has a second row, from its other end."""
    for edge in edges:
        yield termbase, True, *link_values(edge)
        yield termbase, False, *link_values(edge.reversed)


def edges_from_rows(rows: Iterable[Any]) -> list[Edge]:
    edges = ((stated, Edge(source, LinkKind(kind), *rest)) for stated, source, kind, *rest in rows)
    return list(dict.fromkeys(edge if stated else edge.reversed for stated, edge in edges))


def decision_from(row: Any) -> Decision:
    relation, direction = Relation(row.relation), Direction(row.direction)
    return Decision(
        id=row.id,
        space=row.space,
        language=row.language,
        link=Link(term=row.term, related=row.related, relation=relation, direction=direction),
        concept=row.concept,
        related_concept=row.related_concept,
        accepted_as=row.accepted_as and Relation(row.accepted_as),
        partitive=row.partitive,
        editor=row.editor,
        decided_at=row.made_at,
        undone_by=row.undone_by,
        undone_at=row.undone_at,
    )


def copy_into(connection: Connection[Any], table: str, columns: str, rows: Iterable[Sequence[Any]]) -> None:
    """`columns` are names, with spaces between. The rows must need no query."""
    names = SQL(", ").join(map(Identifier, columns.split()))
    with connection.cursor().copy(SQL("COPY {} ({}) FROM STDIN").format(Identifier(table), names)) as copy:
        for row in rows:
            copy.write_row(row)
