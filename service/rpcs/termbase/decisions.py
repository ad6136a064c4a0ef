"""Record, undo and list editors' decisions on pairs of terms."""

from collections.abc import Sequence

from service.builds.snapshot import Snapshot
from service.call import Call, page_token, read_page_token
from service.limits import page_size
from service.messages import decision_message, relation_of
from service.rpc import Access, Caching, Rpc
from service.rpcs.termbase.access import LAST_ID, author_of, editor_of, language_of, read, refuse_nul, write
from service.rpcs.termbase.files import export
from termspace import pb
from termspace.base.text import normalise
from termspace.errors import InvalidInputError, NotFoundError
from termspace.language.dictionary import is_valid
from termspace.language.lookup import How
from termspace.language.matching import spellings_of
from termspace.language.term import MAX_TERM_LENGTH
from termspace.relations.kinds import Direction, Link, Relation
from termspace.store.termbase import deciding, undoing
from termspace.store.termbase.decisions import Decision
from termspace.store.termbase.records import Author
from termspace.store.termbase.stored import Stored
from termspace.termbase.model import check_text
from termspace.termbase.pairs import terms_in
from termspace.wire import DIRECTIONS


def decide(call: Call, request: pb.DecideRequest) -> pb.DecideResponse:
    snapshot = call.snapshot()
    language = language_of(call)
    relation = relation_of(request.relation)
    accepted_as = _accepted_as(request, relation)
    direction = DIRECTIONS.get(request.direction) if accepted_as == Relation.HIERARCHY else None
    texts = [_checked(request.term), _checked(request.related)]
    if not request.as_typed:
        with read(call) as stored:
            known = [_in_termbase(snapshot, stored, language, text) for text in texts]
        texts = [found or _in_corpus(snapshot, text) for found, text in zip(known, texts, strict=True)]
    if texts[0] == texts[1]:
        raise InvalidInputError("a term cannot be related to itself")
    link = Link(term=texts[0], related=texts[1], relation=relation, direction=direction or Direction.UNKNOWN)
    with write(call, author_of(call, request)) as edit:
        decision = deciding.decide(edit, call.space, language, link, accepted_as, partitive=request.partitive)
    return pb.DecideResponse(decision=_message(snapshot, decision))


def undo(call: Call, request: pb.UndoRequest) -> pb.UndoResponse:
    with write(call, Author(editor_of(call, request.editor))) as edit:
        if not edit.decisions("decisions_by_id", ids=[request.id]):
            raise NotFoundError(f"the space '{call.space}' has no decision {request.id}")
        undoing.undo(edit, request.id)
        [decision] = edit.decisions("decisions_by_id", ids=[request.id])
    return pb.UndoResponse(decision=decision_message(decision))


def list_decisions(call: Call, request: pb.ListDecisionsRequest) -> pb.ListDecisionsResponse:
    refuse_nul(request.term)
    snapshot = call.snapshot()
    limit = page_size(request.limit)
    page = {"space": call.space, "before": read_page_token(request.page_token)[1] or LAST_ID, "limit": limit + 1}
    with read(call) as stored:
        if request.term:
            listed = stored.decisions("page_of_decisions_on_terms", keys=_keys(snapshot, request.term), **page)
        else:
            listed = stored.decisions("page_of_decisions", **page)
    return pb.ListDecisionsResponse(
        decisions=[_message(snapshot, decision) for decision in listed[:limit]],
        next_page_token=page_token(0, listed[limit - 1].id) if len(listed) > limit else "",
    )


def _message(snapshot: Snapshot, decision: Decision) -> pb.Decision:
    texts = (decision.link.term, decision.link.related)
    return decision_message(decision, unresolved=None in map(snapshot.verdict_index.find, texts))


def _checked(text: str) -> str:
    if not (is_valid(text) and is_valid(normalise(text))):
        raise InvalidInputError(f"a term must have 1 to {MAX_TERM_LENGTH} printable characters")
    return check_text(text)


def _keys(snapshot: Snapshot, text: str) -> Sequence[str]:
    """The normalised texts under which the same term may have been recorded."""
    term = snapshot.verdict_index.find(text)
    if term is None:
        return [normalise(text)]
    plurals = (key for key in spellings_of(snapshot.terms[term]) if snapshot.verdict_index.find(key) == term)
    return [normalise(text), normalise(snapshot.terms[term].key), *plurals]


def _in_termbase(snapshot: Snapshot, stored: Stored, language: str, text: str) -> str | None:
    """How the termbase spells the term, if it has it."""
    term = snapshot.verdict_index.find(text)
    keys = _keys(snapshot, text)
    recorded = [own.text for concept in stored.named(language, keys).values() for own in terms_in(concept, language)]
    same = [own for own in recorded if normalise(own) in keys and snapshot.verdict_index.find(own) == term]
    return min(same, key=lambda own: (own != text, normalise(own) != keys[0]), default=None)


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
