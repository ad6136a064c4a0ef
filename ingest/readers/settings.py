"""The keys of [corpus]: which files there are, and how they are read."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator

from ingest.readers.formats import READERS
from ingest.readers.options import ParseOptions
from termspace.base.settings import RelativePath


class ReadOptions(ParseOptions):
    format: str | None = None

    @field_validator("format")
    @classmethod
    def _known_format(cls, name: str | None) -> str | None:
        if name is not None and name not in READERS:
            raise ValueError(f"use one of {', '.join(READERS)}")
        return name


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
    other_languages: Literal["leave out", "keep"] = "leave out"

    @property
    def shared_options(self) -> ReadOptions:
        return ReadOptions(**self.model_dump(include=set(ReadOptions.model_fields)))


class NamedFiles(CorpusSettings):
    """Uploads. Their names are any text, and their owner knows neither their paths nor the keys of [corpus]."""

    names: list[str]

    @classmethod
    def of(cls, files: Mapping[Path, str]) -> Self:
        return cls(paths=[CorpusPath(path=path) for path in files], names=list(files.values()))
