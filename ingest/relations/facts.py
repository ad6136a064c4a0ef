"""Present any build's models and evidence to the rankers."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from ingest.compute.cache import Cache
from ingest.relations.blocks import in_blocks
from ingest.relations.evidence.profiles import TRAITS
from ingest.vectors.indexed import indexed
from termspace.base.arrays import Scores
from termspace.language.rules import Language
from termspace.language.term import Term
from termspace.relations.facts import Facts
from termspace.relations.profiles import Profile
from termspace.relations.rankers import Affixes, RankerState
from termspace.relations.weights import shipped_weights
from termspace.vectors.similarity import Vectors

_ANCHORS = 1500
_CLOSEST_ANCHORS = 3


def gather_facts(
    terms: Sequence[Term],
    roles: Mapping[str, str],
    vectors: Mapping[str, Vectors],
    profiles: Sequence[Profile],
    language: Language,
    threads: int,
    cache: Cache,
) -> Facts:
    """With the rankers as they come out of the box."""
    shipped = shipped_weights()
    state = RankerState(
        models=roles,
        traits={"density": len(roles), **TRAITS},
        affixes=Affixes(**language.model_dump(), head_first=language.head == "first"),
        pattern_kinds=[pattern.kind for pattern in language.patterns],
        hierarchy_patterns=[number for number, pattern in enumerate(language.patterns) if pattern.hierarchy],
        rankers=shipped.for_roles(roles).rankers,
        judges=shipped.for_roles(roles).judges,
        seen=shipped.seen,
    )
    used = {name: indexed(vectors[name]) for name in roles.values()}
    words = sum(not term.multi_word for term in terms) or len(terms)
    densities = {
        name: cache.slot(__name__, "densities", model.digest, words).get(partial(_densities, model, words, threads))
        for name, model in used.items()
    }
    by_term = np.column_stack([densities[name] for name in roles.values()])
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
