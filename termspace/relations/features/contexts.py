"""How close two terms are in each model."""

from functools import partial

import numpy as np

from termspace.relations.candidates import Candidates
from termspace.relations.features.feature import Feature, Values
from termspace.relations.features.letters import common_prefix

_TYPICAL_RANK = 10
_ONE_VECTOR = 0.97


def _ratio(role: str, usual: Values, c: Candidates) -> Values:
    return np.clip(c.cosines[role] / np.maximum(usual, 0.01), 0, 3)


def _cosine(role: str, c: Candidates) -> Values:
    """Relative to the query's tenth neighbour, so that one weight suits models of any scale."""
    return _ratio(role, c.cosine_at_rank(role, _TYPICAL_RANK)[c.owners], c)


def _rank(role: str, c: Candidates) -> Values:
    return -np.log(c.ranks[role], dtype=np.float32)


def _closeness_to_its_own(role: str, c: Candidates) -> Values:
    """A term that is close to everything proves little by being close to the query."""
    return _ratio(role, c.facts.density(role)[c.ids], c)


def _agreement(c: Candidates) -> Values:
    """Its worst rank in the models of the corpus: chance seldom makes it close in all of them."""
    worst = np.maximum.reduce([c.ranks[role] for role in ("narrow", "medium", "wide", "syntactic")])
    return -np.log(worst, dtype=np.float32)


def _agreement_with_general(c: Candidates) -> Values:
    in_corpus = np.minimum(c.ranks["narrow"], c.ranks["syntactic"])
    return -np.log(np.maximum(in_corpus, c.ranks["general"]), dtype=np.float32)


def _rank_of_another_root(role: str, c: Candidates) -> Values:
    """A pretrained model puts a word's own derivatives first, and they are seldom its synonyms."""
    return (common_prefix(c) < 4) / np.sqrt(c.ranks[role])


_GENERAL = "means much the same in general language"
_MODELS = {
    "narrow": "has the same words beside it",
    "medium": "has the same words near it",
    "wide": "has the same words around it",
    "topical": "belongs to the same topics",
    "syntactic": "plays the same part in sentences",
    "general": _GENERAL,
    "encoder": _GENERAL,
}
_MEASURES = {"cosine": _cosine, "rank": _rank, "density": _closeness_to_its_own}

FEATURES = {
    **{
        f"{role} {name}": Feature(reason, partial(measure, role), role)
        for role, reason in _MODELS.items()
        for name, measure in _MEASURES.items()
    },
    **{
        f"{role} rank of another root": Feature(_GENERAL, partial(_rank_of_another_root, role), role)
        for role in ("general", "encoder")
    },
    "agreement": Feature("is close to it in every model", _agreement),
    "agreement with general": Feature("is close to it in every model", _agreement_with_general, "general"),
    "general closeness": Feature(_GENERAL, lambda c: 3 * c.cosines["general"].clip(0), "general"),
    # A small table of vectors gives a rare word the vector of a commoner one, which may be no synonym.
    "general twin": Feature(_GENERAL, lambda c: c.cosines["general"] > _ONE_VECTOR, "general"),
    "encoder closeness": Feature(_GENERAL, lambda c: 3 * c.cosines["encoder"].clip(0), "encoder"),
}
