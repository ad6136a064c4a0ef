"""Edit concepts, by steps that make one change."""

from service.call import Call
from service.limits import check_count
from service.rpcs.termbase.access import author_of, language_of, write
from service.rpcs.termbase.messages import KINDS, change_messages, concept_messages, concept_of, state_of, term_of
from termspace import pb
from termspace.errors import InvalidInputError
from termspace.store.termbase.edit import Edit
from termspace.termbase import operations, reviewing
from termspace.termbase.changes import Action
from termspace.termbase.links import Edge
from termspace.termbase.model import LinkKind

_MOST_STEPS = 1000
_STEPS_IN_SUMMARY = 3


def edit_termbase(call: Call, request: pb.EditTermbaseRequest) -> pb.EditTermbaseResponse:
    check_count(request.steps, "steps", _MOST_STEPS)
    if not request.steps:
        raise InvalidInputError("an edit needs at least one step")
    language = language_of(call)
    with write(call, author_of(call, request)) as edit:
        change = edit.repeated(Action.EDIT)
        if change is None:
            done = [_take(edit, step, language) for step in request.steps]
            if len(done) > _STEPS_IN_SUMMARY:
                done[_STEPS_IN_SUMMARY:] = [f"And {len(done) - _STEPS_IN_SUMMARY:,} more"]
            change = edit.record(Action.EDIT, ". ".join(done))
        return pb.EditTermbaseResponse(
            change=change_messages(edit.stored, [change])[0],
            concepts=concept_messages(edit.stored, change.concepts, language),
        )


def _take(edit: Edit, step: pb.EditTermbaseRequest.Step, language: str) -> str:
    match step.WhichOneof("operation"):
        case "create":
            return operations.create(edit, concept_of(step.create, language))
        case "replace":
            return operations.overwrite(edit, concept_of(step.replace, language))
        case "amend":
            return operations.amend(edit, concept_of(step.amend, language))
        case "link":
            link = step.link
            return operations.link(edit, Edge(link.source, _kind(link), link.target, link.term, link.related))
        case "unlink":
            link = step.unlink
            return operations.unlink(edit, link.source, _kind(link) if link.kind else None, link.target)
        case "merge":
            return operations.merge(edit, step.merge.concept, step.merge.other, language)
        case "split":
            return operations.split(edit, step.split.concept, [term_of(term, language) for term in step.split.terms])
        case "delete":
            return operations.delete(edit, step.delete)
        case "review":
            return reviewing.set_state(edit, step.review.concept, state_of(step.review.state))
        case "comment":
            return reviewing.add_comment(edit, step.comment.concept, step.comment.text)
        case "remove_comments":
            return reviewing.remove_comments(edit, step.remove_comments.concept, step.remove_comments.change)
    raise InvalidInputError("each step needs an operation")


def _kind(link: pb.ConceptLink) -> LinkKind:
    if link.kind not in KINDS:
        raise InvalidInputError(f"kind must be one of {', '.join(map(pb.LinkKind.Name, KINDS))}")
    return KINDS[link.kind]
