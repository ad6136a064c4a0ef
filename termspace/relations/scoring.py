"""From features to rankings, and back to reasons."""

from collections import defaultdict

import numpy as np
from scipy.special import expit

from termspace.base.arrays import Ids, Mask, Records, Scores
from termspace.relations.candidates import Candidates
from termspace.relations.features import FEATURES, describe
from termspace.relations.kinds import Relation
from termspace.relations.lists import PROPOSAL
from termspace.relations.state import Judge, Ranker, RankerState
from termspace.vectors.lists import CANDIDATE

FALLBACK_ROLES = {
    Relation.SYNONYM: "narrow",
    Relation.ANTONYM: "narrow",
    Relation.HIERARCHY: "medium",
    Relation.DERIVATIVE: "topical",
    Relation.FRAME: "topical",
}
"""Whose order the terms that are no candidates follow."""

_LIKELY_SHARE = 0.1
"""From which a candidate is likely in a build that has no judges."""

_LEAST_SHARE = 1e-30
_JUST_BELOW = 0.9


def shares(scores: Scores, owners: Ids, threshold: float) -> Scores:
    """Each candidate's share of its query's 1. The shares stay small where no candidate is convincing."""
    tops = np.full(owners.max(initial=0) + 1, threshold, np.float32)
    np.maximum.at(tops, owners, scores)
    odds = np.exp(scores - tops[owners])
    totals = np.bincount(owners, odds, len(tops)) + np.exp(threshold - tops)
    return np.array(odds / totals[owners], np.float32).clip(_LEAST_SHARE)


def likely_first(scores: Scores, likely: Mask, owners: Ids) -> Scores:
    """Scale each query's unlikely candidates down, where need be, to under the last of its likely ones."""
    lowest, highest = np.ones(owners.max(initial=0) + 1, np.float32), np.zeros(owners.max(initial=0) + 1, np.float32)
    np.minimum.at(lowest, owners[likely], scores[likely])
    np.maximum.at(highest, owners[~likely], scores[~likely])
    scales = np.where(highest < lowest, 1, _JUST_BELOW * lowest / highest.clip(_LEAST_SHARE))
    return np.array(np.where(likely, scores, scores * scales[owners]), np.float32).clip(_LEAST_SHARE)


def judged(
    features: Scores, owners: Ids, state: RankerState, ranker: Ranker, judge: Judge | None
) -> tuple[Scores, Mask]:
    """Each pair's score, and whether it is likely. No share is above the chance that the pair is acceptable."""
    scores = shares(features @ state.weight_vector(ranker.weights), owners, ranker.threshold)
    if judge is None:
        return scores, scores >= _LIKELY_SHARE
    odds = features @ state.weight_vector(judge.weights) + judge.share * np.log(scores) + judge.bias
    with_phrase = features @ state.weight_vector({"two phrases": 1, "other length": 1})
    likely = odds >= judge.least + judge.phrase_margin * with_phrase
    return likely_first(np.minimum(scores, expit(odds)), likely, owners), likely


def judged_by_share(head: Records) -> Records:
    """The CANDIDATEs that a build without judges stored, as PROPOSALs."""
    proposals = np.zeros(len(head), PROPOSAL)
    for field in CANDIDATE.fields or ():
        proposals[field] = head[field]
    proposals["likely"] = head["score"] >= _LIKELY_SHARE
    return proposals


def propose(candidates: Candidates, features: Scores, relation: Relation) -> Records:
    """A PROPOSAL for each pair."""
    state = candidates.facts.state
    ranker, judge = state.rankers[relation], state.judges.get(relation)
    proposals = np.zeros(len(candidates.ids), PROPOSAL)
    proposals["term"] = candidates.ids
    proposals["score"], proposals["likely"] = judged(features, candidates.owners, state, ranker, judge)
    if relation == Relation.HIERARCHY:
        proposals["direction"] = candidates.directions
        proposals["partitive"] = candidates.partitive
    return proposals


def fallback(candidates: Candidates, relation: Relation) -> Scores:
    """For each query and every term, a score of zero or less."""
    rows = np.maximum(candidates.rows[FALLBACK_ROLES[relation]], -1)
    return np.where(candidates.allowed, np.minimum(rows - 1, 0) / 2, -np.inf).astype(np.float32)


def full_ranking(seeds: Candidates, relation: Relation) -> Records:
    """A PROPOSAL for every term, by id. Several seeds pool their shares."""
    proposals, terms = propose(seeds, describe(seeds), relation), len(seeds.facts.terms)
    totals = {field: np.bincount(seeds.ids, proposals[field], terms) for field in PROPOSAL.fields or ()}
    others = fallback(seeds, relation).mean(axis=0)
    proposed = (totals["score"] > 0) & np.isfinite(others)
    pooled = (totals["score"][proposed] / len(seeds.stretches)).astype(np.float32)
    if seeds.facts.state.judges:
        likely = totals["likely"][proposed] > 0
        pooled = likely_first(pooled, likely, np.zeros(len(pooled), int))
    else:
        likely = pooled >= _LIKELY_SHARE

    ranking = np.zeros(terms, PROPOSAL)
    ranking["term"] = np.arange(terms)
    ranking["score"] = others
    ranking["score"][proposed] = pooled
    ranking["likely"][proposed] = likely
    ranking["direction"] = np.sign(totals["direction"])
    ranking["partitive"] = (totals["partitive"] > 0) & (ranking["direction"] != 0)
    return ranking


def reasons(candidates: Candidates, term: int, relation: Relation) -> dict[str, float]:
    """How much each reason lifts a term above the one query's average candidate, the strongest first."""
    features, lifts = describe(candidates), defaultdict[str, float](float)
    state = candidates.facts.state
    weights = state.weight_vector(state.rankers[relation].weights)
    named = [FEATURES[name] for name in state.features]
    for own in features[candidates.ids == term]:
        for feature, lift, value in zip(named, (own - features.mean(axis=0)) * weights, own, strict=True):
            if value or feature.reason in lifts:  # what a term lacks is no reason
                lifts[feature.reason] += float(lift)
    return dict(sorted(lifts.items(), key=lambda item: -item[1]))
