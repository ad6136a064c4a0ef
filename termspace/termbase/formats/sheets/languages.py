"""The language of each column whose heading names none."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from termspace.base.tables import heading
from termspace.language.codes import code_of
from termspace.termbase.formats import names
from termspace.termbase.formats.sheets.columns import SOURCE, TARGET, TERM_ROLES, UNNAMED, Column, ColumnRole

_BEFORE_THEIR_TERM = ("tid",)


def with_languages(
    columns: Sequence[Column], own: str, translations: Sequence[str], *, translates: bool
) -> list[Column]:
    """`own` is for terms that name no language. TARGET stays where neither a column nor `translations` gives one."""
    placed = _by_position(columns, translates)
    by_row = {column.language or SOURCE for column in placed if column.role == ColumnRole.LANGUAGE}
    of_terms = [column.language for column in placed if column.role == ColumnRole.TERM]
    named = {code_of(language) for language in of_terms}
    free = (tag for tag in translations if code_of(tag) not in named and not (tag == own and SOURCE in of_terms))
    target = next(free, TARGET)
    tags = {side: tag for side, tag in ((SOURCE, own), (TARGET, target)) if side not in by_row}
    return [replace(column, language=tags.get(column.language, column.language)) for column in _with_sources(placed)]


def _by_position(columns: Sequence[Column], translates: bool) -> list[Column]:
    heads = {place: column.language or SOURCE for place, column in enumerate(columns) if column.role == ColumnRole.TERM}
    if not heads:
        return [
            replace(each, language=each.language or SOURCE) if each.role in TERM_ROLES else each for each in columns
        ]
    between = set(columns[min(heads) : max(heads)])
    repeated = {column for column, count in Counter(columns).items() if count > 1}
    languages = list(heads.values())
    placed = []
    left = ""
    for place, column in enumerate(columns):
        left = heads.get(place, left)
        if (
            column.language
            or column.of_concept
            or column == UNNAMED
            or column.role in (ColumnRole.ID, ColumnRole.LANGUAGE)
        ):
            language = column.language
        elif place in heads:
            language = left
        elif heading(column.name) in _BEFORE_THEIR_TERM:
            language = heads.get(place + 1, left)
        elif column.role == ColumnRole.MARK and left == SOURCE and column not in repeated:
            language = _of_the_row(column, languages, translates)
        elif left and (column in between or column.name == names.GENDER):
            language = left  # as in `English, Definition, French, Definition`
        else:
            language = _of_the_row(column, languages, translates)
        placed.append(replace(column, language=language))
    return placed


def _of_the_row(column: Column, languages: Sequence[str], translates: bool) -> str:
    """For a column that stands apart from the terms. Empty where it holds for the concept, or for every language."""
    if translates and (column.role in (ColumnRole.MARK, ColumnRole.FLAGS) or column.name == names.STATUS):
        return TARGET if TARGET in languages else languages[-1]  # it is the translation that is forbidden
    if column.role in (ColumnRole.MARK, ColumnRole.FLAGS):
        return ""
    if SOURCE in languages and not translates:
        return SOURCE
    first = SOURCE if SOURCE in languages else languages[0]
    return first if column.role in TERM_ROLES or column.name in (names.CONTEXT, names.TERM_TYPE) else ""


def _with_sources(columns: Sequence[Column]) -> list[Column]:
    """A column of sources that stands right after its definitions or contexts is in their language."""
    placed = list(columns)
    for place, column in enumerate(columns[1:], 1):
        before = columns[place - 1]
        is_beside = column.role == ColumnRole.SOURCE and before.role == ColumnRole.FIELD and before.name == column.name
        if is_beside and replace(column, role=ColumnRole.FIELD) not in columns:
            placed[place] = replace(before, role=ColumnRole.SOURCE)
    return placed
