"""Write TBX. A field goes in its data category where the dialect allows that, and is otherwise spelt in a note."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from lxml import etree

from termspace.errors import InvalidInputError
from termspace.language.codes import in_order
from termspace.termbase.formats import names
from termspace.termbase.formats.spelling import spell
from termspace.termbase.formats.tbx.categories import (
    ECHO,
    ENTRY,
    LANGUAGE,
    PERSON,
    PRODUCER,
    SPELT,
    TERM,
    XML_LANG,
    Dialect,
    xml_id,
)
from termspace.termbase.model import Concept, Field, LinkKind

_LINKS: dict[str, str] = dict.fromkeys(LinkKind, "relatedConcept") | {
    LinkKind.BROADER: "broaderConceptGeneric",
    LinkKind.NARROWER: "subordinateConceptGeneric",
    LinkKind.WHOLE: "broaderConceptPartitive",
    LinkKind.PART: "subordinateConceptPartitive",
    LinkKind.ANTONYM: "antonymConcept",
    LinkKind.CROSS_REFERENCE: "crossReference",
}
_IN_A_NOTE: dict[str, str] = {LinkKind.WHOLE: "part of", LinkKind.PART: "has part"}
_ONCE_A_TERM = {
    names.STATUS: "administrativeStatus",
    names.PART_OF_SPEECH: "partOfSpeech",
    names.GENDER: "grammaticalGender",
    names.TERM_TYPE: "termType",
}
_CATEGORIES = _LINKS | _ONCE_A_TERM | {names.SUBJECT: "subjectField"}
_STATUSES = {status: f"{status}Term-admn-sts" for status in ("preferred", "admitted", "deprecated", "superseded")}
_VALUES = {"proper noun": "properNoun", "full form": "fullForm", "short form": "shortForm"}
_VERSION_3_TAGS = {
    "martifHeader": "tbxHeader",
    "termEntry": "conceptEntry",
    "langSet": "langSec",
    "tig": "termSec",
    "refObjectList": "refObjectSec",
}
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def write(flats: Sequence[Concept], languages: Sequence[str], dialect: Dialect) -> bytes:
    if not flats:
        raise InvalidInputError("the termbase is empty, and a TBX file must have an entry")
    root = _Writer(flats, dialect).document(languages)
    doctype = '<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">' if dialect.constraints else None
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True, doctype=doctype))


class _Writer:
    def __init__(self, flats: Sequence[Concept], dialect: Dialect) -> None:
        self._flats = flats
        self._dialect = dialect
        self._tags = {} if dialect.constraints else _VERSION_3_TAGS
        self._serial = count(1)
        self._concepts = {flat.id for flat in flats}
        self._people = {
            field.target: field
            for flat in flats
            for field in flat.fields
            if field.name == PERSON and field.details and field.target and field.target not in self._concepts
        }

    def document(self, languages: Sequence[str]) -> Any:
        attributes = {"type": self._dialect.name, XML_LANG: languages[0]}
        if self._dialect.constraints:
            root = etree.Element("martif", attributes)
        else:
            root = etree.Element("tbx", attributes, style="dca", xmlns="urn:iso:std:iso:30042:ed-2")
        header = self._add(root, "martifHeader")
        self._add(self._add(self._add(header, "fileDesc"), "sourceDesc"), "p", PRODUCER)
        if self._dialect.constraints:
            self._add(self._add(header, "encodingDesc"), "p", self._dialect.constraints, type="XCSURI")
        text = self._add(root, "text")
        body = self._add(text, "body")
        for flat in self._flats:
            self._entry(body, flat, languages)
        if self._people:
            people = self._add(self._add(text, "back"), "refObjectList", type=PERSON)
            for id_, person in self._people.items():
                element = self._add(people, "refObject", id=xml_id(id_))
                for detail in person.details:
                    self._add(element, "item", detail.value, type=detail.name)
        return root

    def _entry(self, body: Any, flat: Concept, languages: Sequence[str]) -> None:
        entry = self._add(body, "termEntry", id=xml_id(flat.id))
        tags = in_order((term.language for term in flat.terms), languages)
        by_language = defaultdict(list)
        people = []
        for field in flat.fields:
            if self._people.get(field.target) == field:
                people.append(field)
            elif field.language in tags:
                by_language[field.language].append(replace(field, language=""))
            else:
                self._field(entry, field, ENTRY)
        for tag in tags:
            section = self._add(entry, "langSet", language=tag)
            for field in by_language[tag]:
                self._field(section, field, LANGUAGE)
            for term in flat.terms:
                if term.language == tag:
                    self._term(section, term.text, term.fields)
        for person in people:
            # Reading finds a person in the back matter only through a reference.
            if not entry.xpath(".//*[@target=$id]", id=xml_id(person.target)):
                self._spell(entry, person)
                entry.insert(0, entry[-1])

    def _term(self, section: Any, text: str, fields: Iterable[Field]) -> None:
        group = self._add(section, "tig")
        self._add(group, "term", text)
        said = set()
        for field in fields:
            name = names.meaning(field.name)
            if name in said and name in _ONCE_A_TERM:
                self._spell(group, field)
            else:
                self._field(group, field, TERM)
            said.add(name)
        group[1:] = sorted(group[1:], key=lambda element: element.tag != "termNote")  # the order that the DTD asks

    def _field(self, parent: Any, field: Field, level: str) -> None:
        is_link = field.name in _LINKS and field.target in self._concepts
        native = _in_tbx_words(field) if is_link or field.name not in _LINKS else field
        if self._allows(native, level):
            self._native(parent, native)
            return
        if is_link:
            self._add(parent, "ref", field.value, type="crossReference", target=xml_id(field.target), id=self._id(ECHO))
            field = replace(field, name=_IN_A_NOTE.get(field.name, field.name))
        self._spell(parent, field)

    def _allows(self, field: Field, level: str) -> bool:
        category = self._dialect.categories.get(field.name)
        if not category or level not in category.levels or not (field.value or field.target):
            return False
        if category.values and field.value not in category.values:
            return False
        if category.element == "xref":
            is_address = bool(field.target) and field.target.startswith(self._dialect.addresses)
            return is_address and not field.details and not field.language
        if field.target and (category.element == "note" or field.target not in self._concepts):
            return False
        return all(self._element_of(detail, category.element) for detail in field.details)

    def _element_of(self, detail: Field, head: str) -> str | None:
        """The element that a detail has in the group of `head`, if it can stand there."""
        plain = bool(detail.value) and not detail.target and not detail.language
        if head == "descrip":
            if plain and detail.name == names.SOURCE:
                return "admin"
            return None if self._dialect.basic else "note"
        if head == "transac" and detail.name == "date" and plain:
            return "date" if not self._dialect.basic or _DATE.fullmatch(detail.value) else None
        if head == "transac" and detail.name == "responsibility" and detail.value:
            return "transacNote" if not detail.target or detail.target in self._people else None
        return None

    def _native(self, parent: Any, field: Field) -> None:
        head = self._dialect.categories[field.name].element
        if field.details or head == "transac":
            parent = self._add(parent, f"{head}Grp")
        self._element(parent, head, field)
        for detail in field.details:
            tag = self._element_of(detail, head) or "note"
            if tag == "note" and detail != Field(name=names.NOTE, value=detail.value):
                self._spell(parent, detail)
            else:
                self._element(parent, tag, detail)

    def _element(self, parent: Any, tag: str, field: Field) -> None:
        attributes = {} if tag == field.name else {"type": field.name}
        if field.target:
            attributes["target"] = field.target if tag == "xref" else xml_id(field.target)
        self._add(parent, tag, field.value, language=field.language, **attributes)

    def _spell(self, parent: Any, field: Field) -> None:
        self._add(parent, "note", spell(replace(field, language="")), language=field.language, id=self._id(SPELT))

    def _id(self, prefix: str) -> str:
        return f"{prefix}{next(self._serial)}"

    def _add(self, parent: Any, tag: str, text: str | None = None, language: str = "", **attributes: str) -> Any:
        element = etree.SubElement(parent, self._tags.get(tag, tag), attributes)
        element.text = text
        if language:
            element.set(XML_LANG, language)
        return element


def _in_tbx_words(field: Field) -> Field:
    if field.name not in _CATEGORIES:
        return field
    category = _CATEGORIES[field.name]
    if field.name in _ONCE_A_TERM:
        value = (_STATUSES if field.name == names.STATUS else _VALUES).get(field.value, field.value)
        # A value that reading would not lift must keep its field's name.
        lifted = field.name != names.STATUS or names.status_of(value)
        return replace(field, name=category, value=value) if lifted else field
    # One category stands for several kinds of link, so a note names the kind.
    kind = (Field(name=names.NOTE, value=field.name),) if category == "relatedConcept" else ()
    return replace(field, name=category, details=(*kind, *field.details))
