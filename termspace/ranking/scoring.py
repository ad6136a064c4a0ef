"""From features to rankings, and back to reasons."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from termspace.ranking.candidates import Candidates
from termspace.ranking.features import FEATURES, describe
from termspace.relations import Relation
from termspace.similarity import Ids, Scores

FALLBACK_ROLES = {
    Relation.SYNONYM: "narrow",
    Relation.ANTONYM: "narrow",
    Relation.HIERARCHY: "medium",
    Relation.DERIVATIVE: "topical",
    Relation.FRAME: "topical",
}
"""Whose order the terms that are no candidates follow."""

_LEAST_SHARE = 1e-30


def shares(candidates: Candidates, features: Scores, relation: Relation) -> Scores:
    """Each candidate's share of 1. The shares stay small where no candidate is convincing."""
    ranker = candidates.facts.state.rankers[relation]
    scores = features @ candidates.facts.state.weight_vector(ranker.weights)
    top = scores.max(initial=ranker.threshold)
    odds = np.exp(scores - top)
    return np.array(odds / (odds.sum() + np.exp(ranker.threshold - top)), np.float32).clip(_LEAST_SHARE)


def fallback(candidates: Candidates, relation: Relation) -> Scores:
    """For every term, a score of zero or less."""
    row = np.maximum(candidates.rows[FALLBACK_ROLES[relation]], -1)
    scores = np.where(candidates.facts.known, np.minimum(row - 1, 0) / 2, -np.inf).astype(np.float32)
    scores[candidates.term] = -np.inf
    return scores


def full_ranking(seeds: Sequence[Candidates], relation: Relation) -> tuple[Scores, Ids]:
    """The score and the direction of every term. Several seeds pool their shares."""
    scores = np.mean([fallback(seed, relation) for seed in seeds], axis=0)
    pooled, votes = np.zeros((2, len(scores)), np.float32)
    for seed in seeds:
        pooled[seed.ids] += shares(seed, describe(seed), relation) / len(seeds)
        votes[seed.ids] += seed.directions * (relation == Relation.HIERARCHY)
    return np.where((pooled > 0) & np.isfinite(scores), pooled, scores), np.sign(votes).astype(np.int8)


def reasons(candidates: Candidates, term: int, relation: Relation) -> dict[str, float]:
    """How much each reason lifts a term above the average candidate, the strongest first."""
    features, lifts = describe(candidates), defaultdict[str, float](float)
    state = candidates.facts.state
    weights = state.weight_vector(state.rankers[relation].weights)
    named = [FEATURES[name] for name in state.features]
    for own in features[candidates.ids == term]:
        for feature, lift, value in zip(named, (own - features.mean(axis=0)) * weights, own, strict=True):
            if value or feature.reason in lifts:  # what a term lacks is no reason
                lifts[feature.reason] += float(lift)
    return dict(sorted(lifts.items(), key=lambda item: -item[1]))
