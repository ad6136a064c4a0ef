"""The RPCs of CheckService."""

from service.rpc import Access, Caching, Rpc
from service.rpcs.checking import answering

RPCS = {
    "CheckText": Rpc(answering.check_text, Access.READ, Caching.NEVER),
    "CheckDocument": Rpc(answering.check_document, Access.READ, Caching.NEVER),
}
