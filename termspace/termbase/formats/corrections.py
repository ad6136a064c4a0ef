"""What an editor says about how a file should be read. It is remembered for the file's source."""

import codecs
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any, Self

from termspace.errors import InvalidInputError
from termspace.language.codes import required_tag
from termspace.termbase.formats.sheets.columns import MEANINGS, OTHER, SOURCE, TARGET
from termspace.termbase.formats.sheets.headings import column_of

_MAX_CORRECTIONS = 2000


class SheetUse(StrEnum):
    ENTRIES = "entries"
    SUBJECT = "subject"
    """Entries, whose subject field is the sheet's name."""
    IGNORE = "ignore"


@dataclass(frozen=True, kw_only=True)
class SheetCorrection:
    sheet: str = ""
    """Its name. Empty for every sheet."""
    use: str = ""
    """A SheetUse. Empty leaves that to the reader, as for the other fields."""
    language: str = ""
    """Of its columns that name none."""
    header_line: int | None = None
    """0 where it has no header."""


@dataclass(frozen=True, kw_only=True)
class ColumnCorrection:
    sheet: str = ""
    column: str
    """Its heading, or else its letter."""
    meaning: str
    language: str = ""


@dataclass(frozen=True, kw_only=True)
class Corrections:
    """Where two say something of one sheet or column, the later holds."""

    encoding: str = ""
    languages: tuple[str, ...] = ()
    """Of a file that names none: that of its terms, and then those of their translations."""
    sheets: tuple[SheetCorrection, ...] = ()
    columns: tuple[ColumnCorrection, ...] = ()

    def __bool__(self) -> bool:
        return self != Corrections()

    def then(self, later: "Corrections") -> "Corrections":
        columns = {(column.sheet, column.column): column for column in (*self.columns, *later.columns)}
        return Corrections(
            encoding=later.encoding or self.encoding,
            languages=later.languages or self.languages,
            sheets=(*(sheet for sheet in self.sheets if sheet not in later.sheets), *later.sheets),
            columns=(*(column for column in columns.values() if column not in later.columns), *later.columns),
        )

    def checked(self) -> "Corrections":
        """With standard language tags and meanings, or else the reason why they make no sense."""
        if len(self.sheets) + len(self.columns) + len(self.languages) > _MAX_CORRECTIONS:
            raise InvalidInputError(f"a file may have {_MAX_CORRECTIONS:,} corrections")
        return Corrections(
            encoding=self.encoding and _known_encoding(self.encoding),
            languages=tuple(map(required_tag, self.languages)),
            sheets=tuple(
                replace(each, use=each.use and _one_of(each.use, list(SheetUse)), language=_tag(each.language))
                for each in self.sheets
            ),
            columns=tuple(
                replace(each, meaning=_known_meaning(each.meaning), language=_tag(each.language, (SOURCE, TARGET)))
                for each in self.columns
            ),
        )

    def of_sheet(self, name: str) -> SheetCorrection:
        """All that is said of it."""
        said = [each for each in reversed(self.sheets) if is_about(each, name)]
        return SheetCorrection(
            sheet=name,
            use=next((each.use for each in said if each.use), ""),
            language=next((each.language for each in said if each.language), ""),
            header_line=next((each.header_line for each in said if each.header_line is not None), None),
        )

    def of_columns(self, sheet: str) -> list[ColumnCorrection]:
        return [each for each in self.columns if is_about(each, sheet)]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(
            encoding=stored.get("encoding", ""),
            languages=tuple(stored.get("languages", ())),
            sheets=tuple(SheetCorrection(**sheet) for sheet in stored.get("sheets", ())),
            columns=tuple(ColumnCorrection(**column) for column in stored.get("columns", ())),
        )


def is_about(correction: SheetCorrection | ColumnCorrection, sheet: str) -> bool:
    return correction.sheet.lower() in ("", sheet.lower())


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)  # refuses codecs that are not for text, such as hex
    except (LookupError, ValueError):
        raise InvalidInputError(f"{name[:50]!r} is no encoding; use one such as windows-1251") from None
    return codecs.lookup(name).name


def _known_meaning(words: str) -> str:
    """Any heading that we know will do for its meaning: `synonym`, `part-of`, `Définition`."""
    column = column_of(words)
    as_heading = column.meaning if column.meaning != OTHER and not column.language else words
    plain = words.lower().replace("-", " ").replace("_", " ")
    return plain if plain in MEANINGS else _one_of(as_heading, MEANINGS)


def _one_of(word: str, choices: Collection[str]) -> str:
    if word not in choices:
        raise InvalidInputError(f"{word[:50]!r} is none of: {', '.join(choices)}")
    return word


def _tag(language: str, others: Collection[str] = ()) -> str:
    return language if not language or language in others else required_tag(language)
