"""Download the gold files that their makers share openly."""

import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any

from termspace.errors import InvalidInputError, UnavailableError

HOST = "https://raw.githubusercontent.com"

SOURCES: dict[str, Any] = tomllib.loads((files(__package__) / "sources.toml").read_text(encoding="utf-8"))


def fetch(name: str, folder: Path, host: str = HOST) -> list[Path]:
    """A file that is already there and whole is not fetched again."""
    import pooch

    if name not in SOURCES:
        raise InvalidInputError(f"no open dataset is named '{name}'; use one of: {', '.join(SOURCES)}")
    pooch.get_logger().disabled = True
    source, paths = SOURCES[name], []
    for path, checksum in source["files"].items():
        url = f"{host.rstrip('/')}/{source['repository']}/{source['commit']}/{path}"
        target = folder / Path(path).name
        if target.exists() and pooch.file_hash(target) != checksum:
            raise InvalidInputError(f"{target} exists and is not the published file; move it away first")
        try:
            paths.append(Path(pooch.retrieve(url, checksum, target.name, folder)))
        except OSError as error:
            raise UnavailableError(f"cannot fetch {url}: {error}") from None
        except ValueError:
            raise InvalidInputError(f"{url} does not match its checksum, so it was not kept") from None
    return paths
