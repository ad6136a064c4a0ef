"""The head of every ranking, computed once so that the common query is a look-up."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from ingest.progress import stage
from ingest.relations.blocks import in_blocks
from termspace.build import LIST_LENGTH, Records, candidate_list, list_name
from termspace.ranking.candidates import Candidates
from termspace.ranking.facts import Facts
from termspace.ranking.features import describe
from termspace.ranking.scoring import propose
from termspace.relations import Relation
from termspace.similarity import Scores, Vectors, best

Lists = dict[str, dict[int, Records]]

_MOST_PAIRS = 400_000_000


def top_lists(facts: Facts, vectors: Mapping[str, Vectors], threads: int) -> Lists:
    """For all terms of a vocabulary up to 20,000, and for the most frequent of a larger one."""
    frequent = np.argsort(-facts.frequencies, kind="stable")
    listed = sorted(frequent[facts.known[frequent]][: _MOST_PAIRS // len(frequent)].tolist())
    lists: Lists = {list_name(ranking): {} for ranking in (*vectors, *Relation)}
    with stage("Ranking", len(listed) * len(lists)) as advance:
        for some in in_blocks(partial(_lists, facts, list(vectors)), {**vectors, **facts.vectors}, listed, threads):
            for name, heads in some.items():
                lists[name] |= heads
                advance(len(heads))
    return lists


def _lists(facts: Facts, models: Sequence[str], terms: Sequence[int], cosines: Mapping[str, Scores]) -> Lists:
    lists = {name: dict(zip(terms, map(_nearest, cosines[name]), strict=True)) for name in models}
    candidates = Candidates.of_terms(facts, terms, cosines)
    features = describe(candidates)
    for relation in Relation:
        proposals = propose(candidates, features, relation)
        heads = (_head(proposals[stretch]) for stretch in candidates.stretches)
        lists[list_name(relation)] = dict(zip(terms, heads, strict=True))
    return lists


def _nearest(cosines: Scores) -> Records:
    top = best(cosines, LIST_LENGTH)
    return candidate_list(top, cosines[top])


def _head(proposals: Records) -> Records:
    return proposals.take(best(proposals["score"], LIST_LENGTH))
