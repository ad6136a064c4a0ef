"""The weights that the fit on the gold is drawn towards: WordNet's, and set ones where it teaches nothing."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from ingest.relations.fitting import fit
from ingest.relations.lessons import Pairs, lessons_for
from termspace.base.arrays import Scores
from termspace.relations.facts import Facts
from termspace.relations.kinds import Relation
from training.relations.wordnet import wordnet_pairs

_QUERIES = 600
_CAUTION = 40
_HELD = 1e4

# For the relations that WordNet does not teach.
_STARTS: Mapping[Relation, Mapping[str, float]] = {
    Relation.SYNONYM: {
        "narrow cosine": 3,
        "syntactic cosine": 3,
        "same part of speech": 1,
        "same grammar": 1,
        "negation": -5,
        "opposite prefix": -5,
        "same stem": -2,
    },
    Relation.FRAME: {
        "topical cosine": 3,
        "narrow cosine": 3,
        "four letters": 1,
        "prefix of the shorter": 1,
        "prefix in another grammar": 1,
        "same stem": 1,
        "near its kin": 1,
        "kin near its kin": 1,
    },
}

# The gold and WordNet teach nothing about multi-word terms, and little about variants and parts.
_SET = {
    # synonym, antonym, hierarchy, derivative, frame
    "variant": (8, -3, -3, -1, 2),
    "initials": (2, -2, -2, 0, 1),
    "head": (0, 0, 5, 0, 0),
    "its head": (0, 0, 1, 0, 0),
    "within": (-16, -4, 0, -3, -6),
    "modifier": (-4, -2, -4, -2, -4),
    "other length": (-0.5, -2, -0.5, -3, -1),
    "two phrases": (0, -0.5, -0.5, 0, 0),
    "same words": (4, -3, -2, 1, 2),
    "same roots": (2, -2, -2, 6, 2),
    "negated": (-12, 9, -4, -3, 1),
    "part pattern": (-1, -1, 1.5, 0, 0),
    "swap of one stem": (2, -2, -1, 2, 1),
    "sibling": (-1.5, 1, -1.5, 0, 0),
    "another head": (-0.5, 0, -1, 0, 0),
    "swap in contexts": (2.5, 0.5, 0, 0, 1.5),
    "encoder swap": (4, 0, 0, 0, 1.5),
    "swap by prefix": (-8, 6, -2, 0, 1),
    "swap contrasted": (-1, 2, 0, 0, 0.3),
    "swap paired": (-0.5, 0, 0, 0, 0),
}


def cautions(features: Sequence[str], caution: float) -> Scores:
    """By feature. The set weights stay as they are."""
    return np.array([_HELD if name in _SET else caution for name in features], np.float32)


def priors(facts: Facts, barred: Collection[int]) -> dict[Relation, Scores]:
    """Nothing is learnt from the `barred` terms."""
    features = facts.state.features
    lessons = lessons_for(facts, _wordnet_pairs(facts, barred), {}, list(barred))
    found = {}
    for column, relation in enumerate(Relation):
        start = {name: weights[column] for name, weights in _SET.items() if name in features}
        prior = facts.state.weight_vector({**start, **_STARTS.get(relation, {})})
        found[relation] = fit(lessons.get(relation, ()), prior, cautions(features, _CAUTION))
    return found


def _wordnet_pairs(facts: Facts, barred: Collection[int]) -> Mapping[Relation, Pairs]:
    ids = {
        term.key: id_
        for id_, term in enumerate(facts.terms[: facts.words])
        if id_ not in barred and not facts.capitalised[id_]
    }
    words = {(key, tag) for key, id_ in ids.items() for tag in facts.terms[id_].pos}
    chosen = {}
    for relation, named in wordnet_pairs(words).items():
        pairs = {(ids[one], ids[other]) for one, other in named}
        queries = set(np.random.default_rng(0).permutation(sorted({term for term, _ in pairs}))[:_QUERIES].tolist())
        chosen[relation] = [pair for pair in pairs if pair[0] in queries]
    return chosen
