"""The keys of nightly.toml."""

import tomllib
from contextlib import suppress
from pathlib import Path

from pydantic import Field

from termspace.base.settings import Paths, RelativePath, Settings

_REPORTS = Path("reports")


class Limits(Settings):
    """How much worse a run may be."""

    score: float = Field(default=0.01, ge=0)
    significance: float = Field(default=0.05, gt=0, le=1)
    coverage: float = Field(default=0.01, ge=0)
    latency_factor: float = Field(default=2.0, ge=1)
    latency_floor_ms: float = Field(default=5.0, ge=0)


class NightlyConfig(Settings):
    gold: Paths = Field(min_length=1)
    space: str | None = None
    address: str | None = None
    triples: RelativePath | None = None
    exact: bool = False
    out: RelativePath = Field(_REPORTS, validate_default=True)
    limits: Limits = Limits()


def likely_reports(config_file: Path) -> Path:
    """Where a configuration that no longer loads has been sending its reports."""
    folder = _REPORTS
    with suppress(OSError):
        for line in config_file.read_text(encoding="utf-8-sig", errors="replace").splitlines():
            with suppress(tomllib.TOMLDecodeError, KeyError, TypeError):
                folder = Path(tomllib.loads(line)["out"])
    return config_file.absolute().parent / folder.expanduser()
