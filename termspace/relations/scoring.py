"""From features to rankings, and back to reasons."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.special import expit

from termspace.base.arrays import Ids, Mask, Records, Scores
from termspace.relations.candidates import Candidates
from termspace.relations.features import FEATURES, IF_RARE, Columns
from termspace.relations.hierarchy import directions, partitive
from termspace.relations.kinds import Relation
from termspace.relations.lists import PROPOSAL
from termspace.relations.rankers import Judge, Ranker

_FALLBACK_ROLES = {
    Relation.SYNONYM: "narrow",
    Relation.ANTONYM: "narrow",
    Relation.HIERARCHY: "medium",
    Relation.DERIVATIVE: "topical",
    Relation.FRAME: "topical",
}
"""Whose order the terms that are no candidates follow, unless they are closer in the general language."""

UNRELATED = -0.5
"""Such a term scores from -1 to 0, and this much where its cosine is 0."""

# The features that settle whether a pair is likely, whatever its judge says.
_ALWAYS_LIKELY: Mapping[Relation, Sequence[str]] = {Relation.SYNONYM: ["variant"]}
_NEVER_LIKELY: Mapping[Relation, Sequence[str]] = {
    Relation.SYNONYM: ["fragment"],
    Relation.ANTONYM: ["variant", "fragment"],
    Relation.HIERARCHY: ["variant", "fragment", "everyday head"],
}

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
    features: Scores, owners: Ids, columns: Columns, relation: Relation, ranker: Ranker, judge: Judge
) -> tuple[Scores, Mask]:
    """Each pair's score, and whether it is likely. No share is above the chance that the pair is acceptable."""

    def has_any(names: Sequence[str]) -> Mask:
        return np.asarray(features[:, [columns.names.index(name) for name in names]].any(axis=1))

    scores = shares(features @ columns.vector(ranker.weights), owners, ranker.threshold)
    odds = features @ columns.vector(judge.weights) + judge.share * np.log(scores) + judge.bias
    likely = odds >= judge.least + judge.phrase_margin * has_any(["two phrases", "other length"])
    likely &= ~has_any(_NEVER_LIKELY.get(relation, ()))
    likely |= has_any(_ALWAYS_LIKELY.get(relation, ()))
    return likely_first(np.minimum(scores, expit(odds)), likely, owners), likely


def propose(candidates: Candidates, features: Scores, relation: Relation) -> Records:
    """A PROPOSAL for each pair."""
    state = candidates.facts.state
    proposals = np.zeros(len(candidates), PROPOSAL)
    proposals["term"] = candidates.ids
    proposals["score"], proposals["likely"] = judged(
        features, candidates.owners, Columns(state.models), relation, state.rankers[relation], state.judges[relation]
    )
    if relation == Relation.HIERARCHY:
        proposals["direction"] = directions(candidates)
        proposals["partitive"] = partitive(candidates)
    return proposals


def fallback(candidates: Candidates, relation: Relation) -> Scores:
    """For each query and every term, a score of zero or less."""
    cosines = candidates.all_cosines[_FALLBACK_ROLES[relation]].clip(-1, 1)
    if "general" in candidates.all_cosines:
        cosines = np.maximum(cosines, candidates.all_cosines["general"].clip(-1, 1))
    return np.where(candidates.allowed, (cosines - 1) / 2, -np.inf).astype(np.float32)


def full_ranking(seeds: Candidates, features: Scores, relation: Relation) -> Records:
    """A PROPOSAL for every term, by id. Several seeds pool their shares."""
    proposals, terms = propose(seeds, features, relation), len(seeds.facts.terms)
    totals = {field: np.bincount(seeds.ids, proposals[field], terms) for field in PROPOSAL.fields or ()}
    others = fallback(seeds, relation).mean(axis=0)
    proposed = (totals["score"] > 0) & np.isfinite(others)
    pooled = (totals["score"][proposed] / len(seeds.by_query)).astype(np.float32)
    likely = totals["likely"][proposed] > 0

    ranking = np.zeros(terms, PROPOSAL)
    ranking["term"] = np.arange(terms)
    ranking["score"] = others
    ranking["score"][proposed] = likely_first(pooled, likely, np.zeros(len(pooled), int))
    ranking["likely"][proposed] = likely
    ranking["direction"] = np.sign(totals["direction"])
    ranking["partitive"] = (totals["partitive"] > 0) & (ranking["direction"] != 0)
    return ranking


def reasons(candidates: Candidates, features: Scores, term: int, relation: Relation) -> dict[str, float]:
    """How much each reason lifts a term above the one query's average candidate, the strongest first."""
    state, lifts = candidates.facts.state, defaultdict[str, float](float)
    columns = Columns(state.models)
    weights = columns.vector(state.rankers[relation].weights)
    texts = [FEATURES[name.removesuffix(IF_RARE)].reason for name in columns.names]
    for own in features[candidates.ids == term]:
        present = {reason for reason, value in zip(texts, own, strict=True) if value}
        for reason, lift in zip(texts, (own - features.mean(axis=0)) * weights, strict=True):
            if reason in present:  # what a term lacks is no reason
                lifts[reason] += float(lift)
    return dict(sorted(lifts.items(), key=lambda item: -item[1]))
