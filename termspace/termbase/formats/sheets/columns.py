"""What a heading says of its column: `French`, `Definition (fr)`, `English synonyms`, `T_TERM`."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from termspace.base.tables import heading
from termspace.language.codes import name_of, tag_in_heading
from termspace.termbase.formats import names
from termspace.termbase.model import LinkKind


class Role(Enum):
    ID = auto()
    LANGUAGE = auto()
    TERM = auto()
    SYNONYMS = auto()
    DEPRECATED = auto()
    FIELD = auto()
    SOURCE = auto()
    """The sources of the column that has the same name."""
    OTHER = auto()
    """Fields that are spelt with their names."""


@dataclass(frozen=True)
class Column:
    role: Role
    name: str = ""
    language: str = ""
    of_concept: bool = False
    """The heading says that it is not about a term."""

    @property
    def is_known(self) -> bool:
        return self.role != Role.FIELD or self.of_concept or bool(names.meaning(self.name))

    @property
    def is_link(self) -> bool:
        return isinstance(names.meaning(self.name), LinkKind)

    @property
    def separator(self) -> re.Pattern[str] | None:
        """What stands between the terms of one cell, if a cell may have several."""
        if self.is_link or self.role in (Role.SYNONYMS, Role.DEPRECATED):
            return IN_A_LIST
        return _BESIDE_THE_HEAD if self.role == Role.TERM and self.language else None


TERM_HEADINGS = ("term", "terms", "entree", "terme", "termes", "query", "entry", "headword", "preferredterm")

IN_A_LIST = re.compile(r"[;|\n]|(?<!\d),|,(?!\d)")  # but for the comma of 1,3-butadiene

_BESIDE_THE_HEAD = re.compile(r"[;|\n]")
_ROLES = {
    **dict.fromkeys(("id", "conceptid", "entryid", "eid", "identifier", "uri", "entrynumber"), Role.ID),
    **dict.fromkeys(("language", "lang", "languagecode", "lcode", "locale", "langue", "sprache"), Role.LANGUAGE),
    **dict.fromkeys((*TERM_HEADINGS, "tterm", "preflabel", "benennung", "termino"), Role.TERM),
    **dict.fromkeys(("synonym", "synonyms", "synonyme", "synonymes", "syn", "altlabel"), Role.SYNONYMS),
    **dict.fromkeys(("deprecated", "deprecatedterms", "donotuse", "forbidden"), Role.DEPRECATED),
    "otherfields": Role.OTHER,
}
_ROLE_WORDS = {Role.ID: "ID", Role.SYNONYMS: "synonyms", Role.DEPRECATED: "deprecated", Role.OTHER: "other fields"}
_LINK_WORDS: dict[str, str] = {
    LinkKind.WHOLE: "part of",
    LinkKind.PART: "parts",
    LinkKind.HIERARCHY: "broader or narrower",
    LinkKind.NEAR_SYNONYM: "near-synonyms",
    LinkKind.ANTONYM: "antonyms",
    LinkKind.DERIVATIVE: "derivatives",
    LinkKind.FRAME: "related",
    LinkKind.CROSS_REFERENCE: "see also",
}
_SOURCES = {
    spelling: name
    for name in (names.DEFINITION, names.CONTEXT, names.NOTE)
    for spelling in (f"{name}source", f"{name}sources", f"sourceof{name}", f"{name}reference")
}
_GAP = re.compile(r"[\s_:/@.,\-–(\[]+")
_LONGEST_HEADING = 100


def title(column: Column) -> str:
    words = _ROLE_WORDS.get(column.role) or _LINK_WORDS.get(column.name, column.name)
    if column.role == Role.SOURCE:
        words += " source"
    if column.of_concept:
        words = f"concept {words}"
    if column.language:
        return f"{name_of(column.language)} {words}".strip()
    return words[0].upper() + words[1:] if column.is_known else words


def columns_of(cells: Sequence[str]) -> list[Column]:
    headings = [" ".join(cell.split()) for cell in cells]
    languages = {column.language for column in map(column_of, headings) if column.role == Role.TERM}
    columns = [column_of(text, languages) for text in headings]
    # In `English, Definition, French, Definition` a column is in the language on its left.
    heads = [place for place, column in enumerate(columns) if column.role == Role.TERM and column.language]
    between = set(columns[heads[0] : heads[-1]]) if heads else set()
    language = ""
    for place, column in enumerate(columns):
        if place in heads:
            language = column.language
        elif column in between and not column.language and column.role not in (Role.ID, Role.LANGUAGE):
            columns[place] = replace(column, language=language)
    return columns


def column_of(text: str, languages: Collection[str] = ()) -> Column:
    """A field that we do not know has a language only if that is one of the table's `languages`."""
    whole = _unqualified(text)
    if whole.is_known or len(text) > _LONGEST_HEADING:
        return whole
    if tag := tag_in_heading(text):
        return Column(Role.TERM, language=tag)
    found = [replace(_unqualified(rest), language=tag) for tag, rest in _with_a_language(text)]
    return next((column for column in found if column.is_known or column.language in languages), whole)


def _with_a_language(text: str) -> Iterator[tuple[str, str]]:
    """Each way to take a language off one end, the longest language first."""
    gaps = list(_GAP.finditer(text))
    for gap in reversed(gaps):
        if (tag := tag_in_heading(text[: gap.start()])) and text[gap.end() :]:
            yield tag, text[gap.start() + 1 :] if gap[0] == " " else text[gap.end() :].rstrip(")]")
    for gap in gaps:
        end = text[gap.end() :]
        if gap.start() and (tag := tag_in_heading(end) or tag_in_heading(end[:-1] if end[-1:] in ")]" else "")):
            yield tag, text[: gap.start()]


def _unqualified(text: str) -> Column:
    key = heading(text)
    if key in _ROLES:
        return Column(_ROLES[key])
    if key in _SOURCES:
        return Column(Role.SOURCE, _SOURCES[key])
    if found := re.fullmatch(r"[cC]oncept (.+)", text):
        return replace(_unqualified(found[1]), of_concept=True)
    # IATE's columns about an entry begin with E_.
    return Column(Role.FIELD, _our_name(text), of_concept=text.startswith("E_"))


def _our_name(text: str) -> str:
    return str(names.meaning(text)) or text
