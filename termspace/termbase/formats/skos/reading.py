"""Read SKOS. Whatever has a label is a concept, typed or not, unless it is a scheme or a collection."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lxml import etree

from termspace.base.decoding import encoding_of
from termspace.base.files import extension, read_bytes, read_text, stem
from termspace.errors import InvalidInputError
from termspace.language.codes import declared_tag
from termspace.termbase.formats import names, spelling
from termspace.termbase.formats.skos import vocabulary as v
from termspace.termbase.model import Concept, Field, LinkKind, Status, Term, printable
from termspace.termbase.pairs import stable_id

_PLAIN_LABELS = {v.SKOS + label: status for status, label in v.LABELS.items()}
_XL_LABELS = {v.XL + label: status for status, label in v.LABELS.items()}
_NAMES = {iri: name for name, iri in v.PROPERTIES.items()}
_COARSE_NAMES = {f"{v.SKOS}broader": "broader", f"{v.SKOS}narrower": "narrower", f"{v.SKOS}related": "frame"}
_NO_CONCEPTS = {v.SKOS + name for name in ("ConceptScheme", "Collection", "OrderedCollection")}
_NO_FIELDS = {*_PLAIN_LABELS, *_XL_LABELS, v.LITERAL_FORM, f"{v.SKOS}topConceptOf"}
_IMPLIED = (f"{v.SKOS}Concept", f"{v.XL}Label", v.SCHEME)
_STRING = "http://www.w3.org/2001/XMLSchema#string"


def read(path: Path, language: str, syntax: str | None = None) -> Iterator[Concept]:
    return _Graph(path, language, syntax or v.SYNTAXES[extension(path)]).concepts()


class _Graph:
    def __init__(self, path: Path, language: str, syntax: str) -> None:
        import pyoxigraph as rdf

        self._rdf = rdf
        self._language = language
        self._file = stem(path)
        self._about = defaultdict[Any, list[tuple[str, Any]]](list)
        data = _in_utf8(path) if syntax == "rdf" else read_text(path, encoding_of(path, [language]))
        base = f"file:///{quote(path.name)}"  # not its folder, so that ids are the same on any machine
        try:
            for quad in rdf.parse(data, rdf.RdfFormat.from_extension(syntax), base_iri=base, lenient=True):
                self._about[quad.subject].append((quad.predicate.value, quad.object))
        except SyntaxError as error:
            raise InvalidInputError(f"{path}: not valid RDF: {' '.join(error.msg.split())[:200]}") from None

    def concepts(self) -> Iterator[Concept]:
        for node, statements in self._about.items():
            terms = self._terms(statements)
            if terms and not any(
                predicate == v.TYPE and value.value in _NO_CONCEPTS for predicate, value in statements
            ):
                flat = Concept(id=self._id(node), terms=tuple(terms), fields=tuple(self._fields(node)))
                if flat.is_retired:
                    flat = replace(flat, terms=tuple(replace(term, status=Status.DEPRECATED) for term in terms))
                yield flat

    def _terms(self, statements: list[tuple[str, Any]]) -> list[Term]:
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

    def _term(self, literal: Any, status: Status) -> Term:
        return Term(text=printable(literal.value), language=_tag(literal) or self._language, status=status)

    def _fields(self, node: Any) -> list[Field]:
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
        parts = [self._field(inner, part, nested=True) for inner, part in statements]
        text = next((part for part in parts if part.name == f"{v.RDF}value"), Field(name=name))
        return replace(text, name=name, details=tuple(part for part in parts if part is not text))

    def _id(self, node: Any) -> str:
        if not isinstance(node, self._rdf.BlankNode):
            return v.id_of(node.value)
        labels = sorted(term.text for term in self._terms(self._about.get(node, [])))
        return stable_id(self._file, *labels)


def _gist(field: Field) -> tuple[str, ...]:
    return (field.name, field.target) if field.target else (field.name, field.value, field.language)


def _tag(literal: Any) -> str:
    return declared_tag(literal.language or "")


def _in_utf8(path: Path) -> bytes:
    """The RDF parser knows no other encoding. Outside entities are never loaded."""
    try:
        root = etree.fromstring(read_bytes(path), etree.XMLParser(resolve_entities="internal"))
    except etree.XMLSyntaxError as error:
        raise InvalidInputError(f"{path}: not valid RDF: {error.msg}") from None
    return bytes(etree.tostring(root, encoding="utf-8"))
