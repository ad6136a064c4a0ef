"""What reading a file gives: its concepts, what it could speak of, and an account of how it was read."""

from dataclasses import dataclass, field

from termspace.language.codes import code_of
from termspace.termbase.formats.corrections import Corrections, SheetUse
from termspace.termbase.formats.names import FURTHER_TERM, TERM, meaning
from termspace.termbase.model import Concept

ANY = "*"
"""In a FileScope, every language, or every field that we do not model."""


@dataclass(frozen=True, kw_only=True)
class ColumnReading:
    key: str
    """What names it in a correction: its heading or, where that is empty or repeated, its letter."""
    letter: str
    heading: str
    meaning: str
    language: str
    sample: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class SheetReading:
    name: str
    use: SheetUse
    language: str = ""
    """Where the whole sheet is in one."""
    header_line: int = 0
    rows: int = 0
    columns: tuple[ColumnReading, ...] = ()
    has_pairs: bool = False
    """Each row is two terms and their relation."""


@dataclass
class Omission:
    """Things that were not used, all for one reason."""

    reason: str
    count: int = 0
    examples: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        more = self.count - len(self.examples)
        return f"{self.reason}: {'; '.join(self.examples)}" + (f"; and {more:,} more" if more else "")


@dataclass
class FileReading:
    """It is filled in as the file is read, so it also tells how far a failure got."""

    format: str = ""
    encoding: str = ""
    """Empty where the format names its own."""
    languages: list[str] = field(default_factory=list)
    sheets: list[SheetReading] = field(default_factory=list)
    omissions: list[Omission] = field(default_factory=list)
    problem: str = ""
    """Why the file cannot be imported as it is read now."""


@dataclass(frozen=True)
class FileScope:
    """What a file could have said. Its silence on anything else deletes nothing."""

    languages: frozenset[str]
    """Without regions."""
    parts: frozenset[tuple[str, str]] | None = None
    """A table's: what it has a column for, in which language. Other formats can speak of every part."""

    def covers(self, part: str, language: str = "") -> bool:
        """`part` is one of the names in names.py, a LinkKind, or the name of a field that we do not model."""
        code = code_of(language) if language else ""
        is_in_file = not code or code in self.languages
        if self.parts is None:
            return is_in_file
        kinds = [part] if part in (TERM, FURTHER_TERM) or meaning(part) else [part, ANY]
        return any((kind, code) in self.parts or (is_in_file and (kind, ANY) in self.parts) for kind in kinds)


@dataclass(frozen=True, kw_only=True)
class FileContents:
    concepts: list[Concept]
    own_ids: frozenset[str]
    """The ids that the file gave. The others were made up, and identify nothing beyond this reading."""
    implied: frozenset[str]
    """Concepts that are only a text, in a list, a pair or a link. Each means the concept that has that term."""
    scope: FileScope
    corrections: Corrections
    reading: FileReading
