"""Join a term and its equivalent in one concept."""

from service.call import Call
from service.limits import check_term
from service.rpcs.termbase.access import author_of, language_of, write
from service.rpcs.termbase.messages import change_messages, concept_messages
from service.rpcs.translations.spaces import other_side
from termspace import pb
from termspace.termbase.changes import Action
from termspace.termbase.equivalents import join_equivalent
from termspace.termbase.model import ConceptTerm, Passage
from termspace.termbase.naming import term_named


def accept_equivalent(call: Call, request: pb.AcceptEquivalentRequest) -> pb.AcceptEquivalentResponse:
    other = other_side(call, request.to)
    check_term(request.term, "the term")
    check_term(request.equivalent, "the equivalent")
    term = ConceptTerm(text=request.term, language=language_of(call), contexts=_contexts(request.context))
    contexts = _contexts(request.equivalent_context)
    equivalent = ConceptTerm(text=request.equivalent, language=language_of(other), contexts=contexts)
    response = pb.AcceptEquivalentResponse()
    with write(call, author_of(call, request)) as edit:
        if change := edit.repeated(Action.EDIT):
            concepts = edit.concepts(change.concepts).values()
            ids = [concept.id for concept in concepts if term_named(concept, term.text, term.language)]
        else:
            ids = [join_equivalent(edit, term, equivalent, request.concept, request.equivalent_concept)]
            if edit.delta():
                change = edit.record(Action.EDIT, f"Took '{equivalent.text}' as the equivalent of '{term.text}'")
        if change:
            response.change.CopyFrom(change_messages(edit.stored, [change])[0])
        for message in concept_messages(edit.stored, ids[:1], term.language):
            response.concept.CopyFrom(message)
    if other.termbase != call.termbase:
        response.notice = f"'{other.space}' has another termbase, '{other.termbase}', which is unchanged."
    return response


def _contexts(message: pb.Concept.Passage) -> tuple[Passage, ...]:
    return (Passage(text=message.text, source=message.source),) if message.text else ()
