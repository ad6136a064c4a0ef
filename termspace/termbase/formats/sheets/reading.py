"""Read a workbook or a text table: entries, related pairs, or a list of terms."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from termspace.base.deadline import check_deadline
from termspace.base.files import FileError
from termspace.base.tables import Row
from termspace.language.codes import code_of
from termspace.termbase.formats import names, omegat, tabular
from termspace.termbase.formats.contents import ANY
from termspace.termbase.formats.corrections import SheetUse
from termspace.termbase.formats.input_file import InputFile
from termspace.termbase.formats.linking import assemble, joined, with_forbidden_joined
from termspace.termbase.formats.sheets.columns import SOURCE, TARGET, TERM_ROLES, Column, ColumnRole, letter
from termspace.termbase.formats.sheets.layout import table_of
from termspace.termbase.formats.sheets.opening import sheets_of, where
from termspace.termbase.formats.sheets.planning import SheetPlan, plans_for
from termspace.termbase.formats.sheets.rows import RowReader
from termspace.termbase.model import Concept, Field, LinkKind
from termspace.termbase.pairs import LINK_KINDS, Termbase


@dataclass(frozen=True)
class Tables:
    concepts: list[Concept]
    pairs: dict[str, Termbase]
    """By language. They are not made into concepts here, since a gold file's pairs are directed."""
    parts: frozenset[tuple[str, str]]
    """As in a FileScope."""


def read(file: InputFile, *, for_pairs: bool = False) -> Tables:
    plans = plans_for(sheets_of(file), file, for_pairs=for_pairs)
    used = [plan for plan in plans if plan.use != SheetUse.IGNORE]
    for plan in used:
        _note_what_is_no_row(plan, file)
    of_entries = [plan for plan in used if not plan.pairs]
    concepts = assemble(_entries(of_entries, file), file, links_make_concepts=True)
    if all(len(plan.table.columns) == 1 and plan.use == SheetUse.ENTRIES for plan in of_entries):
        file.implied_ids.update(concept.id for concept in concepts)
    pairs = defaultdict(list)
    for plan in used:
        if plan.pairs:
            pairs[plan.language or file.language].append(tabular.read(plan.pairs, file.path))
    parts = frozenset((*(part for plan in used for part in _parts(plan)), *_further_terms(concepts)))
    return Tables(concepts, {language: tabular.combined(each) for language, each in pairs.items()}, parts)


def is_table_of_entries(rows: Sequence[Row]) -> bool:
    """Whether its header leaves no doubt, where a table might also be a benchmark."""
    table = table_of(rows)
    has_languages = any(column.language or column.role == ColumnRole.LANGUAGE for column in table.columns)
    is_entries = has_languages and table.has_terms and not table.is_literal
    return is_entries and (table.is_understood or Column(ColumnRole.ID) in table.columns)


def _note_what_is_no_row(plan: SheetPlan, file: InputFile) -> None:
    rows = plan.pairs.rows if plan.pairs else plan.table.rows
    header = plan.pairs.header if plan.pairs else plan.table.header
    start = header or (rows[0] if rows else None)
    above = [row for row in plan.sheet.rows if start and row.line < start.line]
    for reason, each in (("Lines above the table are left out", above), ("Comments are left out", plan.sheet.comments)):
        for row in each:
            file.leave_out(reason, _quoted(plan, row))


def _entries(plans: Sequence[SheetPlan], file: InputFile) -> list[Concept]:
    """Rows with one id are one concept. Sheets share their ids only if each has its own languages."""
    by_sheet = [list(_rows(plan, file)) for plan in plans]
    is_apart = _ids_clash([[flat for _, flat in rows] for rows in by_sheet])
    same_concept = defaultdict[str | Concept, list[tuple[SheetPlan, Row, Concept]]](list)
    for plan, rows in zip(plans, by_sheet, strict=True):
        ids = {flat.id for _, flat in rows}
        for row, flat in rows:
            flat = _within_sheet(flat, plan.sheet.name, ids) if is_apart else flat
            same_concept[flat.id or flat].append((plan, row, flat))
    flats = []
    for found in same_concept.values():
        flat = joined([flat for _, _, flat in found])
        if flat.terms:
            flats.append(flat)
        for plan, row, _ in found if not flat.terms else ():
            file.leave_out("Rows without a term are left out", _quoted(plan, row))
        for plan, row, _ in found[1:] if flat.terms and not flat.id else ():
            file.leave_out("Rows that repeat an earlier one are read once", _quoted(plan, row))
    return with_forbidden_joined(flats) if any(plan.translates for plan in plans) else flats


