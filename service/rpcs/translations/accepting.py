"""Join a term and its equivalent in one concept."""

from collections.abc import Mapping, Sequence

from service.call import Call
from service.rpcs.termbase.access import editor_of, language_of, refuse_nul, write
from service.rpcs.termbase.messages import change_messages, concept_messages
from service.rpcs.translations.spaces import other_side
from termspace import pb
from termspace.base.text import normalise
from termspace.errors import InvalidInputError
from termspace.language.dictionary import is_valid
from termspace.language.term import MAX_TERM_LENGTH
from termspace.store.termbase import operations
from termspace.store.termbase.edit import Edit
from termspace.store.termbase.records import Action, Author, name_of
from termspace.termbase.model import Concept, Term
from termspace.termbase.pairs import terms_in

_CONCEPTS_NAMED = 8


def accept_equivalent(call: Call, request: pb.AcceptEquivalentRequest) -> pb.AcceptEquivalentResponse:
    other = other_side(call, request.to)
    refuse_nul(request.concept)
    texts = {"term": request.term, "equivalent": request.equivalent, "request_id": request.request_id or "none"}
    for field, text in texts.items():
        if not is_valid(text):
            raise InvalidInputError(f"the {field} must have 1 to {MAX_TERM_LENGTH} printable characters")
    term = Term(text=request.term, language=language_of(call))
    equivalent = Term(text=request.equivalent, language=language_of(other))
    response = pb.AcceptEquivalentResponse()
    with write(call, Author(editor_of(call, request.editor), None, request.request_id)) as edit:
        if change := edit.repeated(Action.EDIT):
            ids = list(change.concepts)
        else:
            ids = [_join(edit, term, equivalent, request.concept)]
            if edit.has_written:
                change = edit.record(Action.EDIT, f"Took '{equivalent.text}' as the equivalent of '{term.text}'")
        if change:
            response.change.CopyFrom(change_messages(edit, [change])[0])
        holding = [id_ for id_, concept in edit.concepts(ids).items() if _has(concept, term)]
        for message in concept_messages(edit, holding[:1], term.language):
            response.concept.CopyFrom(message)
    if other.termbase != call.termbase:
        response.notice = f"'{other.space}' has another termbase, '{other.termbase}', which is unchanged."
    return response


def _join(edit: Edit, term: Term, equivalent: Term, meant: str) -> str:
    """Returns the concept that has both."""
    if meant:
        concept = edit.concept(meant)
        if not (_has(concept, term) or _has(concept, equivalent)):
            raise InvalidInputError(f"the concept '{name_of(concept)}' has neither term")
        return _complete(edit, concept, (term, equivalent))
    ours, theirs = (edit.named(one.language, [normalise(one.text)]) for one in (term, equivalent))
    if shared := [id_ for id_ in ours if id_ in theirs]:
        return shared[0]
    if not (ours or theirs):
        id_ = operations.new_id()
        operations.create(edit, Concept(id=id_, terms=(term, equivalent)))
        return id_
    # To bring in the terms that the equivalent has already would make them synonyms, which nobody has said.
    paired = any(terms_in(concept, term.language) for concept in theirs.values())
    if len(ours) > 1 or len(theirs) > 1 or paired:
        raise InvalidInputError(f"name the concept that is meant, one of: {_described(ours | theirs, term.language)}")
    concept, *others = (ours | theirs).values()
    for other in others:
        operations.merge(edit, concept.id, other.id, term.language)
    return _complete(edit, edit.concept(concept.id), (term, equivalent))


def _complete(edit: Edit, concept: Concept, terms: Sequence[Term]) -> str:
    if lacking := tuple(term for term in terms if not _has(concept, term)):
        operations.amend(edit, Concept(id=concept.id, terms=lacking))
    return concept.id


def _has(concept: Concept, term: Term) -> bool:
    return any(normalise(own.text) == normalise(term.text) for own in terms_in(concept, term.language))


def _described(concepts: Mapping[str, Concept], language: str) -> str:
    named = [f"{id_[:80]} ('{name_of(concept, language)[:60]}')" for id_, concept in concepts.items()]
    return ", ".join(named[:_CONCEPTS_NAMED])
