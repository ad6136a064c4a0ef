"""Read a TOML file into checked settings, with errors that name the key and the cure."""

import difflib
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import ErrorDetails

from termspace.errors import InvalidInputError


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = info.context["folder"] if info.context else Path.cwd()
    return folder / path.expanduser()


RelativePath = Annotated[Path, AfterValidator(_beside_the_file)]
"""A path that is relative to the file that names it."""
Paths = Annotated[list[RelativePath], BeforeValidator(lambda paths: [paths] if isinstance(paths, str) else paths)]


class Settings(BaseModel):
    """A table of a configuration file. Unknown keys are errors."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, table: Any) -> Any:
        for key in table if isinstance(table, Mapping) else ():
            if key not in cls.model_fields:
                close = difflib.get_close_matches(key.lower(), cls.model_fields, n=1)
                cure = f"did you mean '{close[0]}'?" if close else f"use {', '.join(cls.model_fields)}"
                raise ValueError(f"unknown key '{key}'; {cure}")
        return table


S = TypeVar("S", bound=Settings)


def load(schema: type[S], path: Path) -> S:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        raise InvalidInputError(f"{path}: no such file") from None
    except UnicodeDecodeError:
        raise InvalidInputError(f"{path}: not UTF-8, which TOML requires; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise InvalidInputError(f"{path}: not valid TOML: {error}") from None
    return check(schema, table, path)


def check(schema: type[S], table: Mapping[str, Any], path: Path, name: str = "") -> S:
    """Check a table that came from the file at `path`."""
    try:
        return schema.model_validate(table, context={"folder": path.absolute().parent})
    except ValidationError as error:
        raise InvalidInputError(f"{path}: {'; '.join(_describe(name, e) for e in error.errors())}") from None


def _describe(table: str, error: ErrorDetails) -> str:
    key = ".".join(map(str, (table, *error["loc"]))).strip(".")
    if error["type"] == "missing":
        return f"the key '{key}' is missing; add it"
    message = error["msg"].removeprefix("Value error, ")
    if not isinstance(error["input"], Mapping):
        message += f" (got {error['input']!r})"
    return f"{key}: {message}" if key else message


Count = Annotated[int, Field(ge=1, strict=True)]
