"""Read TBX 2, and TBX 3 with its categories in attributes (DCA) or in element names (DCT)."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from termspace.language.codes import declared_tag
from termspace.termbase.formats import spelling
from termspace.termbase.formats.fields import OTHER_TERM
from termspace.termbase.formats.tbx.categories import ECHO, PERSON, PRODUCER, SPELT, XML_LANG, from_xml_id
from termspace.termbase.model import Concept, Field, Term

_ENTRIES = ("termEntry", "conceptEntry")
_LANGUAGES = ("langSet", "langSec")
_TERMS = ("tig", "ntig", "termSec")
_STRUCTURE = {*_LANGUAGES, *_TERMS, "term"}


def read(root: Any, language: str) -> Iterator[Concept]:
    reader = _Reader(root, language)
    return map(reader.concept, root.iter(*_ENTRIES))


def unwrapped(element: Any) -> str:
    """An element's text, less the line breaks and indents with which its file is laid out."""
    return re.sub(r"[ \t\r\n]+", " ", "".join(element.itertext())).strip()


class _Reader:
    def __init__(self, root: Any, language: str) -> None:
        self._language = language
        self._ours = root.findtext("*/fileDesc/sourceDesc/p") == PRODUCER
        self._owners = {
            part.get("id"): (entry.get("id"), part)
            for entry in root.iter(*_ENTRIES)
            for part in entry.iterfind(".//*[@id]")
            if entry.get("id")
        }
        self._people = {
            person.get("id"): Field(name=PERSON, target=self._id(person.get("id")), details=tuple(self._fields(person)))
            for person in root.iterfind(f"text/back/*[@type='{PERSON}']/refObject[@id]")
        }

    def concept(self, entry: Any) -> Concept:
        fields = list(self._fields(entry))
        terms: list[Term] = []
        for section in entry.iter(*_LANGUAGES):
            language = declared_tag(section.get(XML_LANG) or section.get("lang", "")) or self._language
            fields += (replace(field, language=field.language or language) for field in self._fields(section))
            for group in section.iter(*_TERMS):
                texts = [text for term in group.iter("term") if (text := self._text(term)).strip()]
                terms += (Term(text=text, language=language, fields=tuple(self._fields(group))) for text in texts)
        if self._people:
            targets = (part.get("target") for part in entry.iterfind(".//*[@target]"))
            fields += (self._people[target] for target in targets if target in self._people)
        return Concept(id=self._id(entry.get("id", "")), terms=tuple(terms), fields=tuple(fields))

    def _fields(self, parent: Any) -> Iterator[Field]:
        for element in parent.iterchildren("*"):
            if element.tag == "termGrp":
                yield from self._fields(element)
            elif element.tag.endswith("Grp"):
                yield from self._group(element)
            elif element.tag not in _STRUCTURE and not element.get("id", "").startswith(ECHO):
                field = self._field(element)
                if field.value or field.target or field.details or element.get("id", "").startswith(SPELT):
                    yield field

    def _group(self, group: Any) -> Iterator[Field]:
        """The first field of a group has the others as its details."""
        fields = list(self._fields(group))
        if fields:
            details = (part for field in fields[1:] for part in (replace(field, details=()), *field.details))
            yield replace(fields[0], details=(*fields[0].details, *details))

    def _field(self, element: Any) -> Field:
        language = declared_tag(element.get(XML_LANG, ""))
        text = self._text(element)
        if element.get("id", "").startswith(SPELT) and (spelt := spelling.parse(text)):
            return replace(spelt, language=spelt.language or language)
        if element.tag in ("termCompList", "termCompSec"):
            text = " | ".join(map(self._text, element.iter("termComp")))
        field = Field(name=element.get("type", element.tag), value=text, language=language)
        target = element.get("target", "")
        if element.tag == "xref" or not target:
            return replace(field, target=target)
        owner, part = self._owners.get(target, (target, None))
        # A reference to one term of an entry says which.
        term = next(part.iter("term"), None) if part is not None and part.tag not in _LANGUAGES else None
        details = () if term is None else (Field(name=OTHER_TERM, value=self._text(term)),)
        return replace(field, target=self._id(owner), details=details)

    def _text(self, element: Any) -> str:
        return "".join(element.itertext()) if self._ours else unwrapped(element)

    def _id(self, id_: str) -> str:
        return from_xml_id(id_) if self._ours else id_
