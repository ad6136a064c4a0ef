"""What a heading says of its column: `French`, `Definition (fr)`, `Term:English`, `skos:altLabel@en`, `T_TERM`."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from termspace.base.tables import heading
from termspace.language.codes import tag_in_heading
from termspace.termbase.formats import names
from termspace.termbase.formats.sheets.columns import MEANINGS, SOURCE, TARGET, Column, ColumnRole

TERM_HEADINGS = ("term", "terms", "entree", "terme", "termes", "query", "entry", "headword", "preferredterm")
"""In a list of terms or of pairs."""

_SIDES = {heading(word): side for side in (SOURCE, TARGET) for word in names.TABLES[side]["words"]}
_COLUMNS = {
    **{name: MEANINGS[meaning] for name, meaning in names.by_name("headings").items()},
    **{word: Column(ColumnRole.TERM, language=side) for word, side in _SIDES.items() if side == TARGET},
    **{
        heading(name): replace(MEANINGS[meaning], language=side)
        for side in (SOURCE, TARGET)
        for meaning in ("term", "language")
        for name in names.TABLES[side][meaning]
    },
    "otherfields": Column(ColumnRole.OTHER),
}
_GAP = re.compile(r"[\s_:/@.,\-–(\[]+")
_VOCABULARY = re.compile(r"(?:skos|skosxl|dct|dcterms|rdfs):|https?://\S+#(?=\w)")
_OF_CONCEPT = re.compile(r"(?:[cC]oncept[ _]|Entry_)(.+)")
_NUMBERED = re.compile(r"(.{3,}?)[ _#]*\(?\d\d?\)?")
_ONLY_LIKE_CODES = ("Is", "is", "My", "my", "An")
"""As in `Is deprecated` and `My notes`."""
_LONGEST_HEADING = 100


def columns_of(headings: Sequence[str]) -> list[Column]:
    """Each by its own heading, and by what the others show the table to be."""
    headings = [" ".join(text.split()) for text in headings]
    alone = [column_of(text) for text in headings]
    of_terms = [text for text, column in zip(headings, alone, strict=True) if column.role == ColumnRole.TERM]
    languages = {column.language for column in alone if column.role == ColumnRole.TERM}
    translations = [text for text in of_terms if names_translations(text)]
    columns = [column_of(text, languages | {SOURCE, TARGET} if translations else languages) for text in headings]
    if translations and translations == of_terms:  # so `Source` is what they translate, and no reference
        for place, (text, column) in enumerate(zip(headings, columns, strict=True)):
            if column.role == ColumnRole.FIELD and _SIDES.get(heading(column.name)) == _side_in(text) == SOURCE:
                columns[place] = Column(ColumnRole.TERM, language=column.language or SOURCE)
                break
    return columns


def column_of(text: str, languages: Collection[str] = ()) -> Column:
    """A field that we do not know has a language only if that is one of the table's `languages`."""
    if len(text) > _LONGEST_HEADING:
        return Column(ColumnRole.FIELD, text)
    whole = _without_language(text)
    split = [replace(_without_language(rest), language=tag) for tag, rest in _with_a_language(text, languages)]
    known = [column for column in split if column.is_known]
    tag = "" if whole.is_known else tag_in_heading(text if known else re.sub(r"^(\w\w) (\w\w)$", r"\1-\2", text))
    if tag and not (known and re.fullmatch(r"\w\w[-_]\w{3,}", text)):  # `en_def` is a well-formed tag too
        return Column(ColumnRole.TERM, language=tag)
    if whole.is_known and (not known or whole.role == ColumnRole.SOURCE or _side_in(text) == whole.language != ""):
        return whole
    return next(iter(known or [column for column in split if column.language in languages]), whole)


def names_translations(text: str) -> bool:
    """As `Target term` and `French translation` do."""
    return _side_in(text) == TARGET and column_of(text).role == ColumnRole.TERM


def _side_in(text: str) -> str:
    return next((_SIDES[word] for word in map(heading, _GAP.split(text[:_LONGEST_HEADING])) if word in _SIDES), "")


def _with_a_language(text: str, languages: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each way to take a language off one end, the longest language first."""

    def language(words: str) -> str:
        side = _SIDES.get(heading(words), "") if TARGET in languages else ""
        return side or ("" if words in _ONLY_LIKE_CODES else tag_in_heading(words))

    gaps = list(_GAP.finditer(text))
    for gap in reversed(gaps):
        if (tag := language(text[: gap.start()])) and text[gap.end() :]:
            yield tag, text[gap.start() + 1 :] if gap[0] == " " else text[gap.end() :].rstrip(")]")
    for gap in gaps:
        end = text[gap.end() :]
        if gap.start() and (tag := language(end[:-1] if end[-1:] in ")]" else "") or language(end)):
            yield tag, text[: gap.start()]


def _without_language(text: str) -> Column:
    if known := _by_name(_VOCABULARY.sub("", text)):
        return known
    if (numbered := _NUMBERED.fullmatch(text)) and (known := _by_name(numbered[1])):
        return known
    if found := _OF_CONCEPT.fullmatch(text):
        inner = _without_language(found[1])
        is_ours = text.lower().startswith("concept ")
        return replace(inner if inner.is_known or is_ours else Column(ColumnRole.FIELD, text), of_concept=True)
    return Column(ColumnRole.FIELD, text, of_concept=text.startswith("E_"))  # as IATE's columns about an entry begin


def _by_name(text: str) -> Column | None:
    if column := _COLUMNS.get(heading(text)):
        return replace(column, name=text) if column.role == ColumnRole.FLAGS else column
    if passage := names.source_of(text):
        return Column(ColumnRole.SOURCE, passage)
    if field := names.meaning(text):
        return Column(ColumnRole.FIELD, str(field), of_concept=text.startswith("E_"))
    return None
