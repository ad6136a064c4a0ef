"""Write SKOS that meets its integrity rules. SKOS-XL labels, beside the plain ones, hold what is known of a term."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any
from urllib.parse import quote

from termspace.termbase.formats import names
from termspace.termbase.formats.fields import NO_STATUS
from termspace.termbase.formats.skos import vocabulary as v
from termspace.termbase.formats.skos.ancestry import pairs_in_line
from termspace.termbase.formats.spelling import spell
from termspace.termbase.model import Concept, ConceptTerm, Field, LinkKind, Status

Statement = tuple[str, Any]
"""A predicate's IRI, and its object."""

_LINKS = {kind.value for kind in LinkKind}
_ENDS_IN_A_NAME = re.compile(r".+[/#:][A-Za-z_][\w.-]*", re.ASCII)  # as RDF/XML needs of a property


def write(flats: Sequence[Concept], languages: Sequence[str], syntax: str) -> bytes:
    import pyoxigraph as rdf

    triples = _Writer(flats, languages[0]).triples()
    data = rdf.serialize(triples, format=rdf.RdfFormat.from_extension(syntax), prefixes=v.PREFIXES) or b""
    return data.replace(b"\r", b"&#13;") if syntax == "rdf" else data  # XML would read it as a line feed


class _Writer:
    def __init__(self, flats: Sequence[Concept], language: str) -> None:
        import pyoxigraph as rdf

        self._rdf = rdf
        self._node = cache(rdf.NamedNode)
        self._flats = flats
        self._iris = {flat.id: v.iri_by_term(flat) for flat in flats}
        self._scheme = v.SCHEME + quote(language)
        self._parents = defaultdict[str, list[str]](list)
        for child, parent in _links(flats, "broader"):
            self._parents[child].append(parent)
        for parent, child in _links(flats, "narrower"):
            self._parents[child].append(parent)
        self._related_in_line = pairs_in_line(self._parents, _links(flats, "related"))

    def triples(self) -> Iterator[Any]:
        tops: dict[str, list[Statement]] = {}
        for flat in self._flats:
            node = self._concept(flat.id)
            given = [field.target for field in flat.fields if field.name == "inScheme" and v.is_iri(field.target)]
            statements = [(v.TYPE, self._node(f"{v.SKOS}Concept"))]
            if not given:
                statements.append((f"{v.SKOS}inScheme", self._node(self._scheme)))
            for scheme in given or [self._scheme]:
                tops.setdefault(scheme, [])
                if flat.id not in self._parents:
                    statements.append((f"{v.SKOS}topConceptOf", self._node(scheme)))
                    tops[scheme].append((f"{v.SKOS}hasTopConcept", node))
            labels: list[Any] = []
            statements += self._labels(flat, labels)
            statements += self._coarse_links(flat)
            statements += self._statements(self._not_implied(flat.fields))
            yield from self._about(node, statements)
            yield from labels
        for scheme, statements in (tops or {self._scheme: []}).items():
            yield from self._about(self._node(scheme), [(v.TYPE, self._node(f"{v.SKOS}ConceptScheme")), *statements])

    def _concept(self, id_: str) -> Any:
        return self._node(self._iris.get(id_) or v.iri_of(id_))

    def _about(self, node: Any, statements: Iterable[Statement]) -> Iterator[Any]:
        return (self._rdf.Triple(node, self._node(predicate), value) for predicate, value in dict.fromkeys(statements))

    def _labels(self, flat: Concept, detailed: list[Any]) -> Iterator[Statement]:
        """The triples about the SKOS-XL labels are added to `detailed`."""
        places = _places(flat.terms)
        literals = [self._rdf.Literal(term.text, language=term.language) for term in flat.terms]
        yield from ((v.SKOS + v.LABELS[place], literal) for place, literal in zip(places, literals, strict=True))
        extras = [_beyond(place, term) for place, term in zip(places, flat.terms, strict=True)]
        if not any(extras) and all(v.tidy(term.text) == term.text for term in flat.terms):
            return
        for number, (place, literal, fields) in enumerate(zip(places, literals, extras, strict=True), 1):
            label = self._rdf.NamedNode(f"urn:termspace:label:{quote(flat.id, safe='')}:{number}")
            yield v.XL + v.LABELS[place], label
            statements = [(v.TYPE, self._node(f"{v.XL}Label")), (v.LITERAL_FORM, literal), *self._statements(fields)]
            detailed += self._about(label, statements)

    def _coarse_links(self, flat: Concept) -> Iterator[Statement]:
        for field in flat.fields:
            predicate = v.COARSE.get(field.name)
            if predicate and field.target:
                # Rule S27: a concept is not related to its ancestor. Our own property still says so.
                clashes = predicate == f"{v.SKOS}related" and (flat.id, field.target) in self._related_in_line
                if not clashes:
                    yield predicate, self._concept(field.target)

    def _not_implied(self, fields: Sequence[Field]) -> list[Field]:
        """Less the links that skos:broader and skos:narrower say in full."""
        said = Counter((v.COARSE.get(field.name), field.target) for field in fields)
        return [
            replace(field, value="") if field.name in _LINKS and field.target else field
            for field in fields
            if field.name not in ("broader", "narrower")
            or field.details
            or not field.target
            or said[v.COARSE[field.name], field.target] > 1
        ]

    def _statements(self, fields: Sequence[Field]) -> Iterator[Statement]:
        plain = [self._plain(field) for field in fields]
        repeats = Counter(plain)
        for field, statement in zip(fields, plain, strict=True):
            if statement:
                yield statement
            if not statement or repeats[statement] > 1 or _says_more(field):
                yield v.SPELT, self._rdf.Literal(spell(field))

    def _plain(self, field: Field) -> Statement | None:
        """What of a field one triple can say."""
        predicate = v.PROPERTIES.get(field.name)
        if not predicate and _ENDS_IN_A_NAME.fullmatch(field.name) and v.is_iri(field.name):
            predicate = field.name
        if not predicate:
            return None
        if field.target:
            is_node = field.name in _LINKS or v.is_iri(field.target)
            return (predicate, self._concept(field.target)) if is_node else None
        if not field.value or field.name in _LINKS:
            return None
        if datatype := _datatype(field):
            return predicate, self._rdf.Literal(field.value, datatype=self._node(datatype))
        return predicate, self._rdf.Literal(field.value, language=field.language or None)


