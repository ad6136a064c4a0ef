"""Rank the candidates for an expression, and say why."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from termspace.base.arrays import Ids
from termspace.base.fitting import Numbers
from termspace.translations.evidence import Evidence
from termspace.translations.features import COUNTS, FEATURES, measure
from termspace.translations.sides import Expression

LIKELY = 0.1

_WEIGHT_OF_TERMBASE = 6  # set, since the other weights are fitted without a termbase
_SUREST = 0.99  # only a termbase gives 1
_CLOSE_IN_MEANING = 0.7
_CLOSE_IN_SPELLING = 0.7
_GOOD_TRANSLATION = 0.5
_CLOSE_IN_USE = 2.5


class RankedEquivalent(NamedTuple):
    expression: Expression
    score: float
    reasons: list[str]
    pairs: Ids
    """Those in which it renders the query. No other candidate renders it there."""


def ranked_equivalents(evidence: Evidence) -> list[RankedEquivalent]:
    """All the candidates, best first."""
    if not evidence.candidates:
        return []
    name, features = measure(evidence)
    known = np.array([evidence.words.share_known(candidate) for candidate in evidence.candidates])
    contributions = features * _weights(name)
    odds = contributions.sum(axis=1) + _WEIGHT_OF_TERMBASE * known**2
    scores = np.minimum(chances(odds), _SUREST)
    rendered = _rendered(evidence, scores, odds - contributions[:, : len(COUNTS)].sum(axis=1))

    # The model looks for the one best equivalent, but each other rendering is one too, as far as it goes.
    shares = [len(pairs) / (len(evidence.translated.pairs) + 1) for pairs in rendered]
    scores = np.maximum(scores, scores.max() * np.array(shares))
    return [
        RankedEquivalent(
            evidence.candidates[place],
            float(scores[place]),
            list(_reasons(evidence, place, len(rendered[place]))),
            rendered[place],
        )
        for place in np.argsort(-scores, kind="stable").tolist()
    ]


def _rendered(evidence: Evidence, scores: Numbers, merits: Numbers) -> list[Ids]:
    """Share the pairs out: to the best candidate first, and then by `merits`, which leave out how common each is."""
    best, left = int(scores.argmax()), evidence.translated.pairs
    rendered = [left[:0]] * len(scores)
    for place in dict.fromkeys([best, *np.argsort(-merits, kind="stable").tolist()]):
        if evidence.fits[place].is_close or (place == best and scores[best] >= LIKELY):
            rendered[place] = np.intersect1d(left, evidence.pairs[place], assume_unique=True)
            left = np.setdiff1d(left, rendered[place], assume_unique=True)
    return rendered


def chances(odds: Numbers) -> Numbers:
    """The candidates compete with each other, and with the answer that none is right."""
    return np.asarray(softmax(np.append(odds, 0))[:-1])


@cache
def _weights(name: str) -> Numbers:
    weights = json.loads((files(__package__) / "weights.json").read_text(encoding="utf-8"))[name]
    return np.array([weights[feature] for feature in FEATURES[name]])


def _reasons(evidence: Evidence, place: int, rendered: int) -> Iterator[str]:
    query, candidate = evidence.query, evidence.candidates[place]
    if rendered:
        total = len(evidence.translated.pairs)
        yield f"in {rendered:,} of the {total:,} translations of sentences with '{query.text}'"
    if evidence.bracketed[place]:
        yield "the text gives one in brackets for the other"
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
