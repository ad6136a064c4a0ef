"""Present any build's models and evidence to the rankers."""

from collections.abc import Mapping, Sequence
from functools import partial
from importlib.resources import files

import numpy as np
from pydantic import BaseModel

from ingest.compute.cache import Cache
from ingest.relations.blocks import in_blocks
from ingest.relations.evidence.grammar import GRAMMAR_WIDTH
from ingest.relations.roles import assign_roles
from ingest.vectors.indexed import indexed
from ingest.vectors.settings import ModelSettings
from termspace.base.arrays import Scores
from termspace.language.rules import Language
from termspace.language.term import Term
from termspace.relations.candidates import SOURCES
from termspace.relations.facts import Facts
from termspace.relations.kinds import Relation
from termspace.relations.lists import ENCODER, SYNTACTIC
from termspace.relations.profiles import Profile
from termspace.relations.state import Affixes, Judge, Ranker, RankerState, Reach
from termspace.vectors.similarity import Vectors

WEIGHTS_FILE = "weights.json"

_REACH = Reach(words=80, phrases=25, matches=120, unrelated=False)
_ANCHORS = 1500
_CLOSEST_ANCHORS = 3


class Shipped(BaseModel):
    """The weights for one kind of build."""

    rankers: Mapping[Relation, Ranker]
    judges: Mapping[Relation, Judge]


class Weights(BaseModel):
    without_encoder: Shipped
    with_encoder: Shipped
    seen: Sequence[str]


def gather_facts(
    terms: Sequence[Term],
    settings: Mapping[str, ModelSettings],
    vectors: Mapping[str, Vectors],
    profiles: Sequence[Profile],
    language: Language,
    threads: int,
    cache: Cache,
) -> Facts:
    """With the rankers as they come out of the box."""
    models = assign_roles(settings)
    models["syntactic"] = SYNTACTIC if SYNTACTIC in vectors else models["narrow"]
    if ENCODER in vectors:
        models["encoder"] = ENCODER
    weights = Weights.model_validate_json((files(__package__) / WEIGHTS_FILE).read_bytes())
    shipped = weights.with_encoder if ENCODER in vectors else weights.without_encoder
    state = RankerState(
        models=models,
        traits={"density": len(models), "grammar": GRAMMAR_WIDTH},
        sources=list(SOURCES),
        reach=_REACH,
        features=list(shipped.rankers[Relation.SYNONYM].weights),
        affixes=Affixes(**language.model_dump(), head_first=language.head == "first"),
        pattern_kinds=[pattern.kind for pattern in language.patterns],
        hierarchy_patterns=[number for number, pattern in enumerate(language.patterns) if pattern.hierarchy],
        rankers=shipped.rankers,
        judges=shipped.judges,
        seen=weights.seen,
    )
    used = {name: indexed(vectors[name]) for name in models.values()}
    words = sum(not term.multi_word for term in terms) or len(terms)
    densities = {
        name: cache.slot(__name__, "densities", model.digest, words).get(partial(_densities, model, words, threads))
        for name, model in used.items()
    }
    by_term = np.column_stack([densities[name] for name in models.values()])
    whole = [
        p._replace(traits=np.concatenate([density, p.traits])) for density, p in zip(by_term, profiles, strict=True)
    ]
    return Facts(state, terms, used, whole)


def _densities(model: Vectors, words: int, threads: int) -> Scores:
    """Each term's mean cosine with the closest of an even sample of words: cheaper than all pairs."""
    anchors = range(0, words, max(1, words // _ANCHORS))
    found = in_blocks(lambda _, cosines: _closest(cosines[""]), {"": model}, anchors, threads)
    return np.asarray(_closest(np.vstack(list(found))).mean(axis=0))


def _closest(cosines: Scores) -> Scores:
    """The few highest of each column, and no less than zero."""
    closest = np.zeros((_CLOSEST_ANCHORS, cosines.shape[1]), np.float32)
    for row in cosines:
        for kept in closest:
            kept[:], row = np.maximum(kept, row), np.minimum(kept, row)
    return closest
