"""Store proposed entries, as one change."""

from service.call import Call
from service.limits import check_count
from service.rpcs.termbase.access import author_of, language_of, write
from service.rpcs.termbase.messages import change_messages, concept_messages
from termspace import pb
from termspace.entries.accepting import accept_entries
from termspace.errors import InvalidInputError
from termspace.termbase.changes import Action
from termspace.wire import MAX_PAGE


def accept(call: Call, request: pb.AcceptEntriesRequest) -> pb.AcceptEntriesResponse:
    check_count(request.entries, "entries", MAX_PAGE)
    if not request.entries:
        raise InvalidInputError("send at least one entry")
    language = language_of(call)
    with write(call, author_of(call, request)) as edit:
        change = edit.repeated(Action.EDIT)
        if change is None:
            summary = accept_entries(edit, request.entries, language)
            if not edit.delta():
                return pb.AcceptEntriesResponse()
            change = edit.record(Action.EDIT, summary)
        return pb.AcceptEntriesResponse(
            change=change_messages(edit.stored, [change])[0],
            concepts=concept_messages(edit.stored, change.concepts, language),
        )
