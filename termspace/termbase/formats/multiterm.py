"""Read the XML that Trados MultiTerm exports."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from termspace.language.codes import declared_tag, tag_of
from termspace.termbase.formats.fields import grouped, with_sources
from termspace.termbase.formats.input_file import InputFile
from termspace.termbase.formats.names import meaning
from termspace.termbase.formats.xml_stream import elements, size_of, terms_sharing, unwrapped
from termspace.termbase.model import Concept, ConceptTerm, Field, LinkKind


def read(file: InputFile) -> Iterator[Concept]:
    for entry in elements(file, "conceptGrp"):
        file.count(entries=1, items=size_of(entry))
        fields = with_sources(_fields(entry))
        terms: list[ConceptTerm] = []
        for section in entry.iterchildren("languageGrp"):
            language = _language(section.find("language"), file.language)
            fields += (replace(field, language=language) for field in with_sources(_fields(section)))
            for group in section.iterchildren("termGrp"):
                texts = [text for term in group.iterchildren("term") if (text := unwrapped(term))]
                terms += terms_sharing(texts, language, with_sources(_fields(group)), file)
        yield Concept(id=entry.findtext("concept", "").strip(), terms=tuple(terms), fields=tuple(fields))


def _language(element: Any, default: str) -> str:
    """MultiTerm has codes of its own for some languages, so the name is the second resort."""
    if element is None:
        return default
    return tag_of(element.get("lang", "")) or declared_tag(element.get("type") or element.get("lang", "")) or default


def _fields(parent: Any) -> Iterator[Field]:
    for element in parent.iterchildren("descripGrp", "transacGrp", "system"):
        if element.tag == "system":
            yield Field(name=element.get("type", "system"), value=unwrapped(element))
        elif element.tag == "transacGrp":
            yield from _transactions(element)
        else:
            yield from _descriptions(element)


def _descriptions(group: Any) -> Iterator[Field]:
    nested = list(_fields(group))
    for element in group.iterchildren("descrip"):
        name = element.get("type", "note")
        links = [link.get("Tlink").partition(":")[2] for link in element.iterfind("xref[@Tlink]")]
        is_link = bool(links) and isinstance(meaning(name), LinkKind)
        if (text := unwrapped(element)) and not is_link:
            yield from grouped([Field(name=name, value=text), *nested])
            nested = []
        # A link names a term, which `assemble` finds the concept of.
        yield from (Field(name=name if is_link else LinkKind.CROSS_REFERENCE.value, value=link) for link in links)
    yield from nested


def _transactions(group: Any) -> Iterator[Field]:
    """In TBX's words, so that they are exported as transactions."""
    for element in group.iterchildren("transac"):
        details = {"responsibility": unwrapped(element), "date": group.findtext("date", "").strip()}
        filled = tuple(Field(name=name, value=value) for name, value in details.items() if value)
        yield Field(name="transactionType", value=element.get("type", "modification"), details=filled)
