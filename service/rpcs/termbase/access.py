"""How a call reads and writes its space's termbase."""

import hashlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from typing import Any

from service.call import Call
from termspace.errors import InvalidInputError
from termspace.language.codes import code_of
from termspace.language.dictionary import is_valid
from termspace.language.term import MAX_TERM_LENGTH
from termspace.store.termbase.edit import Edit
from termspace.store.termbase.joining import check_membership
from termspace.store.termbase.stored import Stored, reading
from termspace.store.termbase.turns import writing
from termspace.termbase.changes import ANONYMOUS, Author

LAST_ID = 2**31 - 1


def editor_of(call: Call, name: str) -> str:
    if name.strip() and not is_valid(name):
        raise InvalidInputError(f"an editor's name may have {MAX_TERM_LENGTH} printable characters at most")
    return call.token.name if call.token else name.strip() or ANONYMOUS


def author_of(call: Call, request: Any) -> Author:
    """For any request with an `editor` and a `request_id`."""
    if request.request_id and not is_valid(request.request_id):
        raise InvalidInputError(f"a request_id may have {MAX_TERM_LENGTH} printable characters at most")
    asked, revision = copy(request), None
    if "revision" in request.DESCRIPTOR.fields_by_name and request.HasField("revision"):
        revision = min(request.revision, LAST_ID)
        asked.ClearField("revision")
    digest = hashlib.sha256(asked.SerializeToString(deterministic=True)).digest()
    return Author(editor_of(call, request.editor), revision, request.request_id, digest)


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
        check_membership(edit.stored, call.space)
        yield edit
    call.catalogue.edited(call.termbase)
