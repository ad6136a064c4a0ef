"""The RPCs of EntryService."""

from service.rpc import Access, Caching, Rpc
from service.rpcs.entries.accepting import accept
from service.rpcs.entries.proposing import propose

RPCS: dict[str, Rpc] = {
    # It reads equivalents, which are never cached.
    "ProposeEntries": Rpc(propose, Access.READ, Caching.NEVER),
    "AcceptEntries": Rpc(accept, Access.EDIT, Caching.NEVER),
}
