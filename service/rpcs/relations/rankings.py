"""Rankings: a page of one, the heads of many, or given terms' places in them."""

from collections.abc import Iterator, Mapping, Sequence

from service.builds.phrases import Resolved, basis_of, find_phrase, resolve_seed, term_of
from service.builds.ranking import Ranking, Seeds, has_vector, locate, models_of, source_of
from service.builds.snapshot import Snapshot
from service.builds.verdicts import PairVerdict
from service.call import Call, page_token, read_page_token
from service.limits import MAX_BATCH, MAX_SEEDS, check_count, page_size
from service.messages import MATCHES, decision_message, relation_of, verdict_in
from termspace import pb
from termspace.base.arrays import Mask, Records
from termspace.base.deadline import check_deadline
from termspace.errors import InvalidInputError
from termspace.relations.kinds import Direction, Relation
from termspace.relations.queries import Seed
from termspace.relations.rankers import pair_digest
from termspace.termbase.verdicts import Decision
from termspace.vectors.on_request import Phrase
from termspace.wire import DIRECTION_CODES, DIRECTIONS, MAX_PAGE, RELATION_CODES

_CANDIDATES_PER_MESSAGE = 2000


def neighbours(call: Call, request: pb.NeighboursRequest) -> pb.NeighboursResponse:
    build, start = read_page_token(request.page_token, request.build)
    snapshot, end = call.snapshot(build), start + page_size(request.limit)
    model = snapshot.model(request.model)
    first, positive = _resolve(call, snapshot, request.term, request.positive)
    negative = _resolve(call, snapshot, "", request.negative)[1] if request.negative else ()
    seeds = Seeds(snapshot, positive, negative)
    found = Ranking(model, seeds).top(end + 1, _allowed(snapshot, request))
    response = pb.NeighboursResponse(
        build=snapshot.id,
        term=term_of(snapshot, first.seed).display,
        match=MATCHES[first.how],
        on_request=_on_request(seeds),
        basis=basis_of(snapshot, first.seed, [model.name]),
        model=model.name,
        next_page_token=page_token(snapshot.id, end) if len(found) > end else "",
    )
    snapshot.messages.fill(response, found[start:end])
    return response


def related(call: Call, request: pb.RelatedRequest) -> pb.RelatedResponse:
    build, start = read_page_token(request.page_token, request.build)
    snapshot, relation = call.snapshot(build), relation_of(request.relation)
    if request.direction and relation != Relation.HIERARCHY:
        raise InvalidInputError("only a hierarchy has a direction")
    first, seeds = _resolve(call, snapshot, request.term, request.seeds)
    return _page(call, request, first, Seeds(snapshot, seeds), relation, start, DIRECTIONS.get(request.direction))


def all_related(call: Call, request: pb.AllRelatedRequest) -> pb.AllRelatedResponse:
    snapshot = call.snapshot(request.build)
    first = resolve_seed(snapshot, request.term, call.generation)
    seeds = Seeds(snapshot, [first.seed])
    return pb.AllRelatedResponse(
        build=snapshot.id, lists=[_page(call, request, first, seeds, relation) for relation in Relation]
    )


def _page(
    call: Call,
    request: pb.RelatedRequest | pb.AllRelatedRequest,
    first: Resolved,
    seeds: Seeds,
    relation: Relation,
    start: int = 0,
    direction: Direction | None = None,
) -> pb.RelatedResponse:
    snapshot, limit = seeds.snapshot, page_size(request.limit)
    verdicts = verdicts_on(call, snapshot, first.seed, relation, request.concept)
    hidden = _by_candidate(verdicts) if request.hide_settled else {}
    # Positions count the hidden candidates too, so that a decision between two pages skips nothing.
    found = Ranking(relation, seeds).top(start + limit + len(hidden) + 1, _allowed(snapshot, request), direction)
    shown: Sequence[int] = range(start, len(found))
    if hidden:
        shown = [place for place in shown if found["term"][place] not in hidden]
    page = found[shown[:limit]] if hidden else found[start : start + limit]
    response = pb.RelatedResponse(
        build=snapshot.id,
        term=term_of(snapshot, first.seed).display,
        match=MATCHES[first.how],
        relation=RELATION_CODES[relation],
        on_request=_on_request(seeds),
        basis=basis_of(snapshot, first.seed, snapshot.ranked_by),
        ranker=snapshot.descriptions[relation],
        next_page_token=page_token(snapshot.id, shown[limit]) if len(shown) > limit else "",
    )
    snapshot.messages.fill(response, page, directed=relation == Relation.HIERARCHY)
    if verdicts:
        response.decisions.extend(decision_message(d, unresolved=id_ is None) for id_, d in verdicts[:MAX_PAGE])
        mark_verdicts(response.candidates, page, relation, verdicts)
    return response


