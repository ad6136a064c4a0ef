"""Rank the candidates for an expression, and say why."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from termspace.translations.evidence import Evidence
from termspace.translations.features import FEATURES, measure
from termspace.translations.sides import Expression

LIKELY = 0.1

_WEIGHT_OF_TERMBASE = 6  # set, since the other weights are fitted without a termbase
_SUREST = 0.99  # only a termbase gives 1
_CLOSE_IN_MEANING = 0.7
_CLOSE_IN_SPELLING = 0.7
_GOOD_TRANSLATION = 0.5
_CLOSE_IN_USE = 2.5


class Match(NamedTuple):
    expression: Expression
    score: float
    reasons: list[str]


def best_matches(evidence: Evidence, limit: int) -> list[Match]:
    if not evidence.candidates:
        return []
    name, features = measure(evidence)
    known = np.array([evidence.words.share_known(candidate) for candidate in evidence.candidates])
    scores = chances(features @ _weights(name) + _WEIGHT_OF_TERMBASE * known**2)
    return [
        Match(evidence.candidates[place], min(float(scores[place]), _SUREST), list(_reasons(evidence, place)))
        for place in np.argsort(-scores, kind="stable")[:limit].tolist()
    ]


def chances(odds: NDArray[np.float64]) -> NDArray[np.float64]:
    """The candidates compete with each other, and with the answer that none is right."""
    return np.asarray(softmax(np.append(odds, 0))[:-1])


@cache
def _weights(name: str) -> NDArray[np.float64]:
    weights = json.loads((files(__package__) / "weights.json").read_text(encoding="utf-8"))[name]
    return np.array([weights[feature] for feature in FEATURES[name]])


def _reasons(evidence: Evidence, place: int) -> Iterator[str]:
    query, candidate = evidence.query, evidence.candidates[place]
    if together := evidence.units[0, place]:
        total = len(evidence.translations.units)
        yield f"in {together:,} of the {total:,} translations of sentences with '{query.text}'"
    for entry, *_ in evidence.words.known_in(candidate):
        yield f"the termbase gives '{entry.equivalent}' for '{entry.original}'"
    if evidence.encoded and evidence.cosines[place] >= _CLOSE_IN_MEANING:
        yield f"close in meaning, by the encoder ({evidence.cosines[place]:.2f})"
    if evidence.spelling[place] >= _CLOSE_IN_SPELLING:
        yield "spelt the same" if candidate.text.lower() == query.text.lower() else "spelt alike"
    if len(query.words) > 1 and (pairs := list(_word_pairs(evidence, place))):
        yield f"{'word for word' if len(pairs) == len(query.words) else 'in part'}: {', '.join(pairs)}"
    if evidence.contexts[place] >= _CLOSE_IN_USE:
        yield "used in similar contexts"


def _word_pairs(evidence: Evidence, place: int) -> Iterator[str]:
    theirs = evidence.candidates[place].words
    for word, likeness in zip(evidence.query.words, evidence.word_likeness[place], strict=True):
        if likeness.max() >= _GOOD_TRANSLATION:
            yield f"{word.text} → {theirs[likeness.argmax()].text}"
