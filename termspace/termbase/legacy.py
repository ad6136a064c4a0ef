"""A termbase as Termspace sees it, whatever its format."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations

from termspace.relations import Link, Relation
from termspace.termbase.model import KINDS, label_of, link_of, printable
from termspace.termbase.pairs import Termbase

__all__ = ["KINDS", "Concept", "Termbase", "from_concepts", "to_concepts"]


@dataclass
class Concept:
    """How TBX and SKOS see it: synonyms name one concept, and other relations join concepts."""

    terms: list[str]
    """The preferred term first."""
    links: list[tuple[str, str]] = field(default_factory=list)
    """A label of KINDS, and the id of the other concept."""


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
