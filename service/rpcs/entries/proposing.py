"""Give the proposer what the builds, the termbase and the other RPCs know."""

from collections.abc import Collection, Iterable
from functools import partial

from service.builds.bridges import aligned_builds
from service.builds.snapshot import Snapshot
from service.builds.term_candidates import loaded_candidates
from service.call import Call
from service.limits import check_count, check_term, page_size
from service.rpcs.collocations import sketcher_of
from service.rpcs.entries.waiting import WaitingPage, waiting_page
from service.rpcs.relations.explanations import explain
from service.rpcs.relations.rankings import related
from service.rpcs.termbase.access import read
from service.rpcs.translations.proposing import equivalents
from service.rpcs.translations.spaces import other_side
from termspace import pb
from termspace.base.deadline import check_deadline
from termspace.entries.grammar import Grammar
from termspace.entries.parts import MOST_VALUES
from termspace.entries.proposing import EntryProposer, OtherLanguage
from termspace.entries.sources import EntrySources
from termspace.errors import InvalidInputError, NotFoundError
from termspace.language.codes import code_of
from termspace.termbase.links import Edge
from termspace.termbase.model import Concept
from termspace.termbase.verdicts import VerdictRecord
from termspace.wire import MAX_ENTRIES

_DEFAULT_PAGE = 10
_BROADER_TERMS = 3


def propose(call: Call, request: pb.ProposeEntriesRequest) -> pb.ProposeEntriesResponse:
    _check(request)
    page = WaitingPage(list(request.terms), "")
    if not request.terms:
        limit = page_size(request.limit, _DEFAULT_PAGE, MAX_ENTRIES)
        page = waiting_page(call, request.filter, limit, request.page_token)
    sources, other = _sources(call.snapshot()), _other_language(call, request.to) if request.to else None
    response = pb.ProposeEntriesResponse(build=call.active.id, next_page_token=page.next_page_token)
    termbase = _Termbase(call)
    response.revision = termbase.revision
    proposer = EntryProposer(sources=sources, termbase=termbase, broader=partial(_broader, call), other=other)
    for text in page.terms:
        check_deadline()
        try:
            response.entries.append(proposer.propose(text, request.concept, request.equivalent.strip()))
        except (InvalidInputError, NotFoundError) as problem:
            response.entries.add(term=text, problem=str(problem))
    return response


class _Termbase:
    """It takes a connection for each look-up. To hold one while other RPCs ask for theirs could drain the pool."""

    def __init__(self, call: Call) -> None:
        self._call = call
        with read(call) as stored:
            self.revision = stored.revision()

    def concepts(self, ids: Iterable[str]) -> dict[str, Concept]:
        with read(self._call) as stored:
            return stored.concepts(ids)

    def with_stems(self, stems: Collection[str]) -> dict[str, Concept]:
        with read(self._call) as stored:
            return stored.with_stems(stems)

    def edges_of(self, ids: Collection[str]) -> list[Edge]:
        with read(self._call) as stored:
            return stored.edges_of(ids)

    def verdicts_on(self, lookups: Collection[str]) -> dict[str, VerdictRecord]:
        with read(self._call) as stored:
            return stored.verdicts_on(lookups)


def _check(request: pb.ProposeEntriesRequest) -> None:
    check_count(request.terms, "terms", MAX_ENTRIES)
    for text in (*request.terms, *filter(None, [request.equivalent])):
        check_term(text)
    if (request.equivalent or request.concept) and len(request.terms) != 1:
        raise InvalidInputError("an equivalent or a concept goes with one term")
    if request.equivalent and not request.to:
        raise InvalidInputError("with an equivalent, name its space as `to`")


def _sources(snapshot: Snapshot) -> EntrySources:
    corpus, loaded, language = snapshot.corpus(), loaded_candidates(snapshot), code_of(snapshot.language)
    return EntrySources(
        language=language,
        corpus=corpus,
        candidates=loaded.candidates,
        spellings=loaded.spellings,
        quoter=snapshot.quoter(),
        sketcher=sketcher_of(snapshot),
        grammar=snapshot.part("grammar", lambda: Grammar(corpus, language)),
    )


def _other_language(call: Call, to: str) -> OtherLanguage:
    other = other_side(call, to)

    def candidates(term: str) -> list[pb.Equivalent]:
        try:
            return list(equivalents(call, pb.EquivalentsRequest(term=term, to=to, limit=MOST_VALUES)).candidates)
        except NotFoundError:
            return []

    parallel = aligned_builds(call.catalogue, call.active, other.active).bridge.parallel
    return OtherLanguage(sources=_sources(other.snapshot()), equivalents=candidates, parallel=parallel)


def _broader(call: Call, term: str) -> list[pb.ExplainResponse]:
    """Of kinds, not of parts, and none that an editor has rejected."""
    request = pb.RelatedRequest(
        term=term, relation=pb.RELATION_HIERARCHY, direction=pb.DIRECTION_BROADER, hide_settled=True, limit=MOST_VALUES
    )
    try:
        kinds = [one.term for one in related(call, request).candidates if not one.partitive][:_BROADER_TERMS]
        return [explain(call, pb.ExplainRequest(term=term, related=one, relation=request.relation)) for one in kinds]
    except NotFoundError:  # the term has no vector
        return []
