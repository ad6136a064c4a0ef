"""What a column of a table can mean."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from termspace.language.codes import name_of
from termspace.termbase.formats import names
from termspace.termbase.model import LinkKind, Status

SOURCE, TARGET = "source", "target"
"""In place of a language: that of the terms and that of their translations, which may differ from row to row."""

IN_A_LIST = re.compile(r"[;|\n]|(?<!\d),|,(?!\d)")  # but for the comma of 1,3-butadiene
_BESIDE_THE_HEAD = re.compile(r"[;|\n]")


class ColumnRole(Enum):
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
    MARK = auto()
    """Yes or no: whether the terms have the status that is the column's name."""
    FLAGS = auto()
    """A tool's own words about a term, of which one may forbid it."""
    IGNORED = auto()


TERM_ROLES = (ColumnRole.TERM, ColumnRole.SYNONYMS, ColumnRole.DEPRECATED)


@dataclass(frozen=True)
class Column:
    role: ColumnRole
    name: str = ""
    """Of its field. For a column of terms, the status or the term type that they all have."""
    language: str = ""
    of_concept: bool = False
    """The heading says that it is not about a term."""

    @property
    def is_known(self) -> bool:
        return self.role != ColumnRole.FIELD or self.of_concept or bool(names.meaning(self.name))

    @property
    def is_link(self) -> bool:
        return self.role == ColumnRole.FIELD and isinstance(names.meaning(self.name), LinkKind)

    @property
    def separator(self) -> re.Pattern[str] | None:
        """What stands between the terms of one cell, if a cell may have several."""
        if self.is_link or self.role in (ColumnRole.SYNONYMS, ColumnRole.DEPRECATED):
            return IN_A_LIST
        return _BESIDE_THE_HEAD if self.role == ColumnRole.TERM and self.language not in (SOURCE, TARGET) else None

    @property
    def meaning(self) -> str:
        """Its key in MEANINGS."""
        if self.role == ColumnRole.FLAGS:
            return "flags"
        return _MEANING_OF.get(replace(self, language="", of_concept=False), OTHER)


UNNAMED = Column(ColumnRole.FIELD)
OTHER = "other"

_LINK_WORDS: dict[str, str] = {kind: kind.value for kind in LinkKind} | {
    LinkKind.WHOLE: "part of",
    LinkKind.PART: "parts",
    LinkKind.HIERARCHY: "broader or narrower",
    LinkKind.NEAR_SYNONYM: "near-synonyms",
    LinkKind.ANTONYM: "antonyms",
    LinkKind.DERIVATIVE: "derivatives",
    LinkKind.FRAME: "related",
    LinkKind.CROSS_REFERENCE: "see also",
}
_FIELDS = (*names.PASSAGES, names.SUBJECT, names.STATUS, names.PART_OF_SPEECH, names.GENDER, names.TERM_TYPE)

MEANINGS = {
    "term": Column(ColumnRole.TERM),
    "preferred term": Column(ColumnRole.TERM, Status.PREFERRED),
    "synonyms": Column(ColumnRole.SYNONYMS),
    "admitted terms": Column(ColumnRole.SYNONYMS, Status.ADMITTED),
    "deprecated terms": Column(ColumnRole.DEPRECATED),
    "abbreviation": Column(ColumnRole.SYNONYMS, "abbreviation"),
    "acronym": Column(ColumnRole.SYNONYMS, "acronym"),
    **{name: Column(ColumnRole.FIELD, name) for name in _FIELDS},
    **{f"{name} source": Column(ColumnRole.SOURCE, name) for name in names.PASSAGES},
    **{f"is {status}": Column(ColumnRole.MARK, status) for status in Status},
    **{words: Column(ColumnRole.FIELD, str(kind)) for kind, words in _LINK_WORDS.items()},
    "id": Column(ColumnRole.ID),
    "language": Column(ColumnRole.LANGUAGE),
    "flags": Column(ColumnRole.FLAGS),
    "other fields": Column(ColumnRole.OTHER),
    OTHER: UNNAMED,
    "ignore": Column(ColumnRole.IGNORED),
}
"""By the words with which a reading shows a column, and an editor corrects it. `other` is kept under its heading."""

_MEANING_OF = {column: meaning for meaning, column in MEANINGS.items()}
_ROLE_WORDS = {
    ColumnRole.ID: "ID",
    ColumnRole.SYNONYMS: "synonyms",
    ColumnRole.DEPRECATED: "deprecated",
    ColumnRole.OTHER: "other fields",
}


def title(column: Column) -> str:
    """The heading that we write."""
    words = _ROLE_WORDS.get(column.role) or _LINK_WORDS.get(column.name, column.name)
    if column.role == ColumnRole.SOURCE:
        words += " source"
    if column.of_concept:
        words = f"concept {words}"
    if column.language:
        return f"{name_of(column.language)} {words}".strip()
    return words[0].upper() + words[1:] if column.is_known else words


def letter(place: int) -> str:
    """As a spreadsheet names the column: A for 0, AA for 26."""
    rest, last = divmod(place, 26)
    return (letter(rest - 1) if rest else "") + chr(ord("A") + last)
