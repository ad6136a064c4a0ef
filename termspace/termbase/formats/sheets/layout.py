"""How a sheet is laid out: where its header is, and what each column means. An editor's corrections prevail."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from termspace.base.tables import HEADER_WITHIN, Row, heading, number
from termspace.base.text import normalise
from termspace.language.codes import tag_in_heading
from termspace.termbase.formats import names
from termspace.termbase.formats.corrections import ColumnCorrection
from termspace.termbase.formats.sheets.columns import (
    MEANINGS,
    OTHER,
    SOURCE,
    TARGET,
    TERM_ROLES,
    UNNAMED,
    Column,
    ColumnRole,
    letter,
)
from termspace.termbase.formats.sheets.headings import columns_of
from termspace.termbase.model import Status

_SAMPLE = 200
_ABOVE_A_LIST = 3
"""A long list may simply hold the word "term"; a heading has at most a title above it."""
_PART_OF_SPEECH = re.compile(r"(proper.?)?noun|verb|adj(ective)?|adv(erb)?|other", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Table:
    header: Row | None
    columns: Sequence[Column]
    rows: Sequence[Row]
    is_literal: bool = False
    """A cell is one text, with no list or quoting in it."""

    def heading(self, place: int) -> str:
        return " ".join(self.header.cell(place).split()) if self.header else ""

    def sample(self, place: int, most: int = _SAMPLE) -> list[str]:
        return list(islice(filter(None, (row.cell(place) for row in self.rows)), most))

    def place_of(self, key: str) -> int | None:
        """That of the column with this heading, or else with this letter."""
        return self._places.get(normalise(key))

    @property
    def has_terms(self) -> bool:
        return any(column.role in TERM_ROLES for column in self.columns)

    @property
    def has_ids_or_languages(self) -> bool:
        return any(column.language or column.role in (ColumnRole.ID, ColumnRole.LANGUAGE) for column in self.columns)

    @property
    def is_understood(self) -> bool:
        """Every heading is known, and no two say the same."""
        named = [column for column in self.columns if column != UNNAMED]
        return bool(self.header) and all(column.is_known for column in named) and len(set(named)) == len(named)

    @cached_property
    def _places(self) -> dict[str, int]:
        places = range(len(self.columns))
        by_heading = {normalise(self.heading(place)): place for place in reversed(places) if self.heading(place)}
        return {letter(place).lower(): place for place in places} | by_heading


def table_of(
    rows: Sequence[Row],
    languages: Sequence[str] = (),
    header_line: int | None = None,
    corrections: Sequence[ColumnCorrection] = (),
) -> Table:
    """`languages` are those of a table that names none. A column's language is empty where nothing says it."""
    if header_line is None:
        header_line = _header_line(rows, languages, corrections)
    width = max((len(row.cells) for row in rows), default=0)
    if header := next((row for row in rows if row.line == header_line), None):
        table = Table(
            header=header,
            columns=columns_of([header.cell(place) for place in range(width)]),
            rows=[row for row in rows if row.line > header.line and row.filled != header.filled],
        )
        table = replace(table, columns=[_by_content(table, place) for place in range(width)])
    else:
        table = _without_header(rows, width, languages)
    return _corrected(replace(table, is_literal=not _wide(rows)), corrections)


def _wide(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if len(row.filled) > 1]


def _header_line(rows: Sequence[Row], languages: Sequence[str], corrections: Sequence[ColumnCorrection]) -> int:
    """The row near the top that names the most columns. 0 where there is none."""
    wide = _wide(rows[:HEADER_WITHIN])
    if not wide:
        return _heading_of_list(rows)
    if _places_of_codes(wide):
        return 0
    first = wide[0]
    known = {row.line: {column for column in columns_of(row.cells) if column.is_known} for row in wide}
    best = max(wide, key=lambda row: len(known[row.line]))
    if len(known[best.line]) == 2 and wide.index(best) > 1 and _names_terms(first):
        best = first  # a row further down only happens to hold such words
    has_terms = any(column.role == ColumnRole.TERM or column.language == TARGET for column in known[best.line])
    if len(known[best.line]) > 1 and has_terms:
        return best.line
    corrected = {normalise(each.column) for each in corrections if not re.fullmatch("[A-Za-z]", each.column)}
    if named := next((row for row in wide if corrected.intersection(map(normalise, row.cells))), None):
        return named.line
    # One known word is weak evidence against the editor's saying that the columns are languages.
    is_header = _names_terms(first) or len(known[first.line]) > (len(languages) > 1)
    return first.line if is_header else 0


def _names_terms(row: Row) -> bool:
    """In a word. Alone, a language's code proves nothing: `it` and `be` are words too."""
    columns = columns_of(row.cells)
    return any(
        column.role == ColumnRole.TERM and len(cell) > 3 for cell, column in zip(row.cells, columns, strict=True)
    )


