"""The head of every ranking, computed once so that the common query is a look-up."""

from collections.abc import Mapping

import numpy as np

from ingest.progress import stage
from ingest.relations.lessons import cosine_rows
from termspace.build import LIST_LENGTH, Records, candidate_list, list_name
from termspace.ranking.candidates import Candidates, Facts
from termspace.ranking.features import describe
from termspace.ranking.scoring import shares
from termspace.relations import Relation
from termspace.similarity import Vectors, best

_MOST_PAIRS = 400_000_000


def top_lists(facts: Facts, vectors: Mapping[str, Vectors]) -> dict[str, dict[int, Records]]:
    """For all terms of a vocabulary up to 20,000, and for the most frequent of a larger one."""
    frequent = np.argsort(-facts.frequencies, kind="stable")
    listed = sorted(frequent[facts.known[frequent]][: _MOST_PAIRS // len(frequent)].tolist())
    lists: dict[str, dict[int, Records]] = {list_name(ranking): {} for ranking in (*vectors, *Relation)}
    with stage("Ranking", len(listed)) as advance:
        for term, rows in cosine_rows({**vectors, **facts.vectors}, listed):
            for name in vectors:
                top = best(rows[name], LIST_LENGTH)
                lists[name][term] = candidate_list(top, rows[name][top])
            candidates = Candidates(facts, term, rows)
            features = describe(candidates)
            for relation in Relation:
                scores = shares(candidates, features, relation)
                top = best(scores, LIST_LENGTH)
                directions = candidates.directions[top] if relation == Relation.HIERARCHY else 0
                lists[list_name(relation)][term] = candidate_list(candidates.ids[top], scores[top], directions)
            advance(1)
    return lists
