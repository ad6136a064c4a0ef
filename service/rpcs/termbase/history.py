"""List changes, and undo them."""

from service.call import Call, page_token, read_page_token
from service.limits import page_size
from service.rpcs.termbase.access import LAST_ID, editor_of, read, refuse_nul, write
from service.rpcs.termbase.messages import change_messages
from termspace import pb
from termspace.base.deadline import check_deadline
from termspace.errors import InvalidInputError
from termspace.termbase.changes import Action, Author


def list_changes(call: Call, request: pb.ListChangesRequest) -> pb.ListChangesResponse:
    filters = {name: getattr(request, name) for name in ("editor", "concept", "action", "query")}
    refuse_nul(*filters.values())
    if request.action not in ("", *Action):
        raise InvalidInputError(f"action must be one of {', '.join(Action)}")
    before = min(read_page_token(request.page_token)[1] or LAST_ID, LAST_ID)
    after = min(request.after_revision, LAST_ID)
    limit = page_size(request.limit)
    found: list[pb.Change] = []
    with read(call) as stored:
        revision = stored.revision()
        while len(found) <= limit:
            check_deadline()
            ids = [
                id_ for (id_,) in stored.rows("page_of_changes", after=after, before=before, limit=limit + 1, **filters)
            ]
            if not ids:
                break
            found += [c for c in change_messages(stored, stored.changes(ids)) if c.stands or not request.standing]
            before = ids[-1]
    token = page_token(0, found[limit - 1].id) if len(found) > limit else ""
    return pb.ListChangesResponse(changes=found[:limit], next_page_token=token, revision=revision)


def undo_change(call: Call, request: pb.UndoChangeRequest) -> pb.UndoChangeResponse:
    with write(call, Author(editor_of(call, request.editor))) as edit:
        return pb.UndoChangeResponse(change=change_messages(edit.stored, [edit.undo(request.id)])[0])
