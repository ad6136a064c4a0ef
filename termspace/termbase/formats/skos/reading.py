"""Read SKOS. Whatever has a label is a concept, typed or not, unless it is a scheme or a collection."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from lxml import etree

from termspace.base.deadline import check_deadline
from termspace.base.files import FileError, read_bytes, stem
from termspace.language.codes import declared_tag
from termspace.termbase.formats import names, spelling
from termspace.termbase.formats.input_file import InputFile
from termspace.termbase.formats.skos import vocabulary as v
from termspace.termbase.formats.xml_stream import check_size
from termspace.termbase.model import Concept, ConceptTerm, Field, LinkKind, Status, printable
from termspace.termbase.pairs import stable_id

_PLAIN_LABELS = {v.SKOS + label: status for status, label in v.LABELS.items()}
_XL_LABELS = {v.XL + label: status for status, label in v.LABELS.items()}
_NAMES = {iri: name for name, iri in v.PROPERTIES.items()}
_COARSE_NAMES = {f"{v.SKOS}broader": "broader", f"{v.SKOS}narrower": "narrower", f"{v.SKOS}related": "frame"}
_NO_CONCEPTS = {
    f"{v.SKOS}ConceptScheme": "Descriptions of concept schemes are left out",
    f"{v.SKOS}Collection": "Collections are left out, though not their members",
    f"{v.SKOS}OrderedCollection": "Collections are left out, though not their members",
}
_NO_FIELDS = {*_PLAIN_LABELS, *_XL_LABELS, v.LITERAL_FORM, f"{v.SKOS}topConceptOf"}
_IMPLIED = (f"{v.SKOS}Concept", f"{v.XL}Label", v.SCHEME)
_STRING = "http://www.w3.org/2001/XMLSchema#string"


def read(file: InputFile, syntax: str) -> Iterator[Concept]:
    return _Graph(file, syntax).concepts()


class _Graph:
    def __init__(self, file: InputFile, syntax: str) -> None:
        import pyoxigraph as rdf

        self._rdf = rdf
        self._file = file
        self._about = defaultdict[Any, list[tuple[str, Any]]](list)
        base = f"file:///{quote(file.path.name)}"  # not its folder, so that ids are the same on any machine
        data = _xml_in_utf8(file) if syntax == "rdf" else file.text()
        try:
            for quad in rdf.parse(data, rdf.RdfFormat.from_extension(syntax), base_iri=base, lenient=True):
                file.count(items=1)
                if isinstance(quad.object, rdf.Triple):
                    file.leave_out("Statements about statements are left out", str(quad.object))
                else:
                    self._about[quad.subject].append((quad.predicate.value, quad.object))
        except SyntaxError as error:
            raise FileError(file.path, f"not valid RDF: {' '.join(error.msg.split())[:200]}") from None

    def concepts(self) -> Iterator[Concept]:
        for node, statements in self._about.items():
            terms = self._terms(statements)
            types = [value.value for predicate, value in statements if predicate == v.TYPE]
            if reason := next((_NO_CONCEPTS[type_] for type_ in types if type_ in _NO_CONCEPTS), None):
                if not node.value.startswith(v.SCHEME):
                    self._file.leave_out(reason, f"'{terms[0].text if terms else node.value}'")
            elif terms or _is_like_a_concept(statements):
                self._file.count(entries=1)
                flat = Concept(id=self._id(node), terms=tuple(terms), fields=tuple(self._fields(node)))
                if flat.is_retired:
                    flat = replace(flat, terms=tuple(replace(term, status=Status.DEPRECATED) for term in terms))
                yield flat

    def _terms(self, statements: list[tuple[str, Any]]) -> list[ConceptTerm]:
        """A label that is given both plainly and in SKOS-XL is one term."""
        detailed = [
            replace(self._term(form, _XL_LABELS[predicate]), fields=tuple(self._fields(label)))
            for predicate, label in statements
            if predicate in _XL_LABELS
            for inner, form in self._about.get(label, ())
            if inner == v.LITERAL_FORM and self._is_text(form)
        ]
        known = {(term.text, term.language) for term in detailed}
        plain = [
            self._term(label, _PLAIN_LABELS[predicate])
            for predicate, label in statements
            if predicate in _PLAIN_LABELS and self._is_text(label)
        ]
        others = (replace(term, text=v.tidy(term.text)) for term in plain if (term.text, term.language) not in known)
        return [*detailed, *others]

    def _is_text(self, value: Any) -> bool:
        return isinstance(value, self._rdf.Literal) and bool(printable(value.value).strip())

    def _term(self, literal: Any, status: Status) -> ConceptTerm:
        return ConceptTerm(text=printable(literal.value), language=_tag(literal) or self._file.language, status=status)

    def _fields(self, node: Any) -> list[Field]:
        check_deadline()
        found = [
            (predicate, self._field(predicate, value))
            for predicate, value in self._about.get(node, ())
            if predicate not in _NO_FIELDS and not value.value.startswith(_IMPLIED)
        ]
        spelt = {_gist(field) for predicate, field in found if predicate == v.SPELT}
        precise = {
            (v.COARSE.get(field.name), field.target) for predicate, field in found if predicate not in _COARSE_NAMES
        }
        return [
            field
            for predicate, field in found
            if predicate == v.SPELT or (_gist(field) not in spelt and (predicate, field.target) not in precise)
        ]

    def _field(self, predicate: str, value: Any, nested: bool = False) -> Field:
        name = _NAMES.get(predicate) or _COARSE_NAMES.get(predicate) or predicate.removeprefix(v.RELATION)
        if isinstance(value, self._rdf.Literal):
            if predicate == v.SPELT and (spelt := spelling.parse(printable(value.value))):
                return spelt
            typed = not nested and not value.language and value.datatype.value != _STRING
            details = (Field(name=v.DATATYPE, target=value.datatype.value),) if typed else ()
            return Field(name=name, value=printable(value.value), language=_tag(value), details=details)
        is_link = isinstance(names.meaning(name), LinkKind)
        statements = () if nested or is_link else self._about.get(value, ())
        is_passage = any(inner == f"{v.RDF}value" for inner, _ in statements)
        if not statements or not (is_passage or isinstance(value, self._rdf.BlankNode)):
            return Field(name=name, value=self._id(value) if nested else "", target="" if nested else self._id(value))
        # A node that stands for a text, such as a definition with its source.
        self._file.count(items=len(statements))  # many concepts may share it
        parts = [self._field(inner, part, nested=True) for inner, part in statements]
        text = next((part for part in parts if part.name == f"{v.RDF}value"), Field(name=name))
        return replace(text, name=name, details=tuple(part for part in parts if part is not text))

    def _id(self, node: Any) -> str:
        if not isinstance(node, self._rdf.BlankNode):
            return v.id_of(node.value)
        labels = sorted(term.text for term in self._terms(self._about.get(node, [])))
        id_ = stable_id(stem(self._file.path), *labels)
        self._file.made_up_ids.add(id_)
        return id_


def _is_like_a_concept(statements: list[tuple[str, Any]]) -> bool:
    predicates = {predicate for predicate, _ in statements}
    is_typed = any(predicate == v.TYPE and value.value == f"{v.SKOS}Concept" for predicate, value in statements)
    return is_typed or not predicates.isdisjoint([*_COARSE_NAMES, f"{v.SKOS}definition"])


def _gist(field: Field) -> tuple[str, ...]:
    return (field.name, field.target) if field.target else (field.name, field.value, field.language)


def _tag(literal: Any) -> str:
    return declared_tag(literal.language or "")


def _xml_in_utf8(file: InputFile) -> bytes:
    """The RDF parser knows no other encoding. Outside entities are never loaded."""
    check_size(file)
    try:
        root = etree.fromstring(read_bytes(file.path), etree.XMLParser(resolve_entities="internal"))
    except etree.XMLSyntaxError as error:
        raise FileError(file.path, f"not valid RDF: {error.msg}") from None
    return bytes(etree.tostring(root, encoding="utf-8"))
