"""The weights that the fit on the gold is drawn towards: WordNet's, and set ones where it teaches nothing."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from ingest.relations.lessons import Lesson, lessons_for
from termspace.base.arrays import Scores
from termspace.relations.facts import Facts
from termspace.relations.features import IF_RARE, Columns
from termspace.relations.kinds import Relation
from training.relations.wordnet import wordnet_pairs

_QUERIES = 300
_HELD = 1e4

# For the relations that WordNet does not teach.
_STARTS: Mapping[Relation, dict[str, float]] = {
    Relation.SYNONYM: {
        "narrow cosine": 3,
        "syntactic cosine": 3,
        "narrow cosine, if rare": -2,
        "syntactic cosine, if rare": -2,
        "general cosine": 1,
        "general cosine, if rare": 2,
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
_SET: Mapping[str, Sequence[float]] = {
    # synonym, antonym, hierarchy, derivative, frame
    "variant": (8, -3, -3, -1, 2),
    "initials": (4, -2, -2, 0, 1),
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
    "general swap": (3, 0.5, 0, 0, 1.5),
    "encoder swap": (3, 0, 0, 0, 1),
    "everyday head": (0, 0, -2, 0, 0),
    "fragment": (-3, -3, -4, -2, -2),
    "general twin": (-1, 0, 0, 0, 0),
    "swap by prefix": (-8, 6, -2, 0, 1),
    "swap contrasted": (-1, 2, 0, 0, 0.3),
    "swap paired": (-0.5, 0, 0, 0, 0),
}


def cautions(columns: Columns, caution: float, if_rare: float) -> Scores:
    """By column; a second column gets the share `if_rare`. The set weights stay as they are."""
    first = [_HELD if name.removesuffix(IF_RARE) in _SET else caution for name in columns.names]
    return np.where([name.endswith(IF_RARE) for name in columns.names], if_rare, 1) * np.array(first, np.float32)


def set_weights(columns: Columns, relation: Relation) -> Scores:
    place = list(Relation).index(relation)
    return columns.vector({name: weights[place] for name, weights in _SET.items()} | _STARTS.get(relation, {}))


def wordnet_lessons(facts: Facts, barred: Collection[int]) -> dict[Relation, list[Lesson]]:
    """Nothing is learnt from the `barred` terms."""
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
    return lessons_for(facts, chosen, {}, list(barred))
