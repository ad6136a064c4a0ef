"""Record, undo, list and export editors' decisions."""

from collections.abc import Iterator

from service.call import Call, page_token, read_page_token
from service.dictionary import is_valid
from service.limits import page_size
from service.messages import decision_message, relation_of
from service.rpc import Access, Caching, Rpc
from termspace import pb
from termspace.errors import InvalidInputError
from termspace.relations import Direction, Link, Relation
from termspace.store import decisions
from termspace.termbase import WRITERS
from termspace.terms import MAX_TERM_LENGTH, normalise
from termspace.wire import DIRECTIONS

_BYTES_PER_MESSAGE = 2**20


def decide(call: Call, request: pb.DecideRequest) -> pb.DecideResponse:
    snapshot, relation = call.snapshot(), relation_of(request.relation)
    term, related = (
        snapshot.terms[snapshot.dictionary.resolve(text).term].display for text in (request.term, request.related)
    )
    if term == related:
        raise InvalidInputError("a term cannot be related to itself")
    accepted_as = _accepted_as(request, relation)
    direction = DIRECTIONS.get(request.direction, Direction.UNKNOWN)
    link = Link(
        term=term,
        related=related,
        relation=relation,
        direction=direction if accepted_as == Relation.HIERARCHY else Direction.UNKNOWN,
    )
    decision = decisions.decide(call.catalogue.database, call.active, link, accepted_as, _editor(call, request.editor))
    call.catalogue.edited(call.termbase)
    return pb.DecideResponse(decision=decision_message(decision))


def undo(call: Call, request: pb.UndoRequest) -> pb.UndoResponse:
    decision = decisions.undo(call.catalogue.database, call.active, request.id, _editor(call, request.editor))
    call.catalogue.edited(call.termbase)
    return pb.UndoResponse(decision=decision_message(decision))


def list_decisions(call: Call, request: pb.ListDecisionsRequest) -> pb.ListDecisionsResponse:
    _, before = read_page_token(request.page_token)
    limit = page_size(request.limit)
    find = call.snapshot().dictionary.find

    def identity(text: str) -> int | str:
        return found.term if (found := find(text)) else normalise(text)

    wanted = identity(request.term)
    listed = [
        decision
        for decision in reversed(decisions.read_decisions(call.catalogue.database, call.space))
        if (not before or decision.id < before) and (not request.term or identity(decision.link.term) == wanted)
    ]
    return pb.ListDecisionsResponse(
        decisions=[
            decision_message(d, unresolved=not (find(d.link.term) and find(d.link.related))) for d in listed[:limit]
        ],
        next_page_token=page_token(0, listed[limit - 1].id) if len(listed) > limit else "",
    )


def export(call: Call, request: pb.ExportRequest) -> Iterator[pb.ExportResponse]:
    if request.format not in WRITERS:
        raise InvalidInputError(f"format must be one of {', '.join(WRITERS)}")
    verdicts = decisions.verdicts(decisions.read_decisions(call.catalogue.database, call.space))
    data = WRITERS[request.format]([link for link, accepted in verdicts if accepted], call.active.language)
    for start in range(0, len(data), _BYTES_PER_MESSAGE):
        yield pb.ExportResponse(data=data[start : start + _BYTES_PER_MESSAGE])


def _accepted_as(request: pb.DecideRequest, relation: Relation) -> Relation | None:
    if request.verdict == pb.VERDICT_RELABELLED:
        return relation_of(request.new_relation, "new_relation")
    if request.verdict not in (pb.VERDICT_ACCEPTED, pb.VERDICT_REJECTED):
        raise InvalidInputError("verdict must be VERDICT_ACCEPTED, VERDICT_REJECTED or VERDICT_RELABELLED")
    if request.new_relation:
        raise InvalidInputError("new_relation goes with VERDICT_RELABELLED")
    return relation if request.verdict == pb.VERDICT_ACCEPTED else None


def _editor(call: Call, name: str) -> str:
    if name.strip() and not is_valid(name):
        raise InvalidInputError(f"an editor's name may have {MAX_TERM_LENGTH} printable characters at most")
    return call.token.name if call.token else name.strip() or "anonymous"


RPCS = {
    "Decide": Rpc(decide, Access.EDIT, Caching.NEVER),
    "Undo": Rpc(undo, Access.EDIT, Caching.NEVER),
    "ListDecisions": Rpc(list_decisions, Access.READ, Caching.NEVER),
    "Export": Rpc(export, Access.READ, Caching.NEVER),
}
