"""Every build's rankers get judges, and every term the traits that term extraction now gives."""

import json
import math
import struct
from typing import Any

from alembic import op
from sqlalchemy import text

revision = "0010"
down_revision = "0009"

# No stored build knows better, so each of its terms counts as a whole one of the field.
NEW_TRAITS = {"termhood": 1, "wholeness": 1}
ADD_TRAITS = text("UPDATE profiles SET traits = traits || :values")

# Builds of 0.1 did not name their traits. They called a candidate likely from a share of a tenth, as this judge does.
FIRST_TRAITS = {"density": 5, "grammar": 24}
JUDGE_BY_SHARE = {"weights": {}, "share": 1, "bias": math.log(10), "least": 0}

# Their stored lists say nothing of what is likely. Without those, the service ranks each query as it comes.
DROP_UNJUDGED_LISTS = text("""
DELETE FROM lists WHERE starts_with(ranking, 'related:') AND part IN (SELECT part FROM build_parts WHERE build = :id)
""")


def upgrade() -> None:
    bind = op.get_bind()
    for id_, state in bind.execute(text("SELECT id, rankers FROM builds")).all():
        if "judges" not in state:
            bind.execute(DROP_UNJUDGED_LISTS, {"id": id_})
        converted = {"id": id_, "state": json.dumps(_converted(state))}
        bind.execute(text("UPDATE builds SET rankers = CAST(:state AS json) WHERE id = :id"), converted)
    bind.execute(ADD_TRAITS, {"values": struct.pack("<2f", 1, 1)})


def _converted(state: dict[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in state.items() if key not in ("features", "sources", "reach")}
    return kept | {
        "traits": state.get("traits", FIRST_TRAITS) | NEW_TRAITS,
        "judges": state.get("judges") or dict.fromkeys(state["rankers"], JUDGE_BY_SHARE),
    }
