"""The names that termbase files give to what we model. They are listed in names.toml."""

import tomllib
from functools import lru_cache
from importlib.resources import files

from termspace.base.tables import heading
from termspace.termbase.model import LinkKind, Status

TERM = "term"
FURTHER_TERM = "further term"
"""Any but a concept's first in its language."""
SUBJECT = "subject"
DEFINITION = "definition"
CONTEXT = "context"
NOTE = "note"
SOURCE = "source"
STATUS = "status"
PART_OF_SPEECH = "part of speech"
GENDER = "gender"
TERM_TYPE = "term type"
PROVISIONAL = "provisional"

PASSAGES = (DEFINITION, CONTEXT, NOTE)

TABLES: dict[str, dict[str, list[str]]] = tomllib.loads(files(__package__).joinpath("names.toml").read_text("utf-8"))

_VALUES = {
    PART_OF_SPEECH: ("noun", "verb", "adjective", "adverb", "proper noun"),
    GENDER: ("masculine", "feminine", "neuter"),
    TERM_TYPE: ("full form", "acronym", "abbreviation", "short form", "variant", "phrase"),
}


def by_name(table: str) -> dict[str, str]:
    """A table's keys, by each of their names as `heading` spells it."""
    return {heading(name): key for key, others in TABLES[table].items() for name in (key, *others)}


_LINKS: dict[str, str] = {kind.value: kind for kind in LinkKind}
_FIELDS = {name: _LINKS.get(field, field) for name, field in by_name("fields").items()}
_SOURCES = {heading(name): passage for passage, sources in TABLES["sources"].items() for name in sources}
_STATUSES = {name: Status(status) for name, status in by_name("statuses").items()}
_MARKS = {mark: answer == "yes" for answer, marks in TABLES["marks"].items() for mark in marks}
_SPELLINGS = {(field, value.replace(" ", "")): value for field, values in _VALUES.items() for value in values}


@lru_cache(4096)
def meaning(name: str) -> str:
    """Our name for a field that we model, which for a link is its LinkKind. Otherwise nothing."""
    return _FIELDS.get(heading(name), "")


@lru_cache(4096)
def source_of(name: str) -> str:
    """`definition` for `Definition source`."""
    return _SOURCES.get(heading(name), "")


@lru_cache(256)
def status_of(value: str) -> Status | None:
    return _STATUSES.get(heading(value).removesuffix("admnsts"))


def mark_of(cell: str) -> bool | None:
    """Whether a cell says yes or no, if it says either."""
    return _MARKS.get(cell.lower())


def usual_spelling(field: str, value: str) -> str:
    """`proper noun` for `properNoun` and `PROPER_NOUN`. A value that we do not know stays as it is."""
    return _SPELLINGS.get((field, value.lower().replace(" ", "").replace("_", "")), value)