def _heading_of_list(rows: Sequence[Row]) -> int:
    def is_heading(row: Row) -> bool:
        [column] = columns_of(row.filled[:1])
        is_name = row.filled[0][0].isupper() and len(row.filled[0]) > 3
        return column.role == ColumnRole.TERM and (is_name or heading(row.filled[0]) in ("term", "terms", "terme"))

    headings = [row for row in rows[: _ABOVE_A_LIST + 1] if is_heading(row)]
    is_one = len({row.filled[0] for row in headings}) == 1  # and not a list of languages
    return headings[0].line if is_one else 0


def _places_of_codes(rows: Sequence[Row]) -> list[int]:
    """As in DeepL's glossaries, where no row is a header: two columns hold the languages of each row's two terms."""
    first = rows[0]
    places = [
        place
        for place in range(len(first.cells))
        if all(0 < len(row.cell(place)) < 8 and _is_language(row.cell(place)) for row in rows[:HEADER_WITHIN])
    ][-2:]
    others = [cell for place, cell in enumerate(first.cells) if cell and place not in places]
    is_header = len(rows) == 1 and all(column.is_known for column in columns_of(others))
    return places if len(places) == 2 and others and not is_header else []


def _is_language(cell: str) -> bool:
    return len(cell) < 50 and bool(tag_in_heading(cell) or cell.upper() in ("ID", "NO"))


def _without_header(rows: Sequence[Row], width: int, languages: Sequence[str]) -> Table:
    wide = _wide(rows)
    table = Table(header=None, columns=[UNNAMED] * width, rows=wide or rows)
    places = [place for place in range(width) if table.sample(place, 1)]
    if not wide:
        found = [Column(ColumnRole.TERM)] * len(places)
    elif codes := _places_of_codes(wide):
        places = [*codes, *(place for place in places if place not in codes)]
        sides = [
            Column(role, language=side) for role in (ColumnRole.LANGUAGE, ColumnRole.TERM) for side in (SOURCE, TARGET)
        ]
        found = sides if len(places) >= len(sides) else []
    else:
        places = [place for place in places if not _mostly(table.sample(place), _is_no_term)]
        found = [Column(ColumnRole.TERM, language=language) for language in languages] if len(languages) > 1 else []
    by_place = dict(zip(places, found, strict=False))
    return replace(table, columns=[by_place.get(place, UNNAMED) for place in range(width)], rows=rows)


def _by_content(table: Table, place: int) -> Column:
    """Some headings mean one thing or another, and the cells tell which."""
    column = table.columns[place]
    key = heading(table.heading(place))
    if column == UNNAMED or not (cells := table.sample(place)):
        return column
    kept = Column(ColumnRole.FIELD, field_name(table.heading(place)))
    has_marks = _mostly(cells, lambda cell: names.mark_of(cell) is not None)
    if has_marks and (
        column.role == ColumnRole.DEPRECATED or (column.role in TERM_ROLES and column.name in tuple(Status))
    ):
        return Column(ColumnRole.MARK, column.name or Status.DEPRECATED, column.language)
    if has_marks and (column.role == ColumnRole.SYNONYMS or column.is_link) and not _mostly(cells, str.isdigit):
        return kept
    if column.role == ColumnRole.TERM and len(key) < 5 and _mostly(cells, _is_no_term):
        return kept  # `PN` and `en_ID` only look like languages
    if column.role == ColumnRole.LANGUAGE and column.language in (SOURCE, TARGET) and not _mostly(cells, _is_language):
        return replace(column, role=ColumnRole.TERM)
    if key.startswith("usage") and _mostly(cells, lambda cell: bool(names.status_of(cell))):
        return replace(column, name=names.STATUS)
    if key == "id" and table.place_of("fuzzy") is not None:
        return kept  # in Weblate's, it only tells apart the rows of one source term
    if key == "part" and not _mostly(cells, lambda cell: bool(_PART_OF_SPEECH.fullmatch(cell))):
        return kept
    before = table.columns[place - 1] if place else UNNAMED
    if (
        column == Column(ColumnRole.FIELD, names.SOURCE)
        and before.role == ColumnRole.FIELD
        and before.name in names.PASSAGES[:2]
    ):
        return Column(ColumnRole.SOURCE, before.name)
    return column


def _is_no_term(cell: str) -> bool:
    return number(cell) is not None or names.mark_of(cell) is not None


def _mostly(cells: Sequence[str], test: Callable[[str], bool]) -> bool:
    return Counter(map(test, cells))[True] * 2 > len(cells)


def field_name(heading_text: str) -> str:
    """For a column that is only kept. It must not be a name that we would take for a definition or a link."""
    return f"column {heading_text}" if names.meaning(heading_text) else heading_text


def _corrected(table: Table, corrections: Sequence[ColumnCorrection]) -> Table:
    columns = list(table.columns)
    for correction in corrections:
        if (place := table.place_of(correction.column)) is not None:
            column = replace(MEANINGS[correction.meaning], language=correction.language)
            if correction.meaning == OTHER or column.role == ColumnRole.FLAGS:
                column = replace(column, name=field_name(table.heading(place)))
            elif column.role == ColumnRole.LANGUAGE and column.language not in (SOURCE, TARGET):
                column = replace(column, language="")
            columns[place] = column
    return replace(table, columns=columns)
