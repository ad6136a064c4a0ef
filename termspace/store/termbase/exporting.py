"""The whole termbase, as files and builds take it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from termspace.language.codes import code_of
from termspace.relations.kinds import Link
from termspace.store.termbase.operations import distinct
from termspace.store.termbase.records import DOWNWARDS, UPWARDS, Edge, is_placeholder
from termspace.store.termbase.statements import statements
from termspace.store.termbase.stored import Stored
from termspace.termbase.model import Concept, ConceptLink, LinkKind
from termspace.termbase.pairs import stable_id, undirected


def pairs(stored: Stored, language: str) -> list[Link]:
    """Each relation that holds between two terms, once."""
    return undirected(said.pair for said in statements(stored.all_concepts(), stored.all_edges(), language))


def entries(stored: Stored) -> list[Concept]:
    """The concepts with their links. Terms that have only decisions share an entry if all are each other's synonyms."""
    concepts = stored.all_concepts()
    edges = stored.all_edges()
    homes: dict[str, Concept] = {}
    for group in _closed_groups(concepts, edges):
        terms = tuple(concepts[id_].terms[0] for id_ in group)
        entry = Concept(id=stable_id(terms[0].language, *sorted(term.text for term in terms)), terms=terms)
        if entry.id not in concepts:
            homes |= dict.fromkeys(group, entry)
    written = {entry.id: entry for entry in (homes.get(id_, concept) for id_, concept in concepts.items())}

    def as_written(edge: Edge) -> Edge:
        for end in edge.ends:
            if end in homes:
                edge = edge.moved(end, homes[end].id, concepts[end].terms[0].text)
        term = _unless_plain(written[edge.source], edge.term)
        return replace(edge, term=term, related=_unless_plain(written[edge.target], edge.related))

    links = defaultdict(list)
    for edge in distinct(list(map(as_written, edges))):
        if edge.source != edge.target:
            link = ConceptLink(kind=edge.kind, target=edge.target, term=edge.term, related=edge.related)
            links[edge.source].append(link)
    return [replace(concept, links=tuple(links[id_])) if id_ in links else concept for id_, concept in written.items()]


def _unless_plain(concept: Concept, text: str) -> str:
    """A link need name its term only where the concept has another in that language."""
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
        if synonyms and is_placeholder(concept):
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