def _links(flats: Sequence[Concept], name: str) -> Iterator[tuple[str, str]]:
    """The source and the target of each link that SKOS calls so."""
    for flat in flats:
        for field in flat.fields:
            if field.target and v.COARSE.get(field.name) == v.SKOS + name:
                yield flat.id, field.target


def _places(terms: Sequence[ConceptTerm]) -> list[Status]:
    """The status whose label each term is written as: one prefLabel a language (S14), one property a text (S13)."""
    places: dict[tuple[str, str], Status] = {}
    headed: set[str] = set()
    for term in terms:  # best first
        if term.status == Status.DEPRECATED:
            place = Status.DEPRECATED
        elif term.language in headed or (term.status == Status.ADMITTED and headed):
            place = Status.ADMITTED
        else:
            place = Status.PREFERRED
            headed.add(term.language)
        places.setdefault((term.text, term.language), place)
    return [places[term.text, term.language] for term in terms]


def _beyond(place: Status, term: ConceptTerm) -> list[Field]:
    """The fields of a term that its kind of label does not imply."""
    if term.status is None:
        return [Field(name=names.STATUS, value=NO_STATUS), *term.fields]
    return [field for field in term.fields if field != Field(name=names.STATUS, value=place.value)]


def _datatype(field: Field) -> str:
    typed = len(field.details) == 1 and field.details[0].name == v.DATATYPE and not field.language
    return field.details[0].target if typed and v.is_iri(field.details[0].target) else ""


def _says_more(field: Field) -> bool:
    if field.target:
        return bool(field.value or field.language or field.details)
    return bool(field.details) and not _datatype(field)
