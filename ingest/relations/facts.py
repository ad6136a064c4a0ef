"""Present any build's models and evidence to the rankers."""

import json
import math
from collections.abc import Mapping, Sequence
from importlib.resources import files

import numpy as np

from ingest.config import ModelSettings
from ingest.languages import Language
from termspace.build import SYNTACTIC, TRAITS, Profile
from termspace.ranking.candidates import Facts
from termspace.ranking.state import ROLES, Affixes, RankerState
from termspace.similarity import Vectors
from termspace.terms import Term

WEIGHTS_FILE = "weights.json"

_IDEALS = {"narrow": ("bow", 2), "medium": ("bow", 4), "wide": ("bow", 9), "topical": ("word2vec", 9)}
_ANCHORS = 1500
_CLOSEST_ANCHORS = 3


def gather_facts(
    terms: Sequence[Term],
    settings: Mapping[str, ModelSettings],
    vectors: Mapping[str, Vectors],
    profiles: Sequence[Profile],
    language: Language,
) -> Facts:
    """With the rankers as they come out of the box."""
    models = {role: min(settings, key=lambda name: _distance(settings[name], *_IDEALS[role])) for role in _IDEALS}
    models["syntactic"] = SYNTACTIC if SYNTACTIC in vectors else models["narrow"]
    state = RankerState(
        models=models,
        affixes=Affixes(**language.model_dump(), head_first=language.head == "first"),
        pattern_kinds=[pattern.kind for pattern in language.patterns],
        hierarchy_patterns=[number for number, pattern in enumerate(language.patterns) if pattern.hierarchy],
        rankers=json.loads((files(__package__) / WEIGHTS_FILE).read_text(encoding="utf-8")),
    )
    used = {name: vectors[name] for name in models.values()}
    densities = {name: _densities(model, terms) for name, model in used.items()}
    traits = np.concatenate([profile.traits for profile in profiles], dtype=TRAITS)
    traits["density"] = np.column_stack([densities[models[role]] for role in ROLES])
    return Facts(state, terms, used, [p._replace(traits=traits[id_ : id_ + 1]) for id_, p in enumerate(profiles)])


def _distance(model: ModelSettings, kind: str, window: int) -> float:
    if model.kind == "imported":
        return 2 if kind == "word2vec" else 4
    return 3 * (model.kind != kind) + abs(math.log(model.window / window))


def _densities(model: Vectors, terms: Sequence[Term]) -> np.ndarray:
    """Each term's mean cosine with the closest of an even sample of words: cheaper than all pairs."""
    words = sum(not term.multi_word for term in terms) or len(terms)
    anchors = np.arange(0, words, max(1, words // _ANCHORS))
    closest = np.zeros((_CLOSEST_ANCHORS, len(terms)), np.float32)
    for some in np.array_split(anchors, 1 + len(anchors) * len(terms) // 2**24):
        cosines = np.vstack([closest, model.similar_to(some)])
        closest = np.partition(cosines, -_CLOSEST_ANCHORS, axis=0)[-_CLOSEST_ANCHORS:]
    return np.asarray(closest.mean(axis=0))
