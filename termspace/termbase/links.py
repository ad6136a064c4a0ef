"""Links as a stored termbase has them: apart from the concepts, and seen from either end."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from termspace.relations.kinds import Link, Relation
from termspace.termbase.model import KINDS, Concept, LinkKind, link_of
from termspace.termbase.pairs import PAIR_LABELS, terms_in

UPWARDS = (LinkKind.BROADER, LinkKind.WHOLE)
DOWNWARDS = (LinkKind.NARROWER, LinkKind.PART)
PARTITIVE = (LinkKind.WHOLE, LinkKind.PART)

_RELATIONS = {kind: KINDS[label][0] for kind, label in PAIR_LABELS.items()}
_WORDS = {
    LinkKind.BROADER: "is a kind of",
    LinkKind.NARROWER: "is broader than",
    LinkKind.WHOLE: "is part of",
    LinkKind.PART: "has the part",
    LinkKind.HIERARCHY: "is broader or narrower than",
    LinkKind.NEAR_SYNONYM: "is a near-synonym of",
    LinkKind.ANTONYM: "is the opposite of",
    LinkKind.DERIVATIVE: "is a derivative of",
    LinkKind.FRAME: "is associated with",
    LinkKind.CROSS_REFERENCE: "refers to",
}

Slot = tuple[str, str, str]
"""Two concepts and a relation. Editors and imports give each slot one link at most."""


@dataclass(frozen=True, slots=True)
class Edge:
    """A link, from the end where it was stated. Its fields are those of a `ConceptLink`."""

    source: str
    kind: LinkKind
    target: str
    term: str = ""
    related: str = ""
    decision: int = 0
    """The verdict that made it, if one did."""

    @property
    def ends(self) -> tuple[str, str]:
        return self.source, self.target

    @property
    def relation(self) -> Relation | None:
        """A cross-reference has none."""
        return _RELATIONS.get(self.kind)

    @property
    def slot(self) -> Slot:
        if not (relation := self.relation):
            return self.source, self.target, self.kind
        return min(self.source, self.target), max(self.source, self.target), relation

    @property
    def reversed(self) -> "Edge":
        return Edge(self.target, self.kind.inverse, self.source, self.related, self.term, self.decision)

    @property
    def canonical(self) -> "Edge":
        """The same for a link that is stated from either end."""
        return self if self.kind == LinkKind.CROSS_REFERENCE or self.source < self.target else self.reversed

    @property
    def meaning(self) -> "Edge":
        """What it says of the two concepts, on whichever terms and by whomever it was decided."""
        if self.kind == LinkKind.CROSS_REFERENCE or self.source < self.target:
            return Edge(self.source, self.kind, self.target)
        return Edge(self.target, self.kind.inverse, self.source)

    def seen_from(self, end: str) -> "Edge":
        return self if self.source == end else self.reversed

    def moved(self, old: str, new: str, term: str = "") -> "Edge":
        """With the end at `old` at `new` instead, and on `term` unless it names one."""
        if self.source == old:
            return replace(self, source=new, term=self.term or term)
        return replace(self, target=new, related=self.related or term) if self.target == old else self

    def pair(self, source: Concept, target: Concept, language: str) -> Link | None:
        """The terms that it was decided on, or else the head terms."""
        term, related = _text_of(source, self.term, language), _text_of(target, self.related, language)
        return link_of(term, PAIR_LABELS[self.kind], related) if term and related and self.relation else None

    def in_words(self, source: str, target: str) -> str:
        return f"'{source}' {_WORDS[self.kind]} '{target}'"


def edges_from(concept: Concept) -> list[Edge]:
    """Those that a file states."""
    return [Edge(concept.id, link.kind, link.target, link.term, link.related) for link in concept.links]


def one_in_each_slot(edges: Iterable[Edge]) -> list[Edge]:
    """The first of each, unless a later one knows the hierarchy's direction. No concept is linked to itself."""
    kept: dict[Slot, Edge] = {}
    for edge in edges:
        if edge.source != edge.target and kept.setdefault(edge.slot, edge).kind == LinkKind.HIERARCHY:
            kept[edge.slot] = edge
    return list(kept.values())


def _text_of(concept: Concept, named: str, language: str) -> str:
    texts = [] if concept.is_retired else [term.text for term in terms_in(concept, language)]
    return named if named in texts else next(iter(texts), "")
