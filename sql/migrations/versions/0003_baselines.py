"""Pinned baselines for nightly runs, and nights without scores."""

import json
import re
from typing import Any

from alembic import op

revision = "0003"
down_revision = "0002"

SCHEMA = """
-- A night without scores has build 0. Only the runs from before this migration have items; baselines hold them now.
ALTER TABLE evaluations ADD status text, ADD cause text NOT NULL DEFAULT '', ALTER items DROP NOT NULL;
UPDATE evaluations SET status = CASE WHEN passed THEN 'pass' ELSE 'regression' END;
ALTER TABLE evaluations DROP passed, ALTER status SET NOT NULL,
    ADD CHECK (status IN ('pass', 'regression', 'accepted', 'unreachable', 'error'));

-- One ranking's outcome on each item of one dataset.
CREATE TABLE baselines (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    space text NOT NULL,
    sheet json NOT NULL
);
CREATE INDEX ON baselines (space);

CREATE TABLE latency_baselines (
    space text PRIMARY KEY,
    latency_ms double precision NOT NULL
);
INSERT INTO latency_baselines
SELECT DISTINCT ON (space) space, latency_ms FROM evaluations WHERE status = 'pass' ORDER BY space, id DESC;
"""


def upgrade() -> None:
    """Each dataset's baseline is the last good run that scored it."""
    connection = op.get_bind()
    connection.exec_driver_sql(SCHEMA)
    pinned: set[tuple[str, str]] = set()
    runs = connection.exec_driver_sql(
        "SELECT id, space, build, results FROM evaluations WHERE status = 'pass' ORDER BY id DESC"
    )
    for id_, space, build, results in runs.all():
        wanted = {(space, row["dataset"]) for row in results if row["main"] and row["covered"]} - pinned
        if not wanted:
            continue
        outcomes = connection.exec_driver_sql("SELECT items FROM evaluations WHERE id = %s", (id_,)).scalar_one()
        for row, outcome in zip(results, outcomes, strict=True):
            if row["main"] and row["covered"] and (space, row["dataset"]) in wanted:
                first = next(other for other in results if other["dataset"] == row["dataset"])
                for ranking in [row["ranking"], "default model"] if row is first else [row["ranking"]]:
                    sheet = json.dumps(_sheet(build, ranking, row, outcome))
                    connection.exec_driver_sql("INSERT INTO baselines (space, sheet) VALUES (%s, %s)", (space, sheet))
        pinned |= wanted


def _sheet(build: int, ranking: str, row: dict[str, Any], outcome: dict[str, Any]) -> dict[str, Any]:
    """These runs did not keep their questions. Their items were named with their place in the gold file."""
    items: dict[str, list[float]] = {}
    for name, values in outcome["items"].items():
        items.setdefault(name if row["measure"] == "map" else re.sub(r" \(\d+\)$", "", name), values)
    return {
        "build": build,
        "ranking": ranking,
        "model": row["ranking"],
        "statistic": outcome["statistic"],
        "items": items,
        "questions": {},
        **{key: row[key] for key in ("dataset", "measure", "covered", "total", "learnt")},
    }
