"""The named queries of sql/queries. A name stands once in all the files."""

import re
from importlib.resources import files

from psycopg.sql import SQL


def _read_queries() -> dict[str, SQL]:
    queries = {}
    for file in (files("termspace.sql") / "queries").iterdir():
        for named in re.split(r"(?m)^-- name: ", file.read_text(encoding="utf-8"))[1:]:
            name, _, text = named.partition("\n")
            if name in queries:
                raise ValueError(f"{file.name} repeats the query '{name}'")
            queries[name] = SQL(text.strip())
    return queries


QUERIES = _read_queries()
