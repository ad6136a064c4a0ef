"""How a call reads and writes its space's termbase."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from service.call import Call
from termspace import pb
from termspace.errors import InvalidInputError
from termspace.language.codes import code_of
from termspace.language.dictionary import is_valid
from termspace.language.term import MAX_TERM_LENGTH
from termspace.store.termbase.edit import Edit, writing
from termspace.store.termbase.joining import check_membership
from termspace.store.termbase.records import ANONYMOUS, Author
from termspace.store.termbase.stored import Stored, reading

LAST_ID = 2**31 - 1


def editor_of(call: Call, name: str) -> str:
    if name.strip() and not is_valid(name):
        raise InvalidInputError(f"an editor's name may have {MAX_TERM_LENGTH} printable characters at most")
    return call.token.name if call.token else name.strip() or ANONYMOUS


def author_of(call: Call, request: pb.DecideRequest | pb.EditTermbaseRequest | pb.ImportTermbaseRequest) -> Author:
    if request.request_id and not is_valid(request.request_id):
        raise InvalidInputError(f"a request_id may have {MAX_TERM_LENGTH} printable characters at most")
    revision = min(request.revision, LAST_ID) if request.HasField("revision") else None
    return Author(editor_of(call, request.editor), revision, request.request_id)


def language_of(call: Call) -> str:
    return code_of(call.active.language)


def languages_of(call: Call) -> list[str]:
    """Those of the spaces that share the termbase, the caller's first."""
    sharing = (code_of(build.language) for build in call.view.active.values() if build.termbase == call.termbase)
    return list(dict.fromkeys([language_of(call), *sharing]))


def refuse_nul(*texts: str) -> None:
    if any("\0" in text for text in texts):
        raise InvalidInputError("the request holds a NUL character; remove it")


def read(call: Call) -> AbstractContextManager[Stored]:
    return reading(call.catalogue.database, call.termbase)


@contextmanager
def write(call: Call, author: Author) -> Iterator[Edit]:
    with writing(call.catalogue.database, call.termbase) as connection:
        edit = Edit(connection, call.termbase, author)
        check_membership(edit, call.space)
        yield edit
    call.catalogue.edited(call.termbase)
