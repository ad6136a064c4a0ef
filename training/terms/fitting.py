"""Fit the networks."""

from collections.abc import Sequence

import numpy as np
from sklearn.neural_network import MLPClassifier

from termspace.base.arrays import Ids, Scores
from termspace.terms.extraction.features import Features
from termspace.terms.extraction.model import Network, Scale, TermModel, standardised
from training.terms.acter import CREDIT, USUAL, LabelledCorpus

_MEMBERS = 4
_UNITS = 32
_PASSES = 6
_PENALTY = 0.15
_SHARE_OF_UNUSUAL = 0.3
_RANGE = (0.02, 99.98)
_DIGITS = 4


def fit_model(corpora: Sequence[LabelledCorpus]) -> TermModel:
    plain = fit_network(corpora, [labelled.features for labelled in corpora])
    if not corpora[0].encoder:
        return TermModel(credit=CREDIT, plain=plain)
    extended = [
        {**labelled.features, **meanings.features(labelled.pool, plain.chances(labelled.features).term)}
        for labelled in corpora
        if (meanings := labelled.meanings())
    ]
    return TermModel(credit=CREDIT, plain=plain, with_encoder=fit_network(corpora, extended))


def fit_network(corpora: Sequence[LabelledCorpus], features: Sequence[Features]) -> Network:
    """Several small networks, each on its own sample. The mean of their log odds is one wider network."""
    names = dict.fromkeys(name for some in features for name in some)
    scales = {name: _scale(np.concatenate([some[name] for some in features if name in some])) for name in names}
    values = np.vstack([standardised(some, scales) for some in features])
    labels = np.concatenate([labelled.labels for labelled in corpora])
    shares = np.concatenate([np.full(len(x.pool), 1 if x.knowledge == USUAL else _SHARE_OF_UNUSUAL) for x in corpora])
    shares *= np.concatenate([labelled.pool.eligible for labelled in corpora])
    members = [_member(values, labels, shares, seed) for seed in range(_MEMBERS)]
    hidden = np.hstack([np.vstack([member.coefs_[0], member.intercepts_[0]]) for member in members])
    output = np.vstack([*(member.coefs_[1] for member in members), sum(member.intercepts_[1] for member in members)])
    used = np.abs(output[:-1]).max(axis=1) * np.abs(hidden).max(axis=0) > 10**-_DIGITS  # the penalty silences some
    return Network(
        scales=scales, hidden=_rounded(hidden[:, used]), output=_rounded(output[np.append(used, True)] / _MEMBERS)
    )


def _member(values: Scores, labels: Ids, shares: Scores, seed: int) -> MLPClassifier:
    """Each pass draws its sample anew, and takes smaller steps than the last."""
    random = np.random.default_rng(seed)
    member = MLPClassifier((_UNITS,), alpha=_PENALTY, batch_size=256, learning_rate_init=0.003, random_state=seed)
    for _ in range(_PASSES):
        drawn = random.random(len(shares)) < shares
        member.partial_fit(values[drawn], labels[drawn], classes=np.arange(3))
        member._optimizer.learning_rate_init *= 0.6
    return member


def _scale(values: Scores) -> Scale:
    known = values[~np.isnan(values)].astype(float)
    least, most = np.percentile(known, _RANGE)
    spread = {"least": least, "most": most, "mean": known.mean(), "deviation": known.std() + 0.05}
    return Scale(**{name: round(value, _DIGITS) for name, value in spread.items()})


def _rounded(weights: Scores) -> list[list[float]]:
    rows: list[list[float]] = weights.astype(float).round(_DIGITS).tolist()
    return rows
