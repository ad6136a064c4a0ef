"""Decide how each sheet of a file is to be read, and say so in the file's reading."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from itertools import compress

from termspace.base.deadline import check_deadline
from termspace.base.tables import Row, Sheet
from termspace.base.text import normalise
from termspace.language.codes import code_of, tag_in_heading
from termspace.termbase.formats import names, omegat, tabular
from termspace.termbase.formats.contents import ColumnReading, SheetReading
from termspace.termbase.formats.corrections import SheetUse
from termspace.termbase.formats.input_file import InputFile, shortened
from termspace.termbase.formats.sheets.columns import OTHER, SOURCE, TARGET, UNNAMED, Column, ColumnRole, letter
from termspace.termbase.formats.sheets.headings import names_translations
from termspace.termbase.formats.sheets.languages import with_languages
from termspace.termbase.formats.sheets.layout import Table, table_of
from termspace.termbase.formats.sheets.opening import OMEGAT, UTX

_SAMPLE_CELLS = 3
_LONGEST_KEY = 100
_NO_SUBJECT = re.compile(r".*\d.*|\w\W+\w|\w|sheet|feuille|glossary|terms|export|data|all|new|old", re.IGNORECASE)


class Clarity(IntEnum):
    """How clearly a sheet is a table of terms. Instructions and legends show less than the table beside them."""

    LINES = auto()
    COLUMNS = auto()
    HEADER = auto()
    HEADING_OF_TERMS = auto()
    CLEAR = auto()


@dataclass(frozen=True, kw_only=True)
class SheetPlan:
    sheet: Sheet
    table: Table
    pairs: tabular.PairTable | None = None
    """Set where it holds related pairs, which stay directed, rather than entries."""
    use: SheetUse = SheetUse.ENTRIES
    language: str = ""
    """What its name, or the editor, says that it is in."""
    translates: bool = False
    """Each row goes from a source term to its translation."""

    @property
    def evidence(self) -> Clarity:
        table = self.table
        if self.pairs:
            return Clarity.CLEAR
        if not table.header:
            return Clarity.COLUMNS if any(len(row.filled) > 1 for row in table.rows) else Clarity.LINES
        if not table.has_terms:
            return Clarity.HEADER
        known = {column for column in table.columns if column.is_known}
        return Clarity.CLEAR if len(known) > 1 or table.is_understood else Clarity.HEADING_OF_TERMS


def plans_for(sheets: Sequence[Sheet], file: InputFile, *, for_pairs: bool) -> list[SheetPlan]:
    """`for_pairs` takes a term with its synonyms and links as pairs, whatever other columns stand beside them."""
    plans = [_plan(sheet, file, for_pairs) for sheet in sheets if sheet.rows]
    plans = _with_what_names_say(_with_uses(plans, file), file)
    plans = [_with_column_languages(plan, file) for plan in plans]
    file.reading.sheets = [_reading(plan) for plan in plans]
    return plans


def _plan(sheet: Sheet, file: InputFile, for_pairs: bool) -> SheetPlan:
    check_deadline()
    header_line = file.corrections.of_sheet(sheet.name).header_line
    corrections = file.corrections.of_columns(sheet.name)
    is_glossary = file.reading.format == OMEGAT
    table = table_of(sheet.rows, file.languages, 0 if is_glossary and not header_line else header_line, corrections)
    corrected = {table.place_of(each.column) for each in corrections} - {None}
    if not is_glossary and (pairs := _pairs(sheet, table, for_pairs)):
        keeps_its_header = header_line in (None, pairs.header.line if pairs.header else 0)
        is_untouched = corrected.isdisjoint(pairs.columns.values()) if pairs.has_a_pair_a_row else not corrected
        if keeps_its_header and is_untouched:
            return SheetPlan(sheet=sheet, table=table, pairs=pairs)
    if not (table.header or corrected) and sheet.separator == "\t" and omegat.is_named_like_one(file.path):
        table = _as_glossary(table)
    if file.reading.format in (OMEGAT, UTX):
        table = replace(table, is_literal=True)
    translates = any(map(names_translations, table.header.cells if table.header else ())) and table.has_terms
    translates |= file.reading.format == UTX or any(column.language == TARGET for column in table.columns)
    return SheetPlan(sheet=sheet, table=table, translates=translates)


def _pairs(sheet: Sheet, table: Table, for_pairs: bool) -> tabular.PairTable | None:
    if table.is_literal and sheet.separator:  # a list, unless blanks separate its cells
        return tabular.pair_table([Row(row.line, row.filled[0].split()) for row in sheet.rows])
    if found := tabular.named_pairs(sheet.rows) or (not table.is_understood and tabular.unnamed_pairs(sheet.rows)):
        return found
    found = None if table.has_ids_or_languages else tabular.relation_columns(sheet.rows)
    filled = sum(bool(table.sample(place, 1)) for place in range(len(table.columns)))
    if not found or for_pairs:
        return found
    # Entries have a place for every cell, and pairs do not.
    is_whole = all(row.cell(found.columns["term"]) for row in found.rows) and filled <= len(found.columns)
    has_marks = any(table.columns[place].meaning == OTHER for place in found.columns.values())
    return found if is_whole and not has_marks else None


def _as_glossary(table: Table) -> Table:
    """OmegaT's third column is a comment."""
    if [column.role for column in table.columns[:2]] != [ColumnRole.TERM, ColumnRole.TERM]:
        return table
    comments = [Column(ColumnRole.FIELD, names.NOTE) if column == UNNAMED else column for column in table.columns]
    return replace(table, columns=comments, is_literal=True)


