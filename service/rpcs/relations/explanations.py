"""Why terms go together."""

import re
from collections.abc import Mapping

import numpy as np

from service.builds.phrases import resolve_seed, term_of
from service.builds.ranking import Seeds, require_vector, row_of
from service.builds.snapshot import Snapshot
from service.call import Call
from service.limits import page_size
from service.messages import relation_of, warning
from service.rpcs.relations.rankings import mark_verdicts, verdicts_on
from termspace import pb
from termspace.base.arrays import Scores
from termspace.collocations.collocates import phrase_collocates
from termspace.errors import InvalidInputError
from termspace.relations.kinds import Relation
from termspace.relations.queries import Seed
from termspace.relations.scoring import full_ranking, reasons
from termspace.vectors.on_request import Phrase
from termspace.vectors.similarity import best, paired_cosines

_LEAST_LIFT = 0.1
_MOST_PATTERNS = 5
_NO_SPACE = re.compile(r" (?=[,.)/])|(?<=\.) (?=[a-z] \.)|(?<=[(/']) ")


def explain(call: Call, request: pb.ExplainRequest) -> pb.ExplainResponse:
    snapshot, relation = call.snapshot(request.build), relation_of(request.relation)
    seed = resolve_seed(snapshot, request.term, call.generation).seed
    related = snapshot.dictionary.resolve(request.related).term
    if seed == related:
        raise InvalidInputError("the term and the candidate are the same term")
    for each in (seed, related):
        require_vector(snapshot, relation, each)
    candidates, features = Seeds(snapshot, [seed]).described()
    scored = pb.RelatedResponse()
    found = full_ranking(candidates, features, relation)[[related]]
    snapshot.messages.fill(scored, found, directed=relation == Relation.HIERARCHY)
    mark_verdicts(scored.candidates, found, relation, verdicts_on(call, snapshot, seed, relation))
    lifts = reasons(candidates, features, related, relation)
    return pb.ExplainResponse(
        build=snapshot.id,
        term=term_of(snapshot, seed).display,
        on_request=isinstance(seed, Phrase),
        candidate=scored.candidates[0],
        reasons=[
            pb.ExplainResponse.Reason(text=text, weight=lift) for text, lift in lifts.items() if lift >= _LEAST_LIFT
        ],
        patterns=[] if isinstance(seed, Phrase) else _patterns(snapshot, seed, related, relation),
        warnings=filter(None, (warning(term_of(snapshot, each)) for each in (seed, related))),
    )


def _patterns(snapshot: Snapshot, term: int, related: int, relation: Relation) -> list[pb.ExplainResponse.Pattern]:
    state, matches = snapshot.rankers, snapshot.profiles()[term].matches
    weights = state.rankers[relation].weights

    def bearing(match: tuple[int, int, bool, int, int]) -> tuple[bool, float]:
        _, pattern, _, count, _ = match
        fitting = (pattern in state.hierarchy_patterns) == (relation == Relation.HIERARCHY)
        return fitting, np.log1p(count) * (1 + max(weights.get(f"{state.pattern_kinds[pattern]} pattern", 0), 0))

    found = matches[matches["other"] == related].tolist()
    if not found:
        return []
    corpus = snapshot.corpus()
    quotable = (match for match in found if not corpus.is_erased(match[-1]))
    chosen = sorted(quotable, key=bearing, reverse=True)[:_MOST_PATTERNS]
    sentences = corpus.quote([match[-1] for match in chosen], [corpus.occurrences(term), corpus.occurrences(related)])
    patterns = []
    for (_, pattern, first, count, _), sentence in zip(chosen, sentences, strict=True):
        x, y = (snapshot.terms[id_].display for id_ in ((term, related) if first else (related, term)))
        text = _worded(snapshot.patterns[pattern], {"X": x, "Y": y})
        patterns.append(pb.ExplainResponse.Pattern(text=text, count=count, sentence=sentence))
    return patterns


def _worded(pattern: str, names: Mapping[str, str]) -> str:
    """`Y ,|( e . g . X` reads `precipitation, e.g. rain`."""
    text = _NO_SPACE.sub("", " ".join(cue.partition("|")[0] for cue in pattern.split()))
    return re.sub("[XY]", lambda place: names[place[0]], text)


def compare(call: Call, request: pb.CompareRequest) -> pb.CompareResponse:
    snapshot, limit = call.snapshot(request.build), page_size(request.limit)
    seeds = [resolve_seed(snapshot, text, call.generation).seed for text in (request.term, request.other)]
    counted = [name for name, model in snapshot.models.items() if model.sparse and snapshot.contexts(model)]
    model = snapshot.model(request.model or next(iter(counted), ""))
    for seed in seeds:
        require_vector(snapshot, model, seed)
    rows = [row_of(snapshot, model, seed) for seed in seeds]
    if model.name in counted:
        names, (one, other) = snapshot.contexts(model), (row.toarray()[0] for row in rows)
    else:
        names = [side.format(term.display) for side in ("_ {}", "{} _") for term in snapshot.terms]
        one, other = (_collocate_scores(snapshot, seed) for seed in seeds)

    def contexts(scores: Scores) -> list[pb.CompareResponse.Context]:
        top = best(np.where(scores > 0, scores, -np.inf), limit).tolist()
        return [pb.CompareResponse.Context(text=names[at], term_weight=one[at], other_weight=other[at]) for at in top]

    return pb.CompareResponse(
        build=snapshot.id,
        term=term_of(snapshot, seeds[0]).display,
        other=term_of(snapshot, seeds[1]).display,
        model=model.name,
        similarity=paired_cosines(*rows)[0],
        shared=contexts(np.minimum(one, other)),
        only_term=contexts(one - 4 * other),
        only_other=contexts(other - 4 * one),
    )


def _collocate_scores(snapshot: Snapshot, seed: Seed) -> Scores:
    """Of every term to the right, and then to the left."""
    scores = np.zeros((2, len(snapshot.terms)), np.float32)
    if isinstance(seed, Phrase):
        found = phrase_collocates(snapshot.corpus(), snapshot.terms, seed.matches)
    else:
        found = snapshot.profiles()[seed].collocates
    scores[found["left"].astype(int), found["term"]] = found["score"].clip(0)
    return scores.ravel()
