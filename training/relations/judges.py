"""Fit the judges, which say whether a candidate is likely, on labelled candidates and on the gold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from termspace.base.arrays import Mask, Scores
from termspace.base.fitting import fit_weights, logistic_loss
from termspace.relations.kinds import Relation
from termspace.relations.rankers import Judge

_CAUTION = 0.5
_CAUTION_WITH_OTHERS = 5
_GOLD_WEIGHT = 30
"""The gold has only right answers, so all of it counts as this many labels."""

_GOLD_KEPT = {Relation.SYNONYM: 0.6, Relation.ANTONYM: 0.5, Relation.DERIVATIVE: 0.7, Relation.FRAME: 0.7}
"""A hierarchy's bar stays at even odds: what ranks first there without a head or a pattern is mostly wrong."""

_PHRASE_MARGINS = {Relation.SYNONYM: 0.9, Relation.ANTONYM: 0.9}
"""Most phrases have siblings that look like these, and the gold has no phrase to teach the difference."""

_EVIDENCE = (
    *("scarcity", "name", "other length", "termhood"),
    *("agreement", "agreement with general", "syntactic density", "topical density"),
    *("general rank", "general density", "general closeness", "general twin", "encoder rank", "encoder closeness"),
)
_GRAMMAR = ("same part of speech", "same grammar")

# What each judge should go by, with the weight that it is drawn towards. Other features are held near zero.
_PRIORS: dict[Relation, dict[str, float]] = {
    Relation.SYNONYM: {
        **dict.fromkeys((*_EVIDENCE, *_GRAMMAR, "paired", "list pattern", "contrast pattern", "two phrases"), 0),
        **dict.fromkeys(("sibling", "another head", "swap paired", "same roots", "classed", "same stem"), 0),
        "variant": 2,
        "initials": 4,
        "same words": 2,
        "swap in contexts": 1,
        "general swap": 1,
        "encoder swap": 1,
        "swap of one stem": 1,
        "within": -12,
        "negated": -6,
        "negation": -2,
        "opposite prefix": -2,
        "swap by prefix": -3,
    },
    Relation.ANTONYM: {
        **dict.fromkeys((*_EVIDENCE, *_GRAMMAR, "paired", "list pattern", "sibling", "same ending"), 0),
        **dict.fromkeys(("contrast pattern", "or pattern", "contrasted with peers", "swap contrasted"), 0),
        "negation": 2,
        "opposite prefix": 2,
        "swap by prefix": 3,
        "negated": 4,
        "within": -3,
    },
    Relation.HIERARCHY: {
        **dict.fromkeys((*_EVIDENCE, "classed", "classed one way", "classed with peers", "same ending"), 0),
        "head": 3,
        "part pattern": 1.5,
        "modifier": -3,
        "no noun": -1,
        "sibling": -1,
    },
    Relation.DERIVATIVE: {
        **dict.fromkeys(("scarcity", "name", "agreement", "topical density", "encoder rank", *_GRAMMAR), 0),
        "same stem": 1,
        "prefix of the shorter": 2,
        "prefix of the longer": 1,
        "four letters": 1,
        "same roots": 2,
        "within": -2,
        "variant": -2,
    },
    Relation.FRAME: {
        **dict.fromkeys((*_EVIDENCE, *_GRAMMAR, "paired", "same stem", "two phrases", "sibling", "another head"), 0),
        "variant": 1,
        "same words": 1,
        "swap in contexts": 0,
        "within": -1,
        "modifier": -3,
    },
}


class Examples(NamedTuple):
    """Candidates of one relation."""

    features: Scores
    shares: Scores
    acceptable: Mask

    def only(self, chosen: Mask) -> "Examples":
        return Examples._make(column[chosen] for column in self)


def joined(examples: Sequence[Examples]) -> Examples:
    return Examples._make(map(np.concatenate, zip(*examples, strict=True)))


def fit_judge(relation: Relation, features: Sequence[str], labelled: Examples, gold: Examples) -> Judge:
    """A logistic regression on the labels. The bar is even odds, or as much lower as keeps enough of `gold`.

    `gold` is the answers that rank first in a corpus of a commission's size.
    """
    priors = _PRIORS[relation]
    prior = np.array([*(priors.get(name, 0) for name in features), 1, 0])
    caution = np.array([*(_CAUTION if name in priors else _CAUTION_WITH_OTHERS for name in features), _CAUTION, 0])

    def inputs(examples: Examples) -> np.ndarray:
        return np.column_stack([examples.features, np.log(examples.shares), np.ones(len(examples.shares))])

    taught = joined([labelled, gold])
    importance = np.append(np.ones(len(labelled.shares)), np.full(len(gold.shares), _GOLD_WEIGHT / len(gold.shares)))
    loss = logistic_loss(inputs(taught), taught.acceptable, importance=importance)
    found = fit_weights(loss, prior, caution).round(3)
    least = min(0, np.quantile(inputs(gold) @ found, 1 - _GOLD_KEPT[relation])) if relation in _GOLD_KEPT else 0
    *weights, share, bias = found.tolist()
    return Judge(
        weights=dict(zip(features, weights, strict=True)),
        share=share,
        bias=bias,
        least=round(least, 3),
        phrase_margin=_PHRASE_MARGINS.get(relation, 0),
    )
