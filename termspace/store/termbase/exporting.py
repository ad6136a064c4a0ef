"""Read the whole termbase, for a file."""

from termspace.relations.kinds import Link
from termspace.store.termbase.stored import Stored
from termspace.termbase import exporting
from termspace.termbase.model import Concept


def pairs(stored: Stored, language: str) -> list[Link]:
    return exporting.pairs(stored.all_concepts(), stored.all_edges(), language)


def entries(stored: Stored) -> list[Concept]:
    return exporting.entries(stored.all_concepts(), stored.all_edges())
