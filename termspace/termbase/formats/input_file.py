"""A file while it is read: what is known of it, the limits on what it makes, and what the readers note."""

from collections.abc import Sequence
from pathlib import Path

from termspace.base.deadline import check_deadline
from termspace.base.decoding import encoding_of
from termspace.base.files import FileError, opened, read_text
from termspace.language.codes import code_of
from termspace.termbase.formats.contents import FileReading, Omission
from termspace.termbase.formats.corrections import Corrections
from termspace.termbase.model import printable

MAX_ENTRIES = 500_000
MAX_ITEMS = 3_000_000
"""Elements of XML, statements of RDF, or cells and the terms in them."""

_EXAMPLES = 10
_BLOCK = 2**20


class InputFile:
    def __init__(self, path: Path, spoken: Sequence[str], corrections: Corrections) -> None:
        """`spoken` are the termbase's languages, with the space's first."""
        self.path = path
        self.spoken = spoken
        self.corrections = corrections
        self.languages: Sequence[str] = corrections.languages
        """Of the terms and their translations, where the editor or the file's first line gives them."""
        self.reading = FileReading()
        self.made_up_ids: set[str] = set()
        self.implied_ids: set[str] = set()
        self._entries = 0
        self._items = 0

    @property
    def language(self) -> str:
        """That of a term which names none."""
        return (self.languages or self.spoken)[0]

    def text(self, languages: Sequence[str] = ()) -> str:
        """`languages` are those that the file is known to have, beside the termbase's."""
        known = [*languages, *self.languages, *self.spoken, *(each.language for each in self.corrections.columns)]
        self.reading.encoding = encoding_of(self.path, set(map(code_of, known)), self.corrections.encoding)
        return read_text(self.path, self.reading.encoding)

    def count(self, *, entries: int = 0, items: int = 0) -> None:
        """Readers call this before they make anything."""
        check_deadline()
        self._entries += entries
        self._items += items
        if self._entries > MAX_ENTRIES:
            raise FileError(self.path, f"it has over {MAX_ENTRIES:,} entries; split it")
        if self._items > MAX_ITEMS:
            raise self.too_many_items()

    def count_bytes(self, *marks: bytes) -> list[int]:
        """How often each stands in the file, which tells its size far sooner than parsing would."""
        counts = [0] * len(marks)
        with opened(self.path) as file:
            while block := file.read(_BLOCK):
                check_deadline()
                block = block.replace(b"\0", b"")  # as in UTF-16
                counts = [count + block.count(mark) for count, mark in zip(counts, marks, strict=True)]
        return counts

    def leave_out(self, reason: str, example: str) -> None:
        omissions = self.reading.omissions
        omission = next((each for each in omissions if each.reason == reason), None)
        if omission is None:
            omissions.append(omission := Omission(reason))
        omission.count += 1
        if len(omission.examples) < _EXAMPLES:
            omission.examples.append(shortened(example, 120))

    def too_many_items(self) -> FileError:
        return FileError(self.path, f"it has over {MAX_ITEMS:,} elements, statements or cells; split it")


def shortened(text: str, most: int = 60) -> str:
    line = " ".join(printable(text[: most * 4]).split())
    return line if len(line) <= most else f"{line[: most - 1]}…"