def _with_uses(plans: Sequence[SheetPlan], file: InputFile) -> list[SheetPlan]:
    said = [file.corrections.of_sheet(plan.sheet.name) for plan in plans]
    is_open = [each.use != SheetUse.IGNORE and not plan.sheet.hidden for plan, each in zip(plans, said, strict=True)]
    best = max((plan.evidence for plan in compress(plans, is_open)), default=Clarity.LINES)
    decided = []
    for plan, correction in zip(plans, said, strict=True):
        is_named = correction.language or any(each.sheet for each in file.corrections.of_columns(plan.sheet.name))
        is_used = is_named or (not plan.sheet.hidden and plan.evidence >= best)
        use = SheetUse(correction.use or (SheetUse.ENTRIES if is_used else SheetUse.IGNORE))
        if use == SheetUse.IGNORE and not correction.use:
            why = "Hidden sheets" if plan.sheet.hidden else "Sheets that are not clearly tables of terms"
            file.leave_out(f"{why} are left out", f"'{plan.sheet.name}'")
        decided.append(replace(plan, use=use, language=correction.language))
    return decided


def _with_what_names_say(plans: Sequence[SheetPlan], file: InputFile) -> list[SheetPlan]:
    """Sheets' names are languages if all of them are. Else, where there are several, they are subject fields."""
    used = [plan for plan in plans if plan.use != SheetUse.IGNORE]
    languages = {plan.sheet.name: _language_named(plan.sheet.name, file) for plan in used}
    are_languages = all(plan.language or languages[plan.sheet.name] for plan in used)

    def named(plan: SheetPlan) -> SheetPlan:
        if plan.use != SheetUse.ENTRIES:
            return plan
        if are_languages:
            return replace(plan, language=plan.language or languages[plan.sheet.name])
        has_subjects = any(column.name == names.SUBJECT for column in plan.table.columns)
        is_free = not (plan.pairs or plan.language or has_subjects or file.corrections.of_sheet(plan.sheet.name).use)
        is_subject = len(used) > 1 and is_free and not _NO_SUBJECT.fullmatch(plan.sheet.name)
        return replace(plan, use=SheetUse.SUBJECT) if is_subject else plan

    return [named(plan) for plan in plans]


def _language_named(name: str, file: InputFile) -> str:
    tag = tag_in_heading(name)
    is_department = name in ("IT", "HR") and code_of(tag) not in map(code_of, file.spoken)
    return "" if is_department else tag


def _with_column_languages(plan: SheetPlan, file: InputFile) -> SheetPlan:
    """A sheet's language is that of its translations if it has any, and else that of its terms."""
    named = {code_of(column.language) for column in plan.table.columns if column.role == ColumnRole.TERM}
    own = file.language if plan.translates or code_of(plan.language) in named else plan.language or file.language
    translations = [plan.language, *file.languages] if plan.language else file.languages
    columns = with_languages(plan.table.columns, own, translations, translates=plan.translates)
    return replace(plan, table=replace(plan.table, columns=columns))


def _reading(plan: SheetPlan) -> SheetReading:
    table = plan.table
    meanings = {place: (column.meaning, _shown_language(column)) for place, column in enumerate(table.columns)}
    has_pairs = bool(plan.pairs and (plan.pairs.has_a_pair_a_row or table.is_literal))
    if plan.pairs and has_pairs:
        width = max((len(row.cells) for row in plan.pairs.rows), default=0)
        table = Table(header=plan.pairs.header, columns=[UNNAMED] * width, rows=plan.pairs.rows)
        meanings = dict.fromkeys(range(width), ("ignore", "")) | {
            place: (meaning, "") for meaning, place in plan.pairs.columns.items()
        }
    headings = Counter(normalise(table.heading(place)) for place in meanings)
    columns = []
    for place, (meaning, language) in meanings.items():
        heading, sample = table.heading(place), table.sample(place, _SAMPLE_CELLS)
        names_it = 0 < len(heading) < _LONGEST_KEY and headings[normalise(heading)] == 1
        if heading or sample:
            columns.append(
                ColumnReading(
                    key=heading if names_it else letter(place),
                    letter=letter(place),
                    heading=shortened(heading),
                    meaning=meaning,
                    language=language,
                    sample=tuple(map(shortened, sample)),
                )
            )
    return SheetReading(
        name=plan.sheet.name,
        use=plan.use,
        language=plan.language,
        header_line=table.header.line if table.header else 0,
        rows=len(table.rows),
        columns=tuple(columns),
        has_pairs=has_pairs,
    )


def _shown_language(column: Column) -> str:
    has_none = column.role in (ColumnRole.ID, ColumnRole.IGNORED) or column.name == names.SUBJECT
    return "" if has_none else column.language or (SOURCE if column.role == ColumnRole.LANGUAGE else "")
