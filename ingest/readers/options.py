"""What a reader is told beside the file itself."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import field_validator

from termspace.base.decoding import encoding_of
from termspace.base.files import read_lines, read_text
from termspace.base.settings import Settings

Tagset = Literal["ud", "penn", "claws", "stts", "french", "freeling", "multext"]


class ParseOptions(Settings):
    encoding: str = "utf-8"
    text_field: str = "text"
    columns: tuple[str, ...] | None = None
    tagset: Tagset | None = None

    def encoding_of(self, path: Path, language: str) -> str:
        return encoding_of(path, [language], self.stated_encoding)

    def lines(self, path: Path, language: str) -> Iterator[tuple[int, str]]:
        return read_lines(path, self.encoding_of(path, language))

    def text(self, path: Path, language: str) -> str:
        """Whole, with every kind of line end as a newline."""
        return io.StringIO(read_text(path, self.encoding_of(path, language)), newline=None).read()

    @property
    def stated_encoding(self) -> str:
        """Empty under the default, which leaves a file that is not UTF-8 to be recognised."""
        return "" if self.encoding == "utf-8" else self.encoding

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str) -> str:
        try:
            "".encode(name)  # refuses codecs that are not for text, such as hex
        except LookupError:
            raise ValueError('use an encoding such as "utf-8", "utf-16" or "windows-1252"') from None
        return codecs.lookup(name).name

    @field_validator("columns")
    @classmethod
    def _names_the_word(cls, columns: tuple[str, ...] | None) -> tuple[str, ...] | None:
        if columns is not None and "word" not in columns:
            raise ValueError('name the columns in their order, as in ["word", "lemma", "tag"]')
        return columns
