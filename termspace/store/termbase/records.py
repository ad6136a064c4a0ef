"""What a stored termbase is made of. Concepts are stored without their links, which are `Edge`s."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from pydantic import TypeAdapter

from termspace.termbase.model import Concept, LinkKind, Term
from termspace.termbase.pairs import stable_id, terms_in

UPWARDS = (LinkKind.BROADER, LinkKind.WHOLE)
DOWNWARDS = (LinkKind.NARROWER, LinkKind.PART)
HIERARCHICAL = (*UPWARDS, *DOWNWARDS, LinkKind.HIERARCHY)
ANONYMOUS = "anonymous"

_JSON = TypeAdapter(Concept)


@dataclass(frozen=True, slots=True)
class Edge:
    """A link, from the end where it was stated. Its fields are those of a `ConceptLink`."""

    source: str
    kind: LinkKind
    target: str
    term: str = ""
    related: str = ""
    imported: bool = field(default=False, compare=False)
    """A later import may remove it, as it may not remove an editor's."""

    @property
    def reversed(self) -> "Edge":
        return Edge(self.target, self.kind.inverse, self.source, self.related, self.term, self.imported)

    @property
    def canonical(self) -> "Edge":
        """The same for a link that is stated from either end."""
        return self if self.kind == LinkKind.CROSS_REFERENCE or self.source < self.target else self.reversed

    @property
    def ends(self) -> tuple[str, str]:
        return self.source, self.target

    def moved(self, old: str, new: str, term: str = "") -> "Edge":
        """With the end at `old` at `new` instead, and on `term` unless it names one."""
        if self.source == old:
            return replace(self, source=new, term=self.term or term)
        return replace(self, target=new, related=self.related or term) if self.target == old else self

    def term_at(self, end: str) -> str:
        return self.term if self.source == end else self.related


class Action(StrEnum):
    DECIDE = "decide"
    EDIT = "edit"
    IMPORT = "import"
    UNDO = "undo"
    JOIN = "join"


class Author(NamedTuple):
    name: str
    revision: int | None = None
    """The one that she saw. Without it nothing is a conflict."""
    request_id: str = ""


class Change(NamedTuple):
    id: int
    termbase: str
    action: str
    summary: str
    editor: str
    made_at: datetime
    undoes: int | None
    undone_in: int | None
    undone_by: str | None
    concepts: list[str]
    """The first few."""

    def __str__(self) -> str:
        return f"change {self.id} by {self.editor} on {self.made_at:%Y-%m-%d at %H:%M %Z}: {self.summary}"


def to_json(concept: Concept) -> str:
    return _JSON.dump_json(concept, exclude_defaults=True).decode()


def from_json(body: str) -> Concept:
    return _JSON.validate_json(body)


def head_of(concept: Concept, language: str = "") -> Term:
    """Its best term in the language, or else in that of its first term."""
    return (terms_in(concept, language or concept.terms[0].language) or [head_of(concept)])[0]


def name_of(concept: Concept, language: str = "") -> str:
    return head_of(concept, language).text[:200]


def placeholder(text: str, language: str, taken: Container[str] = ()) -> Concept:
    """The concept of a term that has nothing but links. It lasts as long as they do."""
    id_ = stable_id(language, text)
    number = 1
    while id_ in taken:
        number += 1
        id_ = f"{stable_id(language, text)}-{number}"
    return Concept(id=id_, terms=(Term(text=text, language=language),))


def is_placeholder(concept: Concept) -> bool:
    if len(concept.terms) > 1 or concept.definitions:
        return False
    [term] = concept.terms
    return replace(concept, id=concept.id.partition("-")[0]) == placeholder(term.text, term.language)