def _rows(plan: SheetPlan, file: InputFile) -> Iterator[tuple[Row, Concept]]:
    _check_columns(plan, file)
    reader = RowReader(plan.table, file, plan.sheet, plan.language or file.language)
    subject = (Field(name=names.SUBJECT, value=plan.sheet.name),) if plan.use == SheetUse.SUBJECT else ()
    has_title = not plan.table.header and any(len(row.filled) > 1 for row in plan.table.rows)
    for row in plan.table.rows:
        check_deadline()
        has_title = has_title and len(row.filled) == 1 and plan.sheet.separator != "\t"
        if has_title:
            file.leave_out("Lines above the table are left out", _quoted(plan, row))
        else:
            flat = reader.concept(row)
            yield row, replace(flat, fields=(*subject, *flat.fields))


def _check_columns(plan: SheetPlan, file: InputFile) -> None:
    table = plan.table
    if not table.rows:
        return
    place = where(plan.sheet, table.header or table.rows[0])
    if not table.has_terms and table.header:
        raise FileError(file.path, "no heading names a column of terms; say which column holds them", place)
    if not table.has_terms and plan.sheet.separator == "\t" and omegat.is_named_like_one(file.path):
        cause = "a glossary does not name its two languages; give them, or add a header such as: English, French"
        raise FileError(file.path, cause)
    if not table.has_terms:
        cause = "several columns, but no header names them; give their languages, or a header such as: English, French"
        raise FileError(file.path, cause, place)
    if Column(ColumnRole.LANGUAGE, language=TARGET) not in table.columns:
        for number, column in enumerate(table.columns):
            if column.role == ColumnRole.TERM and column.language == TARGET:
                name = table.heading(number) or letter(number)
                cause = f"nothing says which language '{name}' is in; give the two languages, such as en,fr"
                raise FileError(file.path, cause, place)


def _ids_clash(sheets: Sequence[Sequence[Concept]]) -> bool:
    """Whether two sheets give one id to entries that have a language in common, and no term."""
    seen: dict[str, tuple[int, set[str], set[str]]] = {}
    for number, flats in enumerate(sheets):
        for flat in flats:
            languages, texts = {term.language for term in flat.terms}, {term.text for term in flat.terms}
            sheet, other_languages, other_texts = seen.setdefault(flat.id, (number, languages, texts))
            if flat.id and sheet != number and languages & other_languages and not texts & other_texts:
                return True
    return False


def _within_sheet(flat: Concept, sheet: str, ids: set[str]) -> Concept:
    def field_within(field: Field) -> Field:
        is_to_an_id = isinstance(names.meaning(field.name), LinkKind) and (field.target or field.value) in ids
        return replace(field, target=f"{sheet}:{field.target or field.value}") if is_to_an_id else field

    return replace(flat, id=flat.id and f"{sheet}:{flat.id}", fields=tuple(map(field_within, flat.fields)))


def _parts(plan: SheetPlan) -> Iterator[tuple[str, str]]:
    if plan.pairs:
        yield from ((kind, ANY) for kind in (names.TERM, *LINK_KINDS.values()))
        return
    if plan.use == SheetUse.SUBJECT:
        yield names.SUBJECT, ANY
    for place, column in enumerate(plan.table.columns):
        has_own = column.language not in ("", SOURCE, TARGET)
        language = code_of(column.language) if has_own else ANY
        if column.role in TERM_ROLES:
            yield names.TERM, language
        if column.role in (ColumnRole.SYNONYMS, ColumnRole.DEPRECATED):
            yield names.FURTHER_TERM, language
        if column.role in (ColumnRole.DEPRECATED, ColumnRole.MARK, ColumnRole.FLAGS) or (
            column.role in TERM_ROLES and column.name
        ):
            is_type = column.role == ColumnRole.SYNONYMS and not names.status_of(column.name) and column.name
            yield names.TERM_TYPE if is_type else names.STATUS, language
        if column.role == ColumnRole.OTHER:
            yield ANY, language
        elif column.is_link:
            yield from ((kind, ANY) for kind in (LinkKind(column.name), LinkKind(column.name).inverse))
        elif column.role in (ColumnRole.FIELD, ColumnRole.FLAGS):
            is_of_concept = not column.language and column.name in (names.DEFINITION, names.NOTE)
            name = column.name or f"column {place + 1}"
            yield name, ANY if name == names.SUBJECT else "" if is_of_concept else language


def _further_terms(concepts: Sequence[Concept]) -> Iterator[tuple[str, str]]:
    """A table may also list them in one cell, or give each a row."""
    for concept in concepts:
        counts = Counter(code_of(term.language) for term in concept.terms)
        yield from ((names.FURTHER_TERM, language) for language, count in counts.items() if count > 1)


def _quoted(plan: SheetPlan, row: Row) -> str:
    return f"{where(plan.sheet, row)}, '{', '.join(row.filled[:5])}'"
