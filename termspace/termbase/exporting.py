"""The whole termbase, as files and builds take it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from termspace.language.codes import code_of
from termspace.relations.kinds import Link
from termspace.termbase.links import DOWNWARDS, UPWARDS, Edge
from termspace.termbase.model import Concept, ConceptLink, ConceptTerm, LinkKind
from termspace.termbase.pairs import stable_id, synonyms_among, terms_in, undirected


def pairs(concepts: Mapping[str, Concept], edges: Iterable[Edge], language: str) -> list[Link]:
    """Each relation that holds between two terms, once."""
    current = (concept for concept in concepts.values() if not concept.is_retired)
    within = (pair for concept in current for pair in synonyms_among(t.text for t in terms_in(concept, language)))
    between = (edge.pair(concepts[edge.source], concepts[edge.target], language) for edge in edges)
    return undirected([*within, *filter(None, between)])


def entries(concepts: Mapping[str, Concept], edges: Sequence[Edge]) -> list[Concept]:
    """The concepts with their links. Terms that have only decisions share an entry if all are each other's synonyms."""
    homes: dict[str, Concept] = {}
    for group in _closed_groups(concepts, edges):
        terms = tuple(concepts[id_].terms[0] for id_ in group)
        entry = Concept(id=group_id(terms), terms=terms)
        if entry.id not in concepts:
            homes |= dict.fromkeys(group, entry)
    written = {entry.id: entry for entry in (homes.get(id_, concept) for id_, concept in concepts.items())}

    def as_written(edge: Edge) -> Edge:
        for end in edge.ends:
            if end in homes:
                edge = edge.moved(end, homes[end].id, concepts[end].terms[0].text)
        term = _unless_plain(written[edge.source], edge.term)
        return Edge(edge.source, edge.kind, edge.target, term, _unless_plain(written[edge.target], edge.related))

    distinct: dict[Edge, Edge] = {}
    for edge in map(as_written, edges):
        distinct.setdefault(edge.canonical, edge)
    links = defaultdict(list)
    for edge in distinct.values():
        if edge.source != edge.target:
            link = ConceptLink(kind=edge.kind, target=edge.target, term=edge.term, related=edge.related)
            links[edge.source].append(link)
    return [replace(concept, links=tuple(links[id_])) if id_ in links else concept for id_, concept in written.items()]


def group_id(terms: Sequence[ConceptTerm]) -> str:
    """Of the entry that such synonyms share."""
    return stable_id(terms[0].language, *sorted(term.text for term in terms))


def _unless_plain(concept: Concept, text: str) -> str:
    """A link need name its term only where the concept has another in that language."""
    if not text:
        return ""
    languages = {code_of(term.language) for term in concept.terms if term.text == text}
    return text if any(term.text != text and code_of(term.language) in languages for term in concept.terms) else ""


def _closed_groups(concepts: Mapping[str, Concept], edges: Iterable[Edge]) -> Iterator[Sequence[str]]:
    around = defaultdict[str, list[Edge]](list)
    for edge in edges:
        around[edge.source].append(edge)
        around[edge.target].append(edge.reversed)
    groups = defaultdict(list)
    for id_, concept in concepts.items():
        synonyms = {edge.target for edge in around[id_] if edge.kind == LinkKind.NEAR_SYNONYM}
        if synonyms and concept.is_placeholder:
            groups[frozenset({id_, *synonyms}), concept.terms[0].language].append(id_)
    for (circle, _), group in groups.items():
        others = [edge for id_ in group for edge in around[id_] if edge.kind != LinkKind.NEAR_SYNONYM]
        if len(group) == len(circle) and not any(edge.target in circle for edge in others) and not _may_loop(others):
            yield group


def _may_loop(edges: Sequence[Edge]) -> bool:
    """Whether joining their sources could put a concept above itself."""
    below = {edge.source for edge in edges if edge.kind in UPWARDS}
    above = {edge.source for edge in edges if edge.kind in DOWNWARDS}
    return bool(below and above) and len(below | above) > 1
