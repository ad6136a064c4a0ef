"""The RPCs of ExtractionService."""

from service.rpc import Rpc

RPCS: dict[str, Rpc] = {}
