"""The equivalents that termbases give already."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from termspace.base.text import normalise
from termspace.store.database import Database
from termspace.store.termbase.stored import reading
from termspace.termbase.model import Status
from termspace.termbase.pairs import terms_in


class Entry(NamedTuple):
    original: str
    """Normalised."""
    equivalent: str
    deprecated: bool
    termbase: str
    concept: str


def look_up(
    database: Database, termbases: Iterable[str], keys: Collection[str], language: str, to_language: str
) -> list[Entry]:
    """The terms that share a concept with one of these normalised texts; of each concept, the preferred first."""
    entries = []
    for termbase in dict.fromkeys(termbases):
        with reading(database, termbase) as stored:
            concepts = stored.named(language, keys)
        for id_, concept in concepts.items():
            originals = dict.fromkeys(normalise(term.text) for term in terms_in(concept, language))
            entries += [
                Entry(original, term.text, term.status == Status.DEPRECATED, termbase, id_)
                for original in originals
                if original in keys
                for term in terms_in(concept, to_language)
            ]
    return entries
