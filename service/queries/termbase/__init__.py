"""The RPCs of TermbaseService."""

from service.call import Call
from service.rpc import Access, Caching, Rpc
from termspace.errors import TermspaceError


def _unimplemented(_call: Call, _request: object) -> None:
    raise TermspaceError("this RPC is not implemented yet")


RPCS = {
    "DescribeTermbase": Rpc(_unimplemented, Access.READ, Caching.TERMBASE),
    "ListConcepts": Rpc(_unimplemented, Access.READ, Caching.NEVER),
    "EditTermbase": Rpc(_unimplemented, Access.EDIT, Caching.NEVER),
    "ImportTermbase": Rpc(_unimplemented, Access.EDIT, Caching.NEVER),
    "ListChanges": Rpc(_unimplemented, Access.READ, Caching.NEVER),
    "UndoChange": Rpc(_unimplemented, Access.EDIT, Caching.NEVER),
    "AuditTermbase": Rpc(_unimplemented, Access.READ, Caching.TERMBASE),
}
