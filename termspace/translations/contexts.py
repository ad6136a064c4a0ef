"""Which terms of the other corpus keep the same company as an expression, translated."""

import numpy as np

from termspace.base.arrays import Scores
from termspace.translations.bridge import Bridge
from termspace.translations.sides import Expression
from termspace.vectors.on_request import Phrase
from termspace.vectors.similarity import best, combine

_ROLES = ("narrow", "medium", "wide")
_NEAREST_ANCHORS = 40


def used_alike(bridge: Bridge, query: Expression) -> Scores:
    """For each term of the target, in standard deviations: how near it lies to the query's neighbours' translations."""
    source, target = bridge.source, bridge.target
    total = np.zeros(len(target.terms), np.float32)
    if not query.frequency:
        return total
    phrase = Phrase(source.corpus, source.load, query.text, query.matches) if query.term is None else None
    roles = [role for role in _ROLES if role in source.roles and role in target.roles]
    for role in roles:
        model = source.roles[role]
        [cosines] = phrase.cosines(model) if phrase else source.load(model).vectors.similar_to([query.term or 0])
        nearest = best(cosines[bridge.anchors.source], _NEAREST_ANCHORS)
        if len(nearest):
            vectors, translated = target.load(target.roles[role]).vectors, bridge.anchors.target[nearest]
            centre = combine(vectors.rows[translated], cosines[bridge.anchors.source[nearest]].tolist())
            total += _standardised(np.maximum(vectors.cosines(centre)[0], 0)) / len(roles)
    return total


def _standardised(scores: Scores) -> Scores:
    return np.asarray((scores - scores.mean()) / (scores.std() or 1), np.float32)
