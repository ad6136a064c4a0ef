"""A row for each concept, for a client to read and to edit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from termspace.language.codes import in_order
from termspace.termbase.formats import names
from termspace.termbase.formats.linking import TextIndex
from termspace.termbase.formats.sheets import cells
from termspace.termbase.formats.sheets.columns import TERM_ROLES, Column, ColumnRole, title
from termspace.termbase.formats.sheets.headings import column_of
from termspace.termbase.formats.spelling import spell, spell_content
from termspace.termbase.model import Concept, ConceptTerm, Field, LinkKind, Status

Items = defaultdict[Column, list[str]]

_LINKS = [kind.value for kind in LinkKind]
_ORDER = [
    names.STATUS,
    names.PART_OF_SPEECH,
    names.GENDER,
    names.TERM_TYPE,
    *names.PASSAGES,
    *_LINKS,
    names.PROVISIONAL,
]
_ALWAYS_OF_CONCEPT = (names.DEFINITION, names.SUBJECT, names.PROVISIONAL)


def table_of(flats: Sequence[Concept], languages: Sequence[str]) -> list[list[str]]:
    """The header and the rows. It has only the columns that some concept fills."""
    tags = in_order((term.language for flat in flats for term in flat.terms), languages) or [languages[0]]
    writer = _Writer(flats, tags)
    rows = [writer.row(flat) for flat in flats]
    filled = {column for row in rows for column in row}
    columns = list(filled | {Column(ColumnRole.ID), *(Column(ColumnRole.TERM, language=tag) for tag in tags)})
    ordered = in_order((column.language for column in columns if column.language), languages)
    columns.sort(key=lambda column: _place(column, ordered))
    return [[title(column) for column in columns], *([row.get(column, "") for column in columns] for row in rows)]


def _place(column: Column, tags: Sequence[str]) -> tuple[object, ...]:
    """The id and the subject, then a block for each language, then what is of the whole concept."""
    leads = column.role == ColumnRole.ID or column.name == names.SUBJECT
    block = tags.index(column.language) if column.language else -1 if leads else len(tags)
    if column.role in (ColumnRole.ID, *TERM_ROLES):
        return block, 0, column.role.value
    rank = _ORDER.index(column.name) if column.name in _ORDER else len(_ORDER)
    return block, 1, column.role == ColumnRole.OTHER, rank, column.of_concept, column.name, column.role.value


class _Writer:
    def __init__(self, flats: Sequence[Concept], tags: Sequence[str]) -> None:
        self._index = TextIndex(flats)
        self._tags = tags
        self._can_head = cache(self._reads_back)

    def row(self, flat: Concept) -> dict[Column, str]:
        items: Items = defaultdict(list)
        for field in flat.fields:
            self._add_of_concept(items, field, flat.id)
        by_language = defaultdict(list)
        for term in flat.terms:
            by_language[term.language].append(term)
        for language, terms in by_language.items():
            self._add_terms(items, language, terms)
        row = {column: cells.join(texts, column.separator) for column, texts in items.items()}
        return {Column(ColumnRole.ID): cells.quoted(flat.id)} | {column: cell for column, cell in row.items() if cell}

    def _add_terms(self, items: Items, language: str, terms: Sequence[ConceptTerm]) -> None:
        for place, (term, prefix) in enumerate(zip(terms, cells.prefixes([t.text for t in terms]), strict=True)):
            role = (
                ColumnRole.DEPRECATED
                if term.status == Status.DEPRECATED
                else ColumnRole.SYNONYMS
                if place
                else ColumnRole.TERM
            )
            items[Column(role, language=language)].append(term.text)
            for field in term.fields:
                if role == ColumnRole.DEPRECATED and field == Field(name=names.STATUS, value=Status.DEPRECATED.value):
                    continue
                column = Column(ColumnRole.FIELD, field.name, language)
                fits = not field.language and field.name not in (*_ALWAYS_OF_CONCEPT, *_LINKS)
                if not (fits and self._add(items, column, field, prefix)):
                    items[Column(ColumnRole.OTHER, language=language)].append(prefix + spell(field))

    def _add_of_concept(self, items: Items, field: Field, owner: str) -> None:
        column = Column(ColumnRole.FIELD, field.name, field.language)
        if field.name in _LINKS and field.target:
            named = self._index.find(field.value) == [field.target] and field.target != owner
            items[column].append(spell_content(replace(field, target="") if named else field))
            return
        if field.name == names.PROVISIONAL and self._can_head(column):
            items[column].append(spell_content(field))
            return
        if field.name not in _ALWAYS_OF_CONCEPT and (field.language or field.name != names.NOTE):
            column = replace(column, of_concept=bool(field.language or names.meaning(field.name)))
        if field.name in _LINKS or not self._add(items, column, field):
            items[Column(ColumnRole.OTHER)].append(spell(field))

    def _add(self, items: Items, column: Column, field: Field, prefix: str = "") -> bool:
        """Put a field in its own column, if that can hold all of it."""
        source = field.details[0].value if field.details and field.name in names.PASSAGES else ""
        if field.target or not field.value or not self._can_head(column):
            return False
        if field.details != ((Field(name=names.SOURCE, value=source),) if source else ()):
            return False
        items[column].append(prefix + field.value)
        if field.name in names.PASSAGES:
            items[replace(column, role=ColumnRole.SOURCE)].append(source)
        return True

    def _reads_back(self, column: Column) -> bool:
        text = title(column) if column.name else ""
        is_plain = text == " ".join(text.split()) == cells.quoted(text) and not set(text) & set(";|")
        return bool(text) and is_plain and column_of(text, self._tags) == column
