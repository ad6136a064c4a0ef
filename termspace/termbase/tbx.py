"""TBX. Versions 2 and 3 are read; version 2 is written, as the one that translation tools import."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lxml import etree
from lxml.builder import E

from termspace.errors import InvalidInputError
from termspace.files import language_of, read_xml, text_of
from termspace.relations import Link
from termspace.termbase.legacy import KINDS, Concept, Termbase, from_concepts, to_concepts

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_WRITTEN = {"broader": "broaderConceptGeneric", "narrower": "subordinateConceptGeneric", "antonym": "antonymConcept"}
_READ = {category: label for label, category in _WRITTEN.items()} | {
    "superordinateConceptGeneric": "broader",
    "relatedConceptBroader": "broader",
    "relatedConceptNarrower": "narrower",
    "antonymTerm": "antonym",
    "relatedConcept": "frame",
}


def read(path: Path, language: str) -> Termbase:
    root = read_xml(path)
    if root.tag not in ("martif", "tbx"):
        raise InvalidInputError(f"{path}: not TBX, whose root is <martif> or <tbx>; name a SKOS file .rdf")
    entries = {entry.get("id", f"#{n}"): entry for n, entry in enumerate(root.iter("termEntry", "conceptEntry"))}
    owners = {part.get("id"): id_ for id_, entry in entries.items() for part in entry.iterfind(".//*[@id]")}
    concepts = {}
    for id_, entry in entries.items():
        sections = (s for s in entry.iter("langSet", "langSec") if language_of(s) == language)
        terms = sorted((term for s in sections for term in s.iter("term") if text_of(term)), key=_not_preferred)
        links = [(label, owners.get(target, target)) for label, target in _links(entry)]
        concepts[id_] = Concept([text_of(term) for term in terms], links)
    return from_concepts(concepts)


def _not_preferred(term: Any) -> bool:
    return not any((part.text or "").startswith("preferredTerm") for part in term.getparent())


def _links(entry: Any) -> Iterator[tuple[str, str]]:
    for part in entry.iterfind(".//*[@target]"):
        if label := _READ.get(part.get("type", part.tag)):
            note = part.getparent().findtext("note") if part.getparent().tag == "descripGrp" else None
            yield note if note in KINDS else label, part.get("target")


def write(links: Sequence[Link], language: str) -> bytes:
    concepts = to_concepts(links)

    def relation(label: str, other: str) -> Any:
        """TBX has no category for some of our relations, so a note names each."""
        category = _WRITTEN.get(label, "relatedConcept")
        return E.descripGrp(E.descrip(concepts[other].terms[0], type=category, target=other), E.note(label))

    entries = (
        E.termEntry(
            *(relation(*link) for link in concept.links),
            E.langSet({_XML_LANG: language}, *(E.tig(E.term(term)) for term in concept.terms)),
            id=id_,
        )
        for id_, concept in concepts.items()
    )
    header = E.martifHeader(E.fileDesc(E.sourceDesc(E.p("Termspace"))))
    root = E.martif({"type": "TBX", _XML_LANG: language}, header, E.text(E.body(*entries)))
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True))
