"""The RPCs of EquivalentService."""

from service.rpc import Rpc

RPCS: dict[str, Rpc] = {}
