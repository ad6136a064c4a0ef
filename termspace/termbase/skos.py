"""SKOS. Relations that it lacks are written as skos:related and as a property of our own."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from termspace.errors import InvalidInputError
from termspace.files import extension, language_code, read_bytes
from termspace.relations import Link
from termspace.termbase.legacy import KINDS, Concept, Termbase, from_concepts, to_concepts

if TYPE_CHECKING:
    from rdflib import Graph

SYNTAXES = {".ttl": "turtle", ".rdf": "xml", ".skos": "xml", ".owl": "xml", ".nt": "nt"}
_OURS = "urn:termspace:relation:"


def read(path: Path, language: str) -> Termbase:
    from rdflib import OWL, RDF, SKOS, Literal, URIRef

    graph, concepts = _parse(path), {}
    for node in sorted(set(graph.subjects(SKOS.prefLabel)), key=str):
        deprecated = str(graph.value(node, OWL.deprecated)).lower() == "true"
        if deprecated or {SKOS.ConceptScheme, SKOS.Collection} & set(graph.objects(node, RDF.type)):
            continue
        labels = (
            label for kind in (SKOS.prefLabel, SKOS.altLabel) for label in sorted(graph.objects(node, kind), key=str)
        )
        terms = [
            " ".join(label.split())
            for label in labels
            if isinstance(label, Literal) and label.strip() and language_code(label.language or language) == language
        ]
        links = [(label, str(other)) for label in KINDS for other in graph.objects(node, URIRef(_OURS + label))]
        precise = {other for _, other in links}
        links += [("frame", str(o)) for o in graph.objects(node, SKOS.related) if str(o) not in precise]
        links += [(label, str(o)) for label in ("broader", "narrower") for o in graph.objects(node, SKOS[label])]
        concepts[str(node)] = Concept(terms, sorted(links))
    return from_concepts(concepts)


def _parse(path: Path) -> "Graph":
    from rdflib import Graph

    data = read_bytes(path).removeprefix(b"\xef\xbb\xbf")
    try:
        return Graph().parse(data=data, format=SYNTAXES[extension(path)], publicID=path.absolute().as_uri())
    except Exception as error:  # rdflib's parsers share no base class
        raise InvalidInputError(f"{path}: not valid RDF: {' '.join(str(error).split())[:200]}") from None


def write(links: Sequence[Link], language: str, syntax: str = "turtle") -> bytes:
    from rdflib import RDF, SKOS, Graph, Literal, URIRef

    graph, concepts, scheme = Graph(), to_concepts(links), URIRef(f"urn:termspace:scheme:{language}")
    # Named by their term, so that a later export updates a concept instead of doubling it.
    nodes = {id_: URIRef(f"urn:termspace:term:{language}:{quote(c.terms[0])}") for id_, c in concepts.items()}
    graph.bind("termspace", _OURS)
    graph.add((scheme, RDF.type, SKOS.ConceptScheme))
    for id_, concept in concepts.items():
        node = nodes[id_]
        graph.add((node, RDF.type, SKOS.Concept))
        graph.add((node, SKOS.inScheme, scheme))
        for place, term in enumerate(concept.terms):
            graph.add((node, SKOS.altLabel if place else SKOS.prefLabel, Literal(term, lang=language)))
        for label, other in concept.links:
            standard = label in ("broader", "narrower")
            for predicate in [SKOS[label]] if standard else [SKOS.related, URIRef(_OURS + label)]:
                graph.add((node, predicate, nodes[other]))
    return graph.serialize(format=syntax, encoding="utf-8")
