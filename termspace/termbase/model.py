"""A termbase as Termspace sees it, whatever its format: concepts, with their terms and links."""

import re
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from termspace.errors import InvalidInputError
from termspace.relations.kinds import Direction, Link, Relation

KINDS = {relation.value: (relation, Direction.UNKNOWN) for relation in Relation} | {
    "broader": (Relation.HIERARCHY, Direction.BROADER),
    "narrower": (Relation.HIERARCHY, Direction.NARROWER),
}
"""The kinds of pair, by the label that we write."""

RETIRED = "http://www.w3.org/2002/07/owl#deprecated"
"""The field with which a thesaurus withdraws a whole concept."""

COLLOCATION = "collocation"
"""The field in which a term keeps one."""

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Status(StrEnum):
    PREFERRED = "preferred"
    ADMITTED = "admitted"
    DEPRECATED = "deprecated"


class ReviewState(StrEnum):
    """In the order in which a concept passes through them."""

    DRAFT = "draft"
    REVIEWED = "reviewed"
    APPROVED = "approved"


class LinkKind(StrEnum):
    """What the other concept is to this one: for `blade`, `rotor` is the WHOLE."""

    BROADER = "broader"
    NARROWER = "narrower"
    WHOLE = "whole"
    PART = "part"
    HIERARCHY = "hierarchy"
    """One of the two is broader, and nobody has said which."""
    NEAR_SYNONYM = "near-synonym"
    ANTONYM = "antonym"
    DERIVATIVE = "derivative"
    FRAME = "frame"
    """Also any associative link, such as skos:related."""
    CROSS_REFERENCE = "cross-reference"
    """The one kind that holds from one end only, and gives no pair of terms."""

    @property
    def inverse(self) -> "LinkKind":
        """The same link, seen from the other concept."""
        return _INVERSES.get(self, self)


_INVERSES = {
    LinkKind.BROADER: LinkKind.NARROWER,
    LinkKind.NARROWER: LinkKind.BROADER,
    LinkKind.WHOLE: LinkKind.PART,
    LinkKind.PART: LinkKind.WHOLE,
}


@dataclass(frozen=True, kw_only=True, slots=True)
class Field:
    """What a file says and we do not model, under the file's own name for it. It goes out again as it came."""

    name: str
    value: str = ""
    language: str = ""
    target: str = ""
    """What it points at: an address, or an id."""
    details: tuple["Field", ...] = ()
    """Such as who made a change, and when. A detail has no details of its own."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Passage:
    """A definition, a context or a note."""

    text: str
    source: str = ""
    language: str = ""
    """Empty on a term, and for what holds of a concept in every language."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Comment(Passage):
    """From one editor to the others. It is never exported."""

    editor: str
    made_at: datetime
    change: int
    """The one that made it."""


@dataclass(frozen=True, kw_only=True, slots=True)
class ConceptTerm:
    text: str
    """As it was typed."""
    language: str
    """A BCP 47 tag, with any region: `en`, `fr-CA`."""
    status: Status | None = None
    part_of_speech: str = ""
    """`noun`, `verb`, `adjective`, `adverb`, `proper noun`, or any other text."""
    gender: str = ""
    """`masculine`, `feminine`, `neuter`, or any other text."""
    type: str = ""
    """`full form`, `acronym`, `abbreviation`, `short form`, `variant`, or any other text."""
    contexts: tuple[Passage, ...] = ()
    notes: tuple[Passage, ...] = ()
    fields: tuple[Field, ...] = ()


@dataclass(frozen=True, kw_only=True, slots=True)
class ConceptLink:
    """It may be stated at either end, or at both."""

    kind: LinkKind
    target: str
    """The id of the other concept, which the file need not hold."""
    term: str = ""
    """The term of this concept that the link was decided on. Empty for whichever is its head term."""
    related: str = ""
    """The same, of the other concept."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Guess:
    """A draft's proposal. It is written as provisional, and is never read as a term or a link."""

    link: Link
    language: str
    score: float


@dataclass(frozen=True, kw_only=True, slots=True)
class Concept:
    id: str
    terms: tuple[ConceptTerm, ...]
    subject: str = ""
    definitions: tuple[Passage, ...] = ()
    notes: tuple[Passage, ...] = ()
    links: tuple[ConceptLink, ...] = ()
    guesses: tuple[Guess, ...] = ()
    fields: tuple[Field, ...] = ()
    state: ReviewState = ReviewState.DRAFT
    comments: tuple[Comment, ...] = ()
    for_links: bool = False
    """A verdict on a pair made it, only to have something to link."""

    @property
    def is_placeholder(self) -> bool:
        """Whether it still has only that one text. It then lasts as long as its links."""
        if not self.for_links:
            return False
        term = ConceptTerm(text=self.terms[0].text, language=self.terms[0].language)
        return self == Concept(id=self.id, terms=(term,), for_links=True)

    @property
    def is_retired(self) -> bool:
        return any(field.name == RETIRED and field.value.lower() in ("true", "1") for field in self.fields)


def label_of(link: Link) -> str:
    return link.direction.name.lower() if link.direction else link.relation.value


def link_of(term: str, label: str, related: str) -> Link:
    return Link(term=term, related=related, relation=KINDS[label][0], direction=KINDS[label][1])


def printable(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def check_text(text: str) -> str:
    """The text, unless it has a character that no XML file or workbook can hold."""
    if found := _NOT_XML.search(text):
        raise InvalidInputError(
            f"{text[:80]!r} holds the control character U+{ord(found[0]):04X}, which termbase files cannot; remove it"
        )
    return text
