"""The RPCs on pairs of terms. They find the texts that are meant, and leave the rest to the termbase."""

from service.builds.snapshot import Snapshot
from service.call import Call, page_token, read_page_token
from service.limits import check_term, page_size
from service.messages import decision_message, relation_of
from service.rpc import Access, Caching, Rpc
from service.rpcs.termbase.access import LAST_ID, author_of, editor_of, language_of, read, refuse_nul, write
from service.rpcs.termbase.exporting import export
from termspace import pb
from termspace.base.text import normalise
from termspace.errors import InvalidInputError, NotFoundError
from termspace.language.lookup import How
from termspace.language.matching import same_term, term_stem
from termspace.relations.kinds import Direction, Link, Relation
from termspace.termbase import deciding
from termspace.termbase.changes import Action, Author
from termspace.termbase.model import check_text
from termspace.termbase.verdicts import Decision
from termspace.wire import DIRECTIONS


def decide(call: Call, request: pb.DecideRequest) -> pb.DecideResponse:
    relation = relation_of(request.relation)
    accepted_as = _accepted_as(request, relation)
    direction = DIRECTIONS.get(request.direction) if accepted_as == Relation.HIERARCHY else None
    term = _text_meant(call, request.term, request.concept, as_typed=request.as_typed)
    related = _text_meant(call, request.related, request.related_concept, as_typed=request.as_typed)
    asked = Decision(
        space=call.space,
        language=language_of(call),
        link=Link(term=term, related=related, relation=relation, direction=direction or Direction.UNKNOWN),
        concept=request.concept,
        related_concept=request.related_concept,
        accepted_as=accepted_as,
        partitive=request.partitive,
    )
    with write(call, author_of(call, request)) as edit:
        if change := edit.repeated(Action.DECIDE):
            decision = edit.stored.decisions([change.id])[change.id]
        elif (decision := deciding.decide(edit, asked)).id == edit.id:
            edit.record_decision(decision)
    return pb.DecideResponse(decision=_message(call.snapshot(), decision))


def undo(call: Call, request: pb.UndoRequest) -> pb.UndoResponse:
    with write(call, Author(editor_of(call, request.editor))) as edit:
        if not edit.stored.decisions([request.id]):
            raise NotFoundError(f"the space '{call.space}' has no decision {request.id}")
        edit.undo(request.id)
        return pb.UndoResponse(decision=decision_message(edit.stored.decisions([request.id])[request.id]))


def list_decisions(call: Call, request: pb.ListDecisionsRequest) -> pb.ListDecisionsResponse:
    refuse_nul(request.term)
    limit = page_size(request.limit)
    before = min(read_page_token(request.page_token)[1] or LAST_ID, LAST_ID)
    with read(call) as stored:
        if request.term:
            rows = stored.rows("decisions_on_stem", space=call.space, stem=term_stem(request.term))
            ids = [id_ for id_, *texts in rows if id_ < before and _has_term(texts, request.term, language_of(call))]
        else:
            ids = [id_ for (id_,) in stored.rows("page_of_decisions", space=call.space, before=before, limit=limit + 1)]
        listed = list(stored.decisions(sorted(ids, reverse=True)[: limit + 1]).values())
    return pb.ListDecisionsResponse(
        decisions=[_message(call.snapshot(), decision) for decision in listed[:limit]],
        next_page_token=page_token(0, listed[limit - 1].id) if len(listed) > limit else "",
    )


def _has_term(texts: list[str], term: str, language: str) -> bool:
    return any(normalise(text) == normalise(term) or same_term(text, term, language) for text in texts)


def _message(snapshot: Snapshot, decision: Decision) -> pb.Decision:
    texts = (decision.link.term, decision.link.related)
    return decision_message(decision, unresolved=None in map(snapshot.verdict_index.find, texts))


def _text_meant(call: Call, text: str, concept: str, *, as_typed: bool) -> str:
    """It may be left out where the concept is named."""
    if text or not concept:
        check_term(text)
        check_term(normalise(text))
    check_text(text)
    snapshot = call.snapshot()
    if as_typed or concept or snapshot.verdict_index.has_term(text, call.generation):
        return text
    return _in_corpus(snapshot, text)


def _in_corpus(snapshot: Snapshot, text: str) -> str:
    """A term in its usual spelling, or a word of the corpus as it was typed. It never becomes another word."""
    if (term := snapshot.verdict_index.find(text)) is not None:
        return snapshot.terms[term].display
    dictionary = snapshot.dictionary
    found = dictionary.find(text)
    if (found and found.how == How.INFLECTED) or dictionary.why_missing([text])[text] == pb.STATUS_TOO_RARE:
        return " ".join(text.split())
    try:
        near = snapshot.terms[dictionary.resolve(text).term].display
        cause = f"'{text}' is not in the corpus. Did you mean: {near}?"
    except NotFoundError as error:
        cause = str(error)
    raise NotFoundError(f"{cause} (--as-typed records any text)")


def _accepted_as(request: pb.DecideRequest, relation: Relation) -> Relation | None:
    if request.verdict == pb.VERDICT_RELABELLED:
        return relation_of(request.new_relation, "new_relation")
    if request.verdict not in (pb.VERDICT_ACCEPTED, pb.VERDICT_REJECTED):
        raise InvalidInputError("verdict must be VERDICT_ACCEPTED, VERDICT_REJECTED or VERDICT_RELABELLED")
    if request.new_relation:
        raise InvalidInputError("new_relation goes with VERDICT_RELABELLED")
    return relation if request.verdict == pb.VERDICT_ACCEPTED else None


RPCS = {
    "Decide": Rpc(decide, Access.EDIT, Caching.NEVER),
    "Undo": Rpc(undo, Access.EDIT, Caching.NEVER),
    "ListDecisions": Rpc(list_decisions, Access.READ, Caching.NEVER),
    "Export": Rpc(export, Access.READ, Caching.NEVER),
}
