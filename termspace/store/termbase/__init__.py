"""Termbases in Postgres: concepts, the links between them, and a history in which every change can be undone."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from psycopg import Connection

from termspace.base.text import normalise
from termspace.relations.kinds import Direction, Link
from termspace.store.database import Database
from termspace.store.termbase.contents import checked
from termspace.store.termbase.decisions import by_pair, outcomes
from termspace.store.termbase.edit import Edit, writing
from termspace.store.termbase.exporting import entries
from termspace.store.termbase.joining import join_termbases
from termspace.store.termbase.operations import new_id
from termspace.store.termbase.records import Action, Author
from termspace.store.termbase.statements import standing
from termspace.store.termbase.stored import Stored, reading
from termspace.store.termbase.undoing import undo
from termspace.termbase.model import Concept, Term
from termspace.termbase.pairs import Termbase, pairs_of, terms_in

__all__ = ["Taught", "add_terms", "join_termbases", "read_for_build", "undo_change", "writing"]


class Taught(NamedTuple):
    """What a build takes from editors."""

    termbase: Termbase
    verdicts: list[tuple[Link, bool]]
    """The decisions that stand, each with whether the relation holds."""


def add_terms(
    connection: Connection[Any], termbase: str, language: str, texts: Iterable[str], editor: str
) -> int | None:
    """A concept for each text that the termbase lacks, as one change. Returns its id, if there was any such text."""
    edit = Edit(connection, termbase, Author(editor))
    new = {normalise(text): text for text in texts}
    for concept in edit.named(language, new).values():
        for term in terms_in(concept, language):
            new.pop(normalise(term.text), None)
    if not new:
        return None
    edit.put([checked(Concept(id=new_id(), terms=(Term(text=text, language=language),))) for text in new.values()])
    first, *others = new.values()
    return edit.record(Action.EDIT, f"Created '{first}'" + (f" and {len(others):,} more" if others else "")).id


def undo_change(connection: Connection[Any], termbase: str, change: int, editor: str) -> None:
    undo(Edit(connection, termbase, Author(editor)), change)


def read_for_build(database: Database, space: str, termbase: str, language: str) -> Taught:
    """From the termbase, and from the one that the space will leave if this build names another."""
    join_termbases(database)
    names = dict.fromkeys([termbase, *(name for (name,) in database.rows("membership", space=space))])
    found = []
    verdicts = []
    for name in names:
        with reading(database, name) as stored:
            found.append(pairs_of(entries(stored), language))
            verdicts += _verdicts(stored, language)
    both = Termbase.of((e for one in found for e in one.entries), (link for one in found for link in one.links))
    return Taught(both, verdicts)


def _verdicts(stored: Stored, language: str) -> list[tuple[Link, bool]]:
    decisions = [decision for decision in stored.decisions("decisions_of_termbase") if decision.language == language]
    histories = by_pair(decisions)
    return [
        (replace(decision.link, relation=relation, direction=direction or Direction.UNKNOWN), direction is not None)
        for decision in standing(stored, decisions).values()
        for relation, (latest, direction) in outcomes(histories[decision.key], decision.link.term).items()
        if latest and latest.id == decision.id
    ]
