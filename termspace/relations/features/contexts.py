"""How close two terms are in each model."""

from functools import partial

import numpy as np

from termspace.relations.candidates import Candidates
from termspace.relations.features.feature import Feature, Values

_TYPICAL_RANK = 10


def _ratio(role: str, usual: Values, c: Candidates) -> Values:
    return np.clip(c.cosines[role] / np.maximum(usual, 0.01), 0, 3)


def _cosine(role: str, c: Candidates) -> Values:
    """Relative to the query's tenth neighbour, so that one weight suits models of any scale."""
    typical = c.ordered[role][:, -_TYPICAL_RANK:][:, 0]
    return _ratio(role, typical[c.owners], c)


def _rank(role: str, c: Candidates) -> Values:
    return -np.log(c.ranks[role], dtype=np.float32)


def _closeness_to_its_own(role: str, c: Candidates) -> Values:
    """A term that is close to everything proves little by being close to the query."""
    return _ratio(role, c.facts.traits["density"][c.ids, list(c.facts.state.models).index(role)], c)


def _agreement(c: Candidates) -> Values:
    """Its worst rank in the models of the corpus: chance seldom makes it close in all of them."""
    worst = np.maximum.reduce([c.ranks[role] for role in ("narrow", "medium", "wide", "syntactic")])
    return -np.log(worst, dtype=np.float32)


_MODELS = {
    "narrow": "has the same words beside it",
    "medium": "has the same words near it",
    "wide": "has the same words around it",
    "topical": "belongs to the same topics",
    "syntactic": "plays the same part in sentences",
    "encoder": "means much the same in general language",
}

FEATURES = {
    **{f"{role} cosine": Feature(reason, partial(_cosine, role)) for role, reason in _MODELS.items()},
    **{f"{role} rank": Feature(reason, partial(_rank, role)) for role, reason in _MODELS.items()},
    **{f"{role} density": Feature(reason, partial(_closeness_to_its_own, role)) for role, reason in _MODELS.items()},
    "agreement": Feature("is close to it in every model", _agreement),
    "encoder rank of another root": Feature(_MODELS["encoder"], lambda c: (c.prefix < 4) / np.sqrt(c.ranks["encoder"])),
}
