"""From a build's models and evidence to its rankers and their stored lists."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ingest.compute.cache import Cache
from ingest.compute.progress import stage
from ingest.compute.workers import Workers
from ingest.relations.facts import gather_facts
from ingest.relations.learning import Learnt, learn
from ingest.relations.lists import top_lists
from ingest.vectors.stage import Models
from termspace.base.arrays import Records
from termspace.language.rules import Language
from termspace.language.term import Term
from termspace.relations.facts import Facts
from termspace.relations.kinds import Link
from termspace.relations.profiles import Profile


class Rankers(NamedTuple):
    facts: Facts
    learnt: Learnt


def fit_rankers(
    terms: Sequence[Term],
    models: Models,
    evidence: Sequence[Profile],
    language: Language,
    pairs: Sequence[tuple[Link, bool]],
    cache: Cache,
    workers: Workers,
) -> Rankers:
    """`pairs` are those that editors accepted or rejected."""
    workers.release()
    with stage("Preparing rankers"):
        vectors = {name: model.vectors for name, model in {**models.listed, **models.internal}.items()}
        facts = gather_facts(terms, models.roles, vectors, evidence, language, workers.processes, cache)
    with stage("Learning rankers"):
        learnt = learn(facts, pairs, workers.processes)
    facts.state.rankers = learnt.rankers
    return Rankers(facts, learnt)


def rank_terms(rankers: Rankers, models: Models, cache: Cache, workers: Workers) -> Mapping[str, Mapping[int, Records]]:
    return top_lists(rankers.facts, models.listed, workers.processes, cache)
