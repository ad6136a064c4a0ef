"""Where Termspace keeps its embedded database and its caches."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("TERMSPACE_HOME") or user_data_path("termspace")).expanduser().absolute()
