"""Read TBX 2, TBX-Min, and TBX 3 with its categories in attributes (DCA) or in element names (DCT)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from termspace.language.codes import declared_tag
from termspace.termbase.formats import spelling
from termspace.termbase.formats.fields import OTHER_TERM, flags_apart, grouped, with_sources
from termspace.termbase.formats.input_file import InputFile
from termspace.termbase.formats.linking import with_forbidden_joined
from termspace.termbase.formats.tbx.categories import ECHO, PERSON, PRODUCER, SPELT, XML_LANG, from_xml_id
from termspace.termbase.formats.xml_stream import elements, size_of, terms_sharing, unwrapped, whole_text
from termspace.termbase.model import Concept, ConceptTerm, Field, Status

_ENTRIES = ("termEntry", "conceptEntry", "entry")
_LANGUAGES = ("langSet", "langSec", "langGroup")
_TERMS = ("tig", "ntig", "termSec", "termGroup")
_STRUCTURE = {*_LANGUAGES, *_TERMS, "term"}
_AROUND_ENTRIES = ("sourceDesc", "refObject")
_WEBLATE_FLAGS = "weblate-flags"


def read(file: InputFile) -> list[Concept]:
    reader = _Reader(file)
    reader.survey()
    flats = [reader.concept(part) for part in elements(file, *_ENTRIES, *_AROUND_ENTRIES) if part.tag in _ENTRIES]
    return with_forbidden_joined(flats) if reader.is_from_weblate else flats


class _Reader:
    def __init__(self, file: InputFile) -> None:
        self._file = file
        self._ours = False
        self._owners: dict[str, tuple[str, str]] = {}
        """By the id of a part of an entry: the entry's id, and the term if the part is one."""
        self._people: dict[str, Field] = {}
        self.is_from_weblate = False
        """There an id only tells apart the entries that have one source term."""

    def survey(self) -> None:
        """A first pass, for what an entry may refer to further on."""
        with_ids, without_ids = set[str](), set[str]()
        has_references = False
        for element in elements(self._file, *_ENTRIES, *_AROUND_ENTRIES):
            self._file.count(entries=element.tag in _ENTRIES, items=size_of(element))
            if element.tag == "sourceDesc":
                self._ours |= element.findtext("p") == PRODUCER
                self.is_from_weblate |= element.findtext("p") == "Translate Toolkit"
            elif element.tag == "refObject":
                self._note_person(element)
            else:
                self._note_parts(element)
                (with_ids if element.get("id") else without_ids).add(element.findtext(".//term"))
                has_references |= element.find(".//*[@target]") is not None
                self.is_from_weblate |= _WEBLATE_FLAGS in element.attrib
        self.is_from_weblate |= not (has_references or with_ids.isdisjoint(without_ids))

    def concept(self, entry: Any) -> Concept:
        fields = self._own_fields(entry)
        terms: list[ConceptTerm] = []
        for section in entry.iter(*_LANGUAGES):
            language = declared_tag(section.get(XML_LANG) or section.get("lang", "")) or self._file.language
            fields += (replace(field, language=field.language or language) for field in self._own_fields(section))
            for group in section.iter(*_TERMS):
                texts = [text for term in group.iter("term") if (text := self._text(term)).strip()]
                terms += terms_sharing(texts, language, self._own_fields(group), self._file)
        if self._people:
            targets = (part.get("target") for part in entry.iterfind(".//*[@target]"))
            fields += (self._people[target] for target in targets if target in self._people)
        flat = Concept(id=self._id(entry.get("id", "")), terms=tuple(terms), fields=tuple(fields))
        return _as_weblate_means(flat, entry.get(_WEBLATE_FLAGS, "")) if self.is_from_weblate else flat

    def _note_parts(self, entry: Any) -> None:
        for part in entry.iterfind(".//*[@id]") if entry.get("id") else ():
            term = None if part.tag in _LANGUAGES else next(part.iter("term"), None)
            self._owners[part.get("id")] = entry.get("id"), "" if term is None else self._text(term)

    def _note_person(self, element: Any) -> None:
        if (id_ := element.get("id")) and element.getparent().get("type") == PERSON:
            self._people[id_] = Field(name=PERSON, target=self._id(id_), details=tuple(self._fields(element)))
        else:
            self._file.leave_out("Back matter other than people is left out", f"'{id_ or unwrapped(element)}'")

    def _own_fields(self, parent: Any) -> list[Field]:
        return list(self._fields(parent)) if self._ours else with_sources(self._fields(parent))

    def _fields(self, parent: Any) -> Iterator[Field]:
        for element in parent.iterchildren("*"):
            if element.tag in ("termGrp", "noteGrp"):
                yield from self._fields(element)
            elif element.tag.endswith("Grp"):
                yield from grouped(list(self._fields(element)))
            elif element.tag not in _STRUCTURE and not element.get("id", "").startswith(ECHO):
                field = self._field(element)
                if field.value or field.target or field.details or element.get("id", "").startswith(SPELT):
                    yield field

    def _field(self, element: Any) -> Field:
        language = declared_tag(element.get(XML_LANG, ""))
        text = self._text(element)
        if element.get("id", "").startswith(SPELT) and (spelt := spelling.parse(text)):
            return replace(spelt, language=spelt.language or language)
        if element.tag in ("termCompList", "termCompSec"):
            text = " | ".join(map(self._text, element.iter("termComp")))
        elif element.tag == "note" and element.find("noteValue") is not None:
            text = ": ".join(map(self._text, element.iterchildren("noteKey", "noteValue")))
        name, target = element.get("type", element.tag), element.get("target", "")
        if element.tag == "xref" or not target:
            return Field(name=name, value=text, language=language, target=target)
        owner, term = self._owners.get(target, (target, ""))
        details = (Field(name=OTHER_TERM, value=term),) if term else ()
        return Field(name=name, value=text, language=language, target=self._id(owner), details=details)

    def _text(self, element: Any) -> str:
        return whole_text(element) if self._ours else unwrapped(element)

    def _id(self, id_: str) -> str:
        return from_xml_id(id_) if self._ours else id_


def _as_weblate_means(flat: Concept, flags: str) -> Concept:
    """`forbidden` is said of the translation. The id and the other flags stay as fields."""
    is_forbidden, others = flags_apart(flags)
    terms = flat.terms
    if is_forbidden and terms:
        terms = (*terms[:-1], replace(terms[-1], status=Status.DEPRECATED))
    kept = (
        Field(name=name, value=value) for name, value in (("weblate-id", flat.id), (_WEBLATE_FLAGS, others)) if value
    )
    return Concept(id="", terms=terms, fields=(*flat.fields, *kept))
