"""Which model the rankers read in each role."""

import math
from collections.abc import Mapping

from ingest.vectors.settings import DEFAULT_MODELS, ModelSettings


def assign_roles(models: Mapping[str, ModelSettings]) -> dict[str, str]:
    """A role that no model states goes to the one that is most like the default model in that role."""
    stated = {role: name for name, model in models.items() for role in model.role}
    return {
        role: stated.get(role) or min(models, key=lambda name: _unlikeness(models[name], default))
        for default in DEFAULT_MODELS.values()
        for role in default.role
    }


def _unlikeness(model: ModelSettings, default: ModelSettings) -> float:
    if model.kind == "imported" or default.kind == "imported":
        return 2 if default.kind == "word2vec" else 4
    return 3 * (model.kind != default.kind) + abs(math.log(model.window / default.window))
