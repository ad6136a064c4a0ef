"""The RPCs of EquivalentService."""

from typing import NoReturn

from service.call import Call
from service.rpc import Access, Caching, Rpc
from termspace.errors import NotFoundError


def _unavailable(call: Call, request: object) -> NoReturn:
    raise NotFoundError("this service cannot match terms across languages yet")


RPCS: dict[str, Rpc] = {
    "Equivalents": Rpc(_unavailable, Access.READ, Caching.NEVER),
    "AcceptEquivalent": Rpc(_unavailable, Access.EDIT, Caching.NEVER),
}
