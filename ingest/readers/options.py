"""The keys of [corpus]: which files there are, and how they are read."""

import codecs
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator

from termspace.base.decoding import encoding_of
from termspace.base.files import read_lines
from termspace.base.settings import RelativePath, Settings

Format = Literal[
    "text",
    "jsonl",
    "tokens",
    "csv",
    "pdf",
    "docx",
    "odt",
    "rtf",
    "html",
    "tei",
    "tmx",
    "xces",
    "conllu",
    "vertical",
]
Tagset = Literal["ud", "penn", "claws", "stts", "french", "freeling", "multext"]


class ReadOptions(Settings):
    format: Format | None = None
    encoding: str = "utf-8"
    text_field: str = "text"
    columns: tuple[str, ...] | None = None
    tagset: Tagset | None = None

    def encoding_of(self, path: Path, language: str) -> str:
        return encoding_of(path, [language], self.stated_encoding)

    def lines(self, path: Path, language: str) -> Iterator[tuple[int, str]]:
        return read_lines(path, self.encoding_of(path, language))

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


class CorpusPath(ReadOptions):
    """A file, folder or glob, with the options in which it differs from the rest of the corpus."""

    path: RelativePath

    @property
    def own_options(self) -> dict[str, Any]:
        return self.model_dump(exclude={"path"}, exclude_unset=True)

    def __str__(self) -> str:
        return str(self.path)


def _as_tables(paths: Any) -> Any:
    entries = paths if isinstance(paths, list | tuple) else [paths]
    return [{"path": entry} if isinstance(entry, str | Path) else entry for entry in entries]


class CorpusSettings(ReadOptions):
    paths: Annotated[list[CorpusPath], BeforeValidator(_as_tables)] = Field(min_length=1)
    min_words: int = Field(default=1, ge=1, strict=True)
    strict: bool = False

    @property
    def shared_options(self) -> ReadOptions:
        return ReadOptions(**self.model_dump(include=set(ReadOptions.model_fields)))


class NamedFiles(CorpusSettings):
    """Uploads. Their names are any text, and their owner knows neither their paths nor the keys of [corpus]."""

    names: list[str]

    @classmethod
    def of(cls, files: Mapping[Path, str]) -> Self:
        return cls(paths=[CorpusPath(path=path) for path in files], names=list(files.values()))
