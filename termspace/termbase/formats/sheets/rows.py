"""Read a table's rows as entries, once its columns are known."""

from collections import defaultdict
from dataclasses import dataclass, replace
from dataclasses import field as attribute
from itertools import zip_longest

from termspace.base.files import FileError
from termspace.base.tables import Row, Sheet
from termspace.language.codes import tag_of
from termspace.termbase.formats import names, spelling
from termspace.termbase.formats.fields import flags_apart
from termspace.termbase.formats.input_file import InputFile
from termspace.termbase.formats.sheets import cells
from termspace.termbase.formats.sheets.columns import SOURCE, TERM_ROLES, Column, ColumnRole
from termspace.termbase.formats.sheets.layout import Table
from termspace.termbase.formats.sheets.opening import where
from termspace.termbase.model import Concept, ConceptTerm, Field, Status

_OF_EVERY_LANGUAGE = (names.STATUS, names.PART_OF_SPEECH)
_NEVER_OF_A_TERM = (names.DEFINITION, names.SUBJECT, names.PROVISIONAL)
_IATE_FULL_FORM = Field(name=names.TERM_TYPE, value="Term")


class RowReader:
    def __init__(self, table: Table, file: InputFile, sheet: Sheet, language: str) -> None:
        """`language` is for a row whose cell for it is empty."""
        self.file = file
        self.language = language
        self.columns = [_named(column, place) for place, column in enumerate(table.columns)]
        self._is_literal = table.is_literal
        self._sheet = sheet
        self.term_places: dict[int, int] = {}
        """By a column's place, that of the nearest terms in its language on its left."""
        self.source_places: dict[int, int] = {}
        """By the place of a column of passages, that of their sources."""
        latest_terms: dict[str, int] = {}
        waiting = defaultdict[Column, list[int]](list)
        for place, column in enumerate(self.columns):
            if column.role == ColumnRole.TERM:
                latest_terms[column.language] = place
            elif column.language in latest_terms:
                self.term_places[place] = latest_terms[column.language]
            waiting[column].append(place)
        for column, places in waiting.items():
            if column.role == ColumnRole.SOURCE:
                self.source_places.update(
                    zip(waiting.get(replace(column, role=ColumnRole.FIELD), ()), places, strict=False)
                )

    def concept(self, row: Row) -> Concept:
        return _Entry(self, row).concept()

    def where(self, row: Row) -> str:
        return where(self._sheet, row)

    def items(self, cell: str, column: Column) -> list[str]:
        items = [cell] if self._is_literal else cells.split(cell, column.separator)
        if len(items) > 1:
            self.file.count(items=len(items) - 1)
        return items


@dataclass
class _FoundTerm:
    text: str
    place: int
    status: Status | None
    fields: list[Field] = attribute(default_factory=list)


