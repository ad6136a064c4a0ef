"""Read a table of entries. Rows that share an id are one concept."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

from termspace.base.tables import HEADER_WITHIN, Row
from termspace.errors import InvalidInputError
from termspace.language.codes import required_tag
from termspace.termbase.formats import names, spelling
from termspace.termbase.formats.sheets import cells
from termspace.termbase.formats.sheets.columns import Column, Role, columns_of
from termspace.termbase.model import Concept, Field, Status, Term

_TERM_ROLES = (Role.TERM, Role.SYNONYMS, Role.DEPRECATED)
_OF_EVERY_LANGUAGE = (names.STATUS, names.PART_OF_SPEECH)
_UNNAMED = Column(Role.FIELD)
_IATE_FULL_FORM = Field(name=names.TERM_TYPE, value="Term")


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[Row]

    @property
    def has_entries(self) -> bool:
        """Whether it says more than which terms are related to which."""
        return any(
            column.language or not (column.role in (Role.TERM, Role.SYNONYMS) or column.is_link or column == _UNNAMED)
            for column in self.columns
        )

    @property
    def has_ids_or_languages(self) -> bool:
        return any(column.language or column.role in (Role.ID, Role.LANGUAGE) for column in self.columns)

    @property
    def is_understood(self) -> bool:
        named = [column for column in self.columns if column != _UNNAMED]
        return all(column.is_known for column in named) and len(set(named)) == len(named)


def find_table(rows: Sequence[Row]) -> Table | None:
    """The header is the row near the top that names the most columns, and it must name a column of terms."""
    wide = [place for place, row in enumerate(rows[:HEADER_WITHIN]) if len(row.filled) > 1]
    headers = {place: columns_of(rows[place].cells) for place in wide}
    known = {place: len({column for column in headers[place] if column.is_known}) for place in wide}
    if not wide:
        return None
    best = max(wide, key=known.__getitem__)
    first = wide[0]
    if known[first] == 1 and known[best] == 2 and best > first + 1 and _names_terms(rows[first], headers[first]):
        best = first  # a row further down only happens to hold such words
    has_terms = any(column.role == Role.TERM for column in headers[best])
    if not (has_terms if known[best] > 1 else best == first and _names_terms(rows[best], headers[best])):
        return None
    return Table(headers[best], [below for below in rows[best + 1 :] if below.filled != rows[best].filled])


def _names_terms(row: Row, columns: Sequence[Column]) -> bool:
    """In a word. Alone, a language's code proves nothing: `it` and `be` are words too."""
    return any(column.role == Role.TERM and len(cell) > 3 for cell, column in zip(row.cells, columns, strict=True))


def read(table: Table, path: Path, language: str) -> Iterator[Concept]:
    by_id = defaultdict[str | int, list[Concept]](list)
    for place, row in enumerate(table.rows):
        try:
            flat = _Entry(table.columns, row, language).concept()
        except InvalidInputError as error:
            raise InvalidInputError(f"{path}, line {row.line}: {error}") from None
        by_id[flat.id or place].append(flat)
    for flats in by_id.values():
        terms = tuple(term for flat in flats for term in flat.terms)
        yield Concept(id=flats[0].id, terms=terms, fields=tuple(field for flat in flats for field in flat.fields))


class _Entry:
    """One row."""

    def __init__(self, columns: Sequence[Column], row: Row, language: str) -> None:
        self._cells = [(_named(columns, place), cell) for place, cell in enumerate(row.cells) if cell]
        self._one_term_a_row = any(column.role == Role.LANGUAGE for column in columns)
        self._language = required_tag(self._cell(Column(Role.LANGUAGE)), language)
        self._own_language = self._language if Column(Role.TERM) in columns else ""
        """That of the columns which name none."""
        self._terms = defaultdict[str, list[Term]](list)
        self._term_fields = defaultdict[tuple[str, int], list[Field]](list)
        self._fields: list[Field] = []

    def concept(self) -> Concept:
        for role in _TERM_ROLES:
            for column, cell in self._cells:
                if column.role == role:
                    self._add_terms(column, cell)
        said = [cell for column, cell in self._cells if column.role == Role.FIELD and column.is_known]
        if said and not self._terms and not (self._one_term_a_row and self._cell(Column(Role.ID))):
            raise InvalidInputError(f"no term beside {said[0][:60]!r}; fill one in, or delete the row")
        for column, cell in self._cells:
            if column.role in (Role.FIELD, Role.OTHER):
                self._add_fields(column, cell)
        terms = tuple(
            replace(term, fields=tuple(self._term_fields[language, place]))
            for language, terms in self._terms.items()
            for place, term in enumerate(terms)
        )
        return Concept(id=cells.unquoted(self._cell(Column(Role.ID))), terms=terms, fields=tuple(self._fields))

    def _cell(self, wanted: Column) -> str:
        return next((cell for column, cell in self._cells if column == wanted), "")

    def _add_terms(self, column: Column, cell: str) -> None:
        language = column.language or self._language
        status = Status.DEPRECATED if column.role == Role.DEPRECATED else None
        for text in filter(None, cells.split(cell, column.separator)):
            self._terms[language].append(Term(text=text, language=language, status=status))

    def _add_fields(self, column: Column, cell: str) -> None:
        language = column.language or ("" if column.of_concept else self._own_language)
        about_a_term = (
            language in self._terms
            and not (column.of_concept or column.is_link)
            and column.name not in (names.DEFINITION, names.SUBJECT, names.PROVISIONAL)
        )
        sources = cells.split(self._cell(replace(column, role=Role.SOURCE)))
        items = cells.split(cell, column.separator)
        for item, source in zip_longest(items, sources[: len(items)], fillvalue=""):
            if about_a_term:
                place, text = self._addressed(language, item)
                self._term_fields[language, place].append(_field(column, text, source))
            elif column.name in _OF_EVERY_LANGUAGE and not language and not column.of_concept:
                for tag in self._terms:
                    self._term_fields[tag, 0].append(_field(column, item, source))
            else:
                field = _field(column, item, source)
                self._fields.append(replace(field, language=field.language or language))

    def _addressed(self, language: str, item: str) -> tuple[int, str]:
        """The term that an item begins with, or else the first."""
        for place, prefix in enumerate(cells.prefixes([term.text for term in self._terms[language]])):
            if item.startswith(prefix):
                return place, item.removeprefix(prefix)
        return 0, item


def _named(columns: Sequence[Column], place: int) -> Column:
    is_named = place < len(columns) and columns[place] != _UNNAMED
    return columns[place] if is_named else Column(Role.FIELD, f"column {place + 1}")


def _field(column: Column, text: str, source: str) -> Field:
    if column.role == Role.OTHER:
        return spelling.parse(text) or Field(name=names.NOTE, value=text)
    if (column.is_link or column.name == names.PROVISIONAL) and (spelt := spelling.parse_content(text)):
        return replace(spelt, name=column.name)
    field = Field(name=column.name, value=text, details=(Field(name=names.SOURCE, value=source),) if source else ())
    return replace(field, value="full form") if field == _IATE_FULL_FORM else field
