"""The rankers and judges that ship with Termspace. `training/relations` makes them."""

from collections.abc import Collection, Mapping, Sequence
from importlib.resources import files

from pydantic import BaseModel

from termspace.relations.kinds import Relation
from termspace.relations.rankers import Judge, Ranker

WEIGHTS_FILE = files(__package__) / "weights.json"

KNOWLEDGE: Mapping[str, Sequence[str]] = {"corpus": (), "general": ("general",), "encoder": ("general", "encoder")}
"""The kinds of build, each with the roles that it fills beside those of the corpus's models."""


class WeightSet(BaseModel):
    rankers: Mapping[Relation, Ranker]
    judges: Mapping[Relation, Judge]


class ShippedWeights(BaseModel):
    sets: Mapping[str, WeightSet]
    """By KNOWLEDGE."""
    seen: Sequence[str]

    def for_roles(self, roles: Collection[str]) -> WeightSet:
        possible = [name for name, needed in KNOWLEDGE.items() if all(role in roles for role in needed)]
        return self.sets[possible[-1]]


def shipped_weights() -> ShippedWeights:
    return ShippedWeights.model_validate_json(WEIGHTS_FILE.read_bytes())