def batch(call: Call, request: pb.BatchRequest) -> Iterator[pb.BatchResponse]:
    check_count(request.terms, "terms", MAX_BATCH)
    snapshot, limit = call.snapshot(request.build), page_size(request.limit)
    source, allowed = source_of(snapshot, request), _allowed(snapshot, request)
    step = min(200, max(1, _CANDIDATES_PER_MESSAGE // limit))
    for start in range(0, len(request.terms), step):
        check_deadline()
        texts, response = request.terms[start : start + step], pb.BatchResponse(build=snapshot.id)
        for text, term, status in zip(texts, *locate(snapshot, source, texts), strict=True):
            result = response.results.add(query=text[:1000], status=status)
            seed = term if term >= 0 else _phrase(call, snapshot, text)
            if isinstance(seed, Phrase):
                result.on_request = has_vector(snapshot, source, seed)
                result.status = pb.STATUS_OK if result.on_request else pb.STATUS_NO_VECTOR
            if seed is None or result.status != pb.STATUS_OK:
                continue
            result.term = term_of(snapshot, seed).display
            result.basis = basis_of(snapshot, seed, models_of(snapshot, source))
            found = Ranking(source, Seeds(snapshot, [seed])).top(limit, allowed)
            snapshot.messages.fill(result, found, directed=source == Relation.HIERARCHY)
            if isinstance(source, Relation) and (verdicts := verdicts_on(call, snapshot, seed, source)):
                mark_verdicts(result.candidates, found, source, verdicts)
        yield response


def rank(call: Call, request: pb.RankRequest) -> pb.RankResponse:
    texts = [text for query in request.queries for text in (query.term, *query.targets)]
    check_count(texts, "queries and targets")
    snapshot = call.snapshot(request.build)
    source, allowed = source_of(snapshot, request), snapshot.dictionary.allowed(request.filter)
    ids, statuses = (
        dict(zip(texts, column, strict=True)) for column in locate(snapshot, source, texts, exact=request.exact)
    )
    response = pb.RankResponse(build=snapshot.id)
    for query in request.queries:
        check_deadline()
        term, targets = ids[query.term], [ids[text] for text in query.targets]
        found = [target for target in targets if target >= 0]
        ranks = Ranking(source, Seeds(snapshot, [term])).ranks(found, allowed) if term >= 0 else []
        places = dict(zip(found, ranks, strict=False))
        response.results.add(
            status=statuses[query.term],
            ranks=[places.get(target, 0) for target in targets],
            targets=[snapshot.terms[target].display if places.get(target) else "" for target in targets],
            learnt=isinstance(source, Relation) and (source, term) in snapshot.learnt(),
            seen=isinstance(source, Relation) and _seen(snapshot, query),
        )
    return response


def verdicts_on(call: Call, snapshot: Snapshot, seed: Seed, relation: Relation, concept: str = "") -> list[PairVerdict]:
    term = seed.term.key if isinstance(seed, Phrase) else seed
    return snapshot.verdict_index.verdicts(term, relation, call.generation, concept)


def mark_verdicts(
    candidates: Sequence[pb.Candidate], found: Records, relation: Relation, verdicts: Sequence[PairVerdict]
) -> None:
    settled = _by_candidate(verdicts)
    for candidate, term in zip(candidates, found["term"].tolist(), strict=True):
        if term in settled:
            decision = settled[term]
            candidate.verdict = verdict_in(relation, decision)
            if relation == decision.accepted_as and decision.link.direction:  # the editor's, over the corpus's
                candidate.direction = DIRECTION_CODES[decision.link.direction]
                candidate.partitive = decision.partitive


def _by_candidate(verdicts: Sequence[PairVerdict]) -> Mapping[int, Decision]:
    return {id_: decision for id_, decision in verdicts if id_ is not None}


def _resolve(call: Call, snapshot: Snapshot, term: str, others: Sequence[str]) -> tuple[Resolved, list[Seed]]:
    """The first as it was resolved, and all of them."""
    if not others:
        first = resolve_seed(snapshot, term, call.generation)
        return first, [first.seed]
    check_count(others, "seeds", MAX_SEEDS)
    found = [resolve_seed(snapshot, text, call.generation) for text in dict.fromkeys((*filter(None, [term]), *others))]
    return found[0], list(dict.fromkeys(resolved.seed for resolved in found))


def _phrase(call: Call, snapshot: Snapshot, text: str) -> Phrase | None:
    check_deadline()
    return None if snapshot.dictionary.find(text) else find_phrase(snapshot, text, call.generation)


def _on_request(seeds: Seeds) -> bool:
    return Phrase in map(type, seeds.all)


def _seen(snapshot: Snapshot, query: pb.RankRequest.Query) -> bool:
    seen = snapshot.part("seen", lambda: frozenset(snapshot.rankers.seen))
    return any(pair_digest(snapshot.language, query.term, target) in seen for target in query.targets)


def _allowed(
    snapshot: Snapshot, request: pb.NeighboursRequest | pb.RelatedRequest | pb.AllRelatedRequest | pb.BatchRequest
) -> Mask | None:
    return snapshot.dictionary.allowed(request.filter) if request.HasField("filter") else None
