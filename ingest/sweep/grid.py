"""The keys of [sweep], and the models that they stand for."""

from itertools import product
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ingest.config import Config
from ingest.vectors.settings import BowSettings, Word2VecSettings
from termspace.base.settings import Paths, RelativePath, Settings, check
from termspace.errors import InvalidInputError

Swept = BowSettings | Word2VecSettings
Values = Annotated[
    list[Any], BeforeValidator(lambda values: values if isinstance(values, list) else [values]), Field(min_length=1)
]

_IDLE_SETTINGS = {"none": {"dimensions", "exponent"}, "nmf": {"exponent"}, "svd": set()}


class SweepSettings(Settings):
    gold: Paths = Field(min_length=1)
    triples: RelativePath | None = None
    exact: bool = False
    bow: dict[str, Values] = Field(default_factory=dict)
    word2vec: dict[str, Values] = Field(default_factory=dict)


def read_sweep(config: Config, path: Path) -> tuple[SweepSettings, list[Swept]]:
    sweep = check(SweepSettings, config.sweep, path, "sweep")
    grid: list[Swept] = []
    if sweep.bow:
        models = (check(BowSettings, table, path, "sweep.bow") for table in _combinations(sweep.bow))
        grid += dict.fromkeys(map(_without_idle_settings, models))
    if sweep.word2vec:
        grid += dict.fromkeys(
            check(Word2VecSettings, table, path, "sweep.word2vec") for table in _combinations(sweep.word2vec)
        )
    if not grid:
        raise InvalidInputError(
            f"{path}: no grid; add [sweep.bow] or [sweep.word2vec], with keys such as window = [1, 2]"
        )
    return sweep, grid


def settings_of(model: Swept) -> dict[str, Any]:
    """Those that have an effect on it."""
    idle = _IDLE_SETTINGS[model.reduce] if model.kind == "bow" else set()
    if model.kind == "word2vec" and not model.whiten:
        idle = {"whiten"}
    return model.model_dump(exclude=idle | {"index"}, exclude_none=True)


def _without_idle_settings(model: BowSettings) -> BowSettings:
    """So that an unreduced model is not scored once for each number of dimensions."""
    return BowSettings(**settings_of(model))


def _combinations(table: dict[str, list[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(table, values, strict=True)) for values in product(*table.values())]
