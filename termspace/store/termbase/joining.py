"""A space's work follows it into the termbase that its active build names."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from psycopg import Connection

from termspace.base.text import normalise
from termspace.errors import ConflictError, InvalidInputError
from termspace.relations.kinds import Direction, Relation
from termspace.store.database import Database
from termspace.store.queries import QUERIES
from termspace.store.termbase.contents import identity, merged
from termspace.store.termbase.deciding import Pair
from termspace.store.termbase.decisions import Decision, by_pair, outcomes
from termspace.store.termbase.edit import Edit, lock_of
from termspace.store.termbase.importing import link_where_possible
from termspace.store.termbase.operations import distinct, new_id
from termspace.store.termbase.records import Action, Author, is_placeholder
from termspace.store.termbase.statements import holding, statements_on
from termspace.store.termbase.stored import Stored
from termspace.termbase.model import Concept


def join_termbases(database: Database) -> None:
    """For every space that has changed termbase, or has decisions from before there were concepts."""
    for pending in database.rows("spaces_to_join"):
        space, language, former, termbase = pending
        with database.change("joining", termbase=termbase) as connection:
            for name in sorted({termbase, former or termbase}):
                connection.execute(QUERIES["lock"], {"name": lock_of(name)})
            if pending in connection.execute(QUERIES["spaces_to_join"]).fetchall():
                _join(connection, space, language, former, termbase)


def check_membership(stored: Stored, space: str) -> None:
    """A service may not have heard yet that the space has moved, and what it wrote would stay behind."""
    if stored.rows("membership", space=space) not in ([], [(stored.termbase,)]):
        raise ConflictError(f"the space '{space}' has just moved to another termbase; try again")


def _join(connection: Connection[Any], space: str, language: str, former: str | None, termbase: str) -> None:
    edit = Edit(connection, termbase, Author("termspace"))
    left = Stored(connection, former) if former else None
    decisions = [
        replace(d, language=d.language or language) for d in edit.decisions("decisions_elsewhere", space=space)
    ]
    # A termbase that other spaces still use keeps its concepts to itself.
    warnings = _copy_concepts(left, edit) if left and left.rows("members") == [(space,)] else []
    _replay(edit, decisions, left)
    moves = [
        {
            "id": decision.id,
            "termbase": termbase,
            "language": language,
            "term_key": normalise(decision.link.term),
            "related_key": normalise(decision.link.related),
        }
        for decision in decisions
    ]
    connection.cursor().executemany(QUERIES["move_decision"], moves)
    edit.rows("set_membership", space=space)
    if edit.has_written or decisions:
        edit.record(Action.JOIN, ". ".join([f"Brought in the work of the space '{space}'", *warnings[:20]]))


def _copy_concepts(left: Stored, edit: Edit) -> list[str]:
    """Nothing is overwritten: an id that is taken means the same concept only if they share a term."""
    concepts = left.all_concepts()
    present = edit.concepts(concepts)
    copies: dict[str, Concept] = {}
    for id_, concept in concepts.items():
        if id_ not in present:
            copies[id_] = concept
        elif set(map(identity, concept.terms)) & set(map(identity, present[id_].terms)):
            copies[id_] = present[id_] if is_placeholder(concept) else merged(present[id_], concept)
        else:
            copies[id_] = replace(concept, id=new_id())
    edit.put(list(copies.values()))
    linked = {edge.canonical for edge in edit.edges_among(present)}
    edges = [replace(e, source=copies[e.source].id, target=copies[e.target].id) for e in left.all_edges()]
    return list(link_where_possible(edit, [edge for edge in distinct(edges) if edge.canonical not in linked]))


def _replay(edit: Edit, decisions: list[Decision], left: Stored | None) -> None:
    """Carry out the verdicts that stood. One that cannot be is kept all the same, and an audit names it."""
    histories = by_pair(decisions)
    said = statements_on(left, histories) if left else {}
    verdicts: list[tuple[Decision, Relation, Direction | None]] = []
    for key, history in histories.items():
        term = history[-1].link.term
        for relation, (decision, direction) in outcomes(history, term).items():
            if decision and (not left or holding(said[key], term)[relation] == direction):
                verdicts.append((decision, relation, direction))
    # Places in the hierarchy go in newest first, so that the oldest link of a cycle gives way.
    verdicts.sort(key=lambda verdict: (True, -verdict[0].id) if verdict[2] else (False, verdict[0].id))
    for decision, relation, direction in verdicts:
        pair = Pair(edit, decision.language, decision.link.term, decision.link.related)
        if not any(isinstance(statement.origin, Concept) for statement in pair.statements()):
            with suppress(InvalidInputError):
                pair.settle({relation: direction}, partitive=decision.partitive)
