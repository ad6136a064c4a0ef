"""Which model is read in each role, by the rankers and by a blend."""

import math
from collections.abc import Collection, Mapping

from ingest.vectors.settings import DEFAULT_MODELS, BowSettings, ModelSettings, Word2VecSettings
from termspace.relations.lists import ENCODER, SYNTACTIC

_USUAL = {
    role: model
    for model in DEFAULT_MODELS.values()
    if isinstance(model, BowSettings | Word2VecSettings)
    for role in model.role
}


def assign_roles(models: Mapping[str, ModelSettings], internal: Collection[str]) -> dict[str, str]:
    """A role that no model states goes to the one that is most like the default model in that role.

    Only the roles `general` and `encoder` may stay empty.
    """
    stated = {role: name for name, model in models.items() for role in model.role}

    def most_like(usual: BowSettings | Word2VecSettings) -> str:
        return min(models, key=lambda name: _unlikeness(models[name], usual), default=SYNTACTIC)

    roles: dict[str, str] = {role: stated.get(role) or most_like(usual) for role, usual in _USUAL.items()}
    roles["syntactic"] = SYNTACTIC if SYNTACTIC in internal else roles["narrow"]
    if general := stated.get("general") or next((n for n, model in models.items() if model.kind == "general"), None):
        roles["general"] = general
    if ENCODER in internal:
        roles.setdefault("general", ENCODER)
        roles["encoder"] = ENCODER
    return roles


def _unlikeness(model: ModelSettings, usual: BowSettings | Word2VecSettings) -> float:
    if isinstance(model, BowSettings | Word2VecSettings):
        return 3 * (model.kind != usual.kind) + abs(math.log(model.window / usual.window))
    if model.kind == "imported":
        return 2 if usual.kind == "word2vec" else 4
    return math.inf
