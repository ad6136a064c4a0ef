"""The RPCs of TermbaseService."""

from service.rpc import Rpc

RPCS: dict[str, Rpc] = {}
