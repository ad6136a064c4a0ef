"""The keys of [corpus] that say how files are read."""

import codecs
from typing import Literal

from pydantic import field_validator

from termspace.settings import Settings

Format = Literal["text", "jsonl", "tokens", "csv", "pdf", "docx", "html", "tei", "tmx", "xces", "conllu", "vertical"]


class ReadOptions(Settings):
    format: Format | None = None
    encoding: str = "utf-8"
    text_field: str = "text"
    columns: tuple[str, ...] | None = None

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str) -> str:
        try:
            return codecs.lookup(name).name
        except LookupError:
            raise ValueError('use an encoding such as "utf-8", "utf-16" or "windows-1252"') from None

    @field_validator("columns")
    @classmethod
    def _names_the_word(cls, columns: tuple[str, ...]) -> tuple[str, ...]:
        if "word" not in columns:
            raise ValueError('name the columns in their order, as in ["word", "lemma", "tag"]')
        return columns

    @property
    def codec(self) -> str:
        return "utf-8-sig" if self.encoding == "utf-8" else self.encoding
