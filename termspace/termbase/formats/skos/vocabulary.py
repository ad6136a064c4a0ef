"""The RDF properties that stand for our fields."""

import re
from urllib.parse import quote, unquote

from termspace.termbase.formats import names
from termspace.termbase.model import Concept, LinkKind, Status
from termspace.termbase.pairs import stable_id

SYNTAXES = {".ttl": "ttl", ".n3": "n3", ".nt": "nt", ".rdf": "rdf", ".skos": "rdf", ".owl": "rdf"}
"""By extension, the one under which the parser knows the syntax."""

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XL = "http://www.w3.org/2008/05/skos-xl#"
DCT = "http://purl.org/dc/terms/"
ISO = "http://purl.org/iso25964/skos-thes#"
RELATION = "urn:termspace:relation:"
OURS = "urn:termspace:property:"
PREFIXES = {"rdf": RDF, "skos": SKOS, "skosxl": XL, "dct": DCT, "isothes": ISO, "termspace": RELATION, "ts": OURS}

TYPE = f"{RDF}type"
LITERAL_FORM = f"{XL}literalForm"
SPELT = f"{OURS}field"
"""Spells a field in full. A triple that says a part of the same, for other tools, is then not read."""
SCHEME = "urn:termspace:scheme:"
DATATYPE = "datatype"

LABELS = {Status.PREFERRED: "prefLabel", Status.ADMITTED: "altLabel", Status.DEPRECATED: "hiddenLabel"}

_SKOS_NAMES = (
    "definition note scopeNote editorialNote historyNote changeNote example notation inScheme "
    "exactMatch closeMatch broadMatch narrowMatch relatedMatch"
)
PROPERTIES: dict[str, str] = {
    **{name: SKOS + name for name in _SKOS_NAMES.split()},
    **{kind.value: RELATION + kind for kind in LinkKind},
    LinkKind.BROADER.value: f"{ISO}broaderGeneric",
    LinkKind.NARROWER.value: f"{ISO}narrowerGeneric",
    LinkKind.WHOLE.value: f"{ISO}broaderPartitive",
    LinkKind.PART.value: f"{ISO}narrowerPartitive",
    names.SUBJECT: f"{DCT}subject",
    names.SOURCE: f"{DCT}source",
    names.CONTEXT: f"{OURS}context",
    names.STATUS: f"{OURS}status",
    names.PART_OF_SPEECH: f"{OURS}partOfSpeech",
    names.GENDER: f"{OURS}gender",
    names.TERM_TYPE: f"{OURS}termType",
}
"""By field name. A field of another property is named by the property's IRI."""

COARSE: dict[str, str] = {kind.value: f"{SKOS}related" for kind in LinkKind if kind != LinkKind.CROSS_REFERENCE} | {
    LinkKind.BROADER.value: f"{SKOS}broader",
    LinkKind.WHOLE.value: f"{SKOS}broader",
    LinkKind.NARROWER.value: f"{SKOS}narrower",
    LinkKind.PART.value: f"{SKOS}narrower",
}
"""What SKOS itself can say of each kind of link."""

_CONCEPT = "urn:termspace:concept:"
_TERM = "urn:termspace:term:"
_IRI = re.compile(r"(?!urn:termspace:(?:concept|term|label|scheme):)[a-zA-Z][a-zA-Z0-9+.-]+:\S+")


def tidy(label: str) -> str:
    """A plain label is read without the layout of its file. A SKOS-XL label is read as it stands."""
    return re.sub(r"[ \t\r\n]+", " ", label).strip()


def is_iri(text: str) -> bool:
    from pyoxigraph import NamedNode

    try:
        return bool(_IRI.fullmatch(text) and NamedNode(text))
    except ValueError:
        return False


def iri_of(id_: str) -> str:
    return id_ if is_iri(id_) else _CONCEPT + quote(id_, safe="")


def iri_by_term(concept: Concept) -> str:
    """A concept that only decided pairs make is named by its term, as in every earlier export."""
    for term in concept.terms if re.fullmatch("c[0-9a-f]{12}", concept.id) else ():
        if stable_id(term.language, term.text) == concept.id:
            return f"{_TERM}{term.language}:{quote(term.text)}"
    return iri_of(concept.id)


def id_of(iri: str) -> str:
    if iri.startswith(_TERM):
        language, _, text = iri.removeprefix(_TERM).partition(":")
        return stable_id(language, unquote(text))
    return unquote(iri.removeprefix(_CONCEPT)) if iri.startswith(_CONCEPT) else iri
