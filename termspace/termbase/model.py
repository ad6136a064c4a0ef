"""A termbase as Termspace sees it, whatever its format."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Self

from termspace.relations import Direction, Link, Relation

Kind = tuple[Relation, Direction]

KINDS: dict[str, Kind] = {relation.value: (relation, Direction.UNKNOWN) for relation in Relation} | {
    "broader": (Relation.HIERARCHY, Direction.BROADER),
    "narrower": (Relation.HIERARCHY, Direction.NARROWER),
}
"""By the label that we write."""

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Termbase:
    entries: Sequence[str]
    links: Sequence[Link]
    tagged: Mapping[str, Sequence[Link]] = field(default_factory=dict)
    """The links between two terms of one part of speech, by the file's own tag for it."""

    @classmethod
    def of(
        cls, entries: Iterable[str], links: Iterable[Link], tagged: Mapping[str, Sequence[Link]] | None = None
    ) -> Self:
        distinct = list(dict.fromkeys(links))
        linked = (term for link in distinct for term in (link.term, link.related))
        return cls(list(dict.fromkeys([*entries, *linked])), distinct, tagged or {})


@dataclass
class Concept:
    """How TBX and SKOS see it: synonyms name one concept, and other relations join concepts."""

    terms: list[str]
    """The preferred term first."""
    links: list[tuple[str, str]] = field(default_factory=list)
    """A label of KINDS, and the id of the other concept."""


def label_of(link: Link) -> str:
    return link.direction.name.lower() if link.direction else link.relation.value


def link_of(term: str, label: str, related: str) -> Link:
    return Link(term=term, related=related, relation=KINDS[label][0], direction=KINDS[label][1])


def printable(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def from_concepts(concepts: Mapping[str, Concept]) -> Termbase:
    named = {id_: concept for id_, concept in concepts.items() if concept.terms}

    def links() -> Iterator[Link]:
        for concept in named.values():
            yield from (link_of(a, "synonym", b) for a, b in permutations(dict.fromkeys(concept.terms), 2))
            for label, other in concept.links:
                if other in named:
                    yield link_of(concept.terms[0], label, named[other].terms[0])

    return Termbase.of((term for concept in named.values() for term in concept.terms), links())


def to_concepts(links: Sequence[Link]) -> dict[str, Concept]:
    ids: dict[str, str] = {}
    concepts: dict[str, Concept] = {}

    def id_of(term: str) -> str:
        if term not in ids:
            ids[term] = f"c{len(ids) + 1}"
            concepts[ids[term]] = Concept([printable(term)])
        return ids[term]

    synonyms = set()
    for link in links:
        if link.relation != Relation.SYNONYM:
            concepts[id_of(link.term)].links.append((label_of(link), id_of(link.related)))
        elif (pair := frozenset((link.term, link.related))) not in synonyms:
            synonyms.add(pair)
            concepts[id_of(link.term)].terms.append(printable(link.related))
    return concepts