class _Entry:
    """One row."""

    def __init__(self, reader: RowReader, row: Row) -> None:
        self._reader = reader
        self._row = row
        self._cells = [(place, reader.columns[place], cell) for place, cell in enumerate(row.cells) if cell]
        self._languages = {SOURCE: reader.language}
        self._terms = defaultdict[str, list[_FoundTerm]](list)
        self._fields: list[Field] = []
        self._addresses: dict[str, cells.Addresses] = {}
        self._unused_sources = {place for place, column, _ in self._cells if column.role == ColumnRole.SOURCE}

    def concept(self) -> Concept:
        id_ = next((cell for _, column, cell in self._cells if column.role == ColumnRole.ID), "")
        steps = [
            (ColumnRole.LANGUAGE, self._add_language),
            *((role, self._add_terms) for role in TERM_ROLES),
            (ColumnRole.MARK, self._add_mark),
            (ColumnRole.FLAGS, self._add_flags),
            (ColumnRole.FIELD, self._add_fields),
            (ColumnRole.OTHER, self._add_fields),
        ]
        for role, add in steps:
            for place, column, cell in self._cells:
                if column.role == role:
                    add(place, column, cell)
        for place in sorted(self._unused_sources):
            self._leave_out("Sources beside no definition, context or note are left out", self._row.cell(place))
        terms = tuple(
            ConceptTerm(text=term.text, language=language, status=term.status, fields=tuple(term.fields))
            for language, terms in self._terms.items()
            for term in terms
        )
        return Concept(id=cells.unquoted(id_), terms=terms, fields=tuple(self._fields))

    def _add_language(self, _place: int, column: Column, cell: str) -> None:
        if not (tag := tag_of(cell)):
            raise self._error(f"{cell[:50]!r} is no language; use a code such as en or fr-CA")
        self._languages[column.language or SOURCE] = tag

    def _add_terms(self, place: int, column: Column, cell: str) -> None:
        language = self._language_of(column)
        if not tag_of(language):
            raise self._error(f"the row does not say which language {cell[:50]!r} is in")
        status = Status.DEPRECATED if column.role == ColumnRole.DEPRECATED else names.status_of(column.name)
        fields = [Field(name=names.TERM_TYPE, value=column.name)] if column.name and not status else []
        # Some tools give the first language twice, as `term` and again under its code.
        heads = {term.text for term in self._terms.get(language, ()) if column.role == ColumnRole.TERM}
        for text in self._reader.items(cell, column):
            if text and text not in heads:
                self._terms[language].append(_FoundTerm(text, place, status, list(fields)))

    def _add_mark(self, place: int, column: Column, cell: str) -> None:
        is_marked = names.mark_of(cell)
        if is_marked is None:
            self._leave_out("Cells that say neither yes nor no are left out", cell)
        elif is_marked:
            for term in self._terms_beside(place, column):
                term.status = term.status if term.status == Status.DEPRECATED else Status(column.name)

    def _add_flags(self, place: int, column: Column, cell: str) -> None:
        is_forbidden, others = flags_apart(cell)
        for term in self._terms_beside(place, column):
            term.status = Status.DEPRECATED if is_forbidden else term.status
            term.fields += [Field(name=column.name or "flags", value=others)] if others else []

    def _add_fields(self, place: int, column: Column, cell: str) -> None:
        language = self._language_of(column)
        is_of_concept = column.of_concept or column.is_link or column.name in _NEVER_OF_A_TERM
        items = self._reader.items(cell, column)
        for item, source in zip_longest(items, self._sources(place, len(items)), fillvalue=""):
            if language in self._terms and not is_of_concept:
                term, text = self._addressed(place, language, item)
                term.fields.append(_field(column, text, source))
            elif column.name in _OF_EVERY_LANGUAGE and not language and not is_of_concept:
                for terms in self._terms.values():
                    terms[0].fields.append(_field(column, item, source))
            else:
                field = _field(column, item, source)
                self._fields.append(replace(field, language=field.language or (language if tag_of(language) else "")))

    def _language_of(self, column: Column) -> str:
        return self._languages.get(column.language, column.language)

    def _terms_beside(self, place: int, column: Column) -> list[_FoundTerm]:
        """Those of the column on its left. Without a language: the row's terms, but only the first as preferred."""
        if column.language:
            terms = self._terms.get(self._language_of(column), [])
            return [term for term in terms if term.place == self._reader.term_places.get(place, terms[0].place)]
        most = 1 if column.name == Status.PREFERRED else None
        return [term for terms in self._terms.values() for term in terms[:most]]

    def _sources(self, place: int, passages: int) -> list[str]:
        """One for each passage at most, so the last passage has those that are left over."""
        source_place = self._reader.source_places.get(place)
        if source_place is None or not passages:
            return []
        self._unused_sources.discard(source_place)
        sources = cells.split(self._row.cell(source_place))
        return [*sources[: passages - 1], "; ".join(sources[passages - 1 :])]

    def _addressed(self, place: int, language: str, item: str) -> tuple[_FoundTerm, str]:
        """The term that an item begins with, or else that of the column on its left."""
        terms = self._terms[language]
        if language not in self._addresses:
            self._addresses[language] = cells.Addresses([term.text for term in terms])
        if found := self._addresses[language].find(item):
            return terms[found[0]], found[1]
        term_place = self._reader.term_places.get(place, terms[0].place)
        return next((term for term in terms if term.place == term_place), terms[0]), item

    def _leave_out(self, reason: str, cell: str) -> None:
        self._reader.file.leave_out(reason, f"{self._reader.where(self._row)}, '{cell}'")

    def _error(self, cause: str) -> FileError:
        return FileError(self._reader.file.path, cause, self._reader.where(self._row))


def _named(column: Column, place: int) -> Column:
    return (
        replace(column, name=f"column {place + 1}") if column.role == ColumnRole.FIELD and not column.name else column
    )


def _field(column: Column, text: str, source: str) -> Field:
    if column.role == ColumnRole.OTHER:
        return spelling.parse(text) or Field(name=names.NOTE, value=text)
    if (column.is_link or column.name == names.PROVISIONAL) and (spelt := spelling.parse_content(text)):
        return replace(spelt, name=column.name)
    field = Field(name=column.name, value=text, details=(Field(name=names.SOURCE, value=source),) if source else ())
    return replace(field, value="full form") if field == _IATE_FULL_FORM else field
