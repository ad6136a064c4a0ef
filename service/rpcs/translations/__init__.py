"""The RPCs of EquivalentService."""

from service.rpc import Access, Caching, Rpc
from service.rpcs.translations.accepting import accept_equivalent
from service.rpcs.translations.proposing import equivalents

RPCS: dict[str, Rpc] = {
    # A cached answer can depend on one termbase only, and this one reads both spaces'.
    "Equivalents": Rpc(equivalents, Access.READ, Caching.NEVER),
    "AcceptEquivalent": Rpc(accept_equivalent, Access.EDIT, Caching.NEVER),
}
