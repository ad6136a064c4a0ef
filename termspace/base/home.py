"""Where Termspace keeps its embedded database and its caches."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("TERMSPACE_HOME") or user_data_path("termspace")).expanduser().absolute()


def caches() -> Path:
    """The folder of each space's build cache. They hold the documents' text, so other users may not look in."""
    folder = home() / "cache"
    folder.mkdir(parents=True, exist_ok=True)
    if folder.stat().st_uid == os.geteuid():
        folder.chmod(0o700)
    return folder
