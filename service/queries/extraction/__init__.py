"""The RPCs of ExtractionService."""

from typing import NoReturn

from service.call import Call
from service.rpc import Access, Caching, Rpc
from termspace.errors import NotFoundError


def _no_candidates(call: Call, _: object) -> NoReturn:
    raise NotFoundError(f"build {call.active.id} has no term candidates")


RPCS: dict[str, Rpc] = {
    "ListTermCandidates": Rpc(_no_candidates, Access.READ, Caching.NEVER),
    "ExportTermCandidates": Rpc(_no_candidates, Access.READ, Caching.NEVER),
    "Sift": Rpc(_no_candidates, Access.EDIT, Caching.NEVER),
    "UndoSift": Rpc(_no_candidates, Access.EDIT, Caching.NEVER),
}
