"""Termbases in Postgres: concepts, links and verdicts, and a history in which every change can be undone."""

from collections.abc import Iterator
from typing import NamedTuple

from termspace.language.codes import code_of
from termspace.relations.kinds import Link
from termspace.store.database import Database
from termspace.store.termbase.joining import join_termbases
from termspace.store.termbase.stored import Stored, reading
from termspace.termbase.exporting import entries
from termspace.termbase.pairs import Termbase, pairs_of
from termspace.termbase.verdicts import Rejection

__all__ = ["Taught", "join_termbases", "read_for_build"]


class Taught(NamedTuple):
    """What a build takes from editors."""

    termbase: Termbase
    verdicts: list[tuple[Link, bool]]
    """The decisions that stand, each with whether the relation holds."""


def read_for_build(database: Database, space: str, termbase: str, language: str) -> Taught:
    """From the termbase, and from the one that the space will leave if this build names another."""
    join_termbases(database)
    names = dict.fromkeys([termbase, *(name for (name,) in database.rows("membership", space=space))])
    found = []
    verdicts: list[tuple[Link, bool]] = []
    for name in names:
        with reading(database, name) as stored:
            found.append(pairs_of(entries(stored.all_concepts(), stored.all_edges()), language))
            verdicts += _verdicts(stored, code_of(language))
    both = Termbase.of((e for one in found for e in one.entries), (link for one in found for link in one.links))
    return Taught(both, verdicts)


def _verdicts(stored: Stored, language: str) -> Iterator[tuple[Link, bool]]:
    edges = [edge for edge in stored.all_edges() if edge.decision]
    concepts = stored.concepts(end for edge in edges for end in edge.ends)
    for edge in edges:
        if pair := edge.pair(concepts[edge.source], concepts[edge.target], language):
            yield pair, True
    for verdict in stored.all_verdicts().values():
        if isinstance(verdict, Rejection) and verdict.language == language:
            one, other = verdict.ends
            yield Link(term=one.text, related=other.text, relation=verdict.relation), False
