"""The head of every ranking, computed once so that the common query is a look-up."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ingest.compute.cache import Cache, Slot
from ingest.compute.progress import stage
from ingest.relations.blocks import in_blocks
from ingest.vectors.indexed import Indexed, indexed
from ingest.vectors.trained import Trained
from termspace.base.arrays import Ids, Records, Scores
from termspace.relations.candidates import Candidates
from termspace.relations.facts import Facts
from termspace.relations.features import describe
from termspace.relations.kinds import Relation
from termspace.relations.lists import list_name
from termspace.relations.scoring import propose
from termspace.vectors.lists import LIST_LENGTH, candidate_list
from termspace.vectors.recipes import Blend
from termspace.vectors.similarity import among_best

Lists = dict[str, dict[int, Records]]

_MOST_PAIRS = 400_000_000


class Heads(NamedTuple):
    """The lists of some terms, end to end."""

    records: Records
    lengths: Ids


def top_lists(facts: Facts, trained: Mapping[str, Trained], threads: int, cache: Cache) -> Lists:
    """For all terms of a vocabulary up to 20,000, and for the most frequent of a larger one.

    Only the rankings that the cache lacks are computed: after new decisions, those whose ranker changed.
    """
    frequent = np.argsort(-facts.frequencies, kind="stable")
    listed = sorted(frequent[facts.known[frequent]][: _MOST_PAIRS // len(frequent)].tolist())
    vectors = {name: model.vectors for name, model in trained.items()}
    models = {name: indexed(model) for name, model in {**vectors, **facts.vectors}.items()}
    state, evidence = facts.state, _digest(facts, models)
    of_models = {name: cache.slot(__name__, "neighbours", models[name].digest, listed) for name in vectors}
    of_relations = {
        r: cache.slot(__name__, "related", evidence, r, state.rankers[r], state.judges[r]) for r in Relation
    }
    slots: dict[str, Slot[Heads]] = of_models | {list_name(r): slot for r, slot in of_relations.items()}

    names = [name for name, slot in of_models.items() if not slot.filled]
    relations = [relation for relation, slot in of_relations.items() if not slot.filled]
    blends = {name: recipe for name in names if isinstance(recipe := trained[name].recipe, Blend)}
    read = [*names, *(facts.vectors if relations or blends else ())]
    if needed := {name: models[name] for name in read if name not in blends}:
        blocks = []
        with stage("Ranking", len(listed)) as advance:
            for block in in_blocks(partial(_heads, facts, names, blends, relations), needed, listed, threads):
                blocks.append(block)
                advance(len(next(iter(block.values())).lengths))
        for name in blocks[0]:
            slots[name].save(Heads(*map(np.concatenate, zip(*(block[name] for block in blocks), strict=True))))
    return {name: _by_term(slot.load(), listed) for name, slot in slots.items()}


def _digest(facts: Facts, models: Mapping[str, Indexed]) -> str:
    """Of all that the rankers read. It goes by content, since most new entries of a termbase change nothing."""
    layout = facts.state.model_dump_json(exclude={"rankers", "judges"})
    digest = hashlib.sha256(repr((layout, facts.terms, [models[name].digest for name in facts.vectors])).encode())
    for profile in facts.profiles:
        digest.update(b"%d %d " % (len(profile.collocates), len(profile.matches)))
        digest.update(b"".join(part.tobytes() for part in profile))
    return digest.hexdigest()


def _heads(
    facts: Facts,
    models: Sequence[str],
    blends: Mapping[str, Blend],
    relations: Sequence[Relation],
    terms: Sequence[int],
    cosines: Mapping[str, Scores],
) -> dict[str, Heads]:
    """A blend's models are among the rankers', so its cosines need no product of their own."""
    known = {name: model.known for name, model in facts.vectors.items()}
    cosines = {**cosines, **{name: blend.cosines(terms, cosines, known) for name, blend in blends.items()}}
    heads = {name: _nearest(cosines[name]) for name in models}
    if relations:
        candidates = Candidates.of_terms(facts, terms, cosines)
        features = describe(candidates)
        for relation in relations:
            heads[list_name(relation)] = _best(propose(candidates, features, relation), candidates.owners, len(terms))
    return heads


def _nearest(cosines: Scores) -> Heads:
    owners, ids = np.divmod(np.flatnonzero(among_best(cosines, LIST_LENGTH)), cosines.shape[1])
    return _best(candidate_list(ids, cosines[owners, ids]), owners, len(cosines))


def _best(records: Records, owners: Ids, queries: int) -> Heads:
    """`records` are in the order of their owners, and then of their terms."""
    sizes = np.bincount(owners, minlength=queries)
    starts = np.cumsum(sizes) - sizes
    scores = np.full((queries, sizes.max(initial=0)), -np.inf, np.float32)
    scores[owners, np.arange(len(owners)) - starts[owners]] = records["score"]
    rows, columns = np.nonzero(among_best(scores, LIST_LENGTH))
    order = np.lexsort((-scores[rows, columns], rows))
    return Heads(records.take((starts[rows] + columns)[order]), np.bincount(rows, minlength=queries))


def _by_term(heads: Heads, terms: Sequence[int]) -> dict[int, Records]:
    ends = np.cumsum(heads.lengths).tolist()
    return {term: heads.records[start:end] for term, start, end in zip(terms, [0, *ends], ends, strict=False)}
