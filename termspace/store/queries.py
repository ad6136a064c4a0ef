"""The named queries of sql/queries.sql."""

import re
from importlib.resources import files

from psycopg.sql import SQL

_PARTS = re.split(r"(?m)^-- name: (\w+)$", (files("termspace.sql") / "queries.sql").read_text(encoding="utf-8"))

QUERIES: dict[str, SQL] = {name: SQL(text.strip()) for name, text in zip(_PARTS[1::2], _PARTS[2::2], strict=True)}
