"""Learn from the user's termbase and decisions, wherever that beats the rankers as they come."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ingest.relations.blocks import on_threads
from ingest.relations.fitting import as_ranker, fit
from ingest.relations.lessons import Lesson, Pairs, lessons_for, mean_average_precision
from termspace.base.arrays import Ids, Scores
from termspace.language.lookup import Lookup
from termspace.language.matching import find_recorded
from termspace.relations.facts import Facts
from termspace.relations.features import Columns
from termspace.relations.kinds import Link, Relation
from termspace.relations.rankers import Ranker
from termspace.store.builds.summary import RankerReport

_FOLDS = 5
_CAUTION = 10
_MOST_QUERIES = 1500


class Learnt(NamedTuple):
    rankers: dict[Relation, Ranker]
    pairs: dict[Relation, list[tuple[int, int]]]
    report: dict[Relation, RankerReport]


def learn(facts: Facts, verdicts: Iterable[tuple[Link, bool]], threads: int = 1) -> Learnt:
    """`verdicts` are pairs with whether each is right. A later one overrules an earlier one."""
    accepted, rejected = _resolve(facts, verdicts)
    learnt = Learnt(dict(facts.state.rankers), {}, {})
    columns = Columns(facts.state.models)
    for relation, lessons in lessons_for(facts, accepted, rejected, threads=threads).items():
        pairs = sorted({*accepted[relation], *rejected[relation]})
        prior = columns.vector(facts.state.rankers[relation].weights)
        folds = assign_folds(pairs, len(facts.terms))[[lesson.term for lesson in lessons]]
        before = mean_average_precision((lesson, prior) for lesson in lessons)
        after = _cross_validate(lessons, folds, prior, threads) if len(set(folds.tolist())) > 1 else None
        if kept := after is not None and after > before:
            learnt.rankers[relation] = as_ranker(
                columns.names, fit(lessons, prior, _CAUTION), lessons, "the termbase and decisions"
            )
            learnt.pairs[relation] = pairs
        learnt.report[relation] = RankerReport(
            queries=len(lessons),
            pairs=len(pairs),
            out_of_the_box=round(before, 4),
            cross_validated=None if after is None else round(after, 4),
            kept="learnt" if kept else "out of the box",
        )
    return learnt


def assign_folds(pairs: Pairs, terms: int) -> Ids:
    """By term. Linked terms share a fold, or a pair would be tested after its reverse was learnt."""
    queries, answers = np.array(list(pairs)).T
    _, components = connected_components(
        sparse.coo_array((np.ones(len(pairs)), (queries, answers)), (terms, terms)), directed=False
    )
    used, sizes = np.unique(components[np.unique(queries)], return_counts=True)
    shuffled = np.random.default_rng(0).permutation(len(used))
    fold_of, filled = np.zeros(terms, int), np.zeros(_FOLDS, int)
    for place in shuffled[np.argsort(-sizes[shuffled], kind="stable")]:
        fold_of[used[place]] = emptiest = filled.argmin()
        filled[emptiest] += sizes[place]
    folds: Ids = fold_of[components]
    return folds


def _cross_validate(lessons: Sequence[Lesson], folds: Ids, prior: Scores, threads: int) -> float:
    placed = list(zip(lessons, folds.tolist(), strict=True))
    others = {fold: [lesson for lesson, own in placed if own != fold] for fold in set(folds.tolist())}
    fitted = on_threads(partial(fit, prior=prior, caution=_CAUTION), others.values(), threads)
    weights = dict(zip(others, fitted, strict=True))
    return mean_average_precision((lesson, weights[fold]) for lesson, fold in placed)


def _resolve(
    facts: Facts, verdicts: Iterable[tuple[Link, bool]]
) -> tuple[dict[Relation, Pairs], dict[Relation, Pairs]]:
    lookup, settled = Lookup(facts.terms), defaultdict[Relation, dict[tuple[int, int], bool]](dict)
    for link, right in verdicts:
        term, related = (find_recorded(lookup.find, facts.terms, text) for text in (link.term, link.related))
        if term is not None and related is not None and term != related and facts.known[[term, related]].all():
            settled[link.relation][term, related] = right
    accepted: dict[Relation, Pairs] = {}
    rejected: dict[Relation, Pairs] = {}
    for relation, pairs in settled.items():
        queries = set(
            np.random.default_rng(0).permutation(sorted({term for term, _ in pairs}))[:_MOST_QUERIES].tolist()
        )
        accepted[relation] = [pair for pair, right in pairs.items() if right and pair[0] in queries]
        rejected[relation] = [pair for pair, right in pairs.items() if not right and pair[0] in queries]
    return accepted, rejected
