"""A space's work follows it into the termbase that its active build names."""

from typing import Any

from psycopg import Connection

from termspace.errors import ConflictError
from termspace.language.codes import code_of
from termspace.store.database import Database
from termspace.store.queries import QUERIES
from termspace.store.termbase.edit import Edit
from termspace.store.termbase.stored import Stored
from termspace.store.termbase.turns import lock_of
from termspace.termbase.changes import Action, Author
from termspace.termbase.joining import copy_concepts, copy_links, copy_verdicts
from termspace.termbase.verdicts import TermVerdict


def join_termbases(database: Database) -> None:
    """For every space that is new, or has changed termbase."""
    for pending in database.rows("spaces_to_join"):
        space, language, former, termbase = pending
        with database.change("joining", termbase=termbase) as connection:
            for name in sorted({termbase, former}) if former else ():
                connection.execute(QUERIES["lock"], {"name": lock_of(name)})
            if pending in connection.execute(QUERIES["spaces_to_join"]).fetchall():
                if former:
                    _bring_work(connection, space, code_of(language), Stored(connection, former), termbase)
                Stored(connection, termbase).rows("set_membership", space=space)


def check_membership(stored: Stored, space: str) -> None:
    """A service may not have heard yet that the space has moved, and what it wrote would stay behind."""
    if stored.rows("membership", space=space) not in ([], [(stored.termbase,)]):
        raise ConflictError(f"the space '{space}' has just moved to another termbase; try again")


def _bring_work(connection: Connection[Any], space: str, language: str, left: Stored, termbase: str) -> None:
    edit = Edit(connection, termbase, Author("termspace"))
    decisions = {id_ for (id_,) in edit.stored.rows("move_decisions", space=space)}
    concepts, edges, verdicts = left.all_concepts(), left.all_edges(), list(left.all_verdicts().values())
    copied = {}
    if left.rows("members") == [(space,)]:
        copied = copy_concepts(edit, concepts)
    else:  # a termbase that other spaces still use keeps its concepts to itself
        edges = [edge for edge in edges if edge.decision in decisions]
        verdicts = [
            v for v in verdicts if v.decision in decisions or (isinstance(v, TermVerdict) and v.language == language)
        ]
    warnings = copy_links(edit, edges, concepts, copied, language)
    copy_verdicts(edit, verdicts, copied)
    if edit.delta():
        edit.record(Action.JOIN, ". ".join([f"Brought in the work of the space '{space}'", *warnings[:20]]))
