"""The RPCs of TermbaseService."""

from service.queries.termbase import editing, files, history, reading
from service.queries.termbase.access import editor_of
from service.rpc import Access, Caching, Rpc

__all__ = ["RPCS", "editor_of"]

RPCS = {
    "DescribeTermbase": Rpc(reading.describe_termbase, Access.READ, Caching.TERMBASE),
    "ListConcepts": Rpc(reading.list_concepts, Access.READ, Caching.NEVER),
    "EditTermbase": Rpc(editing.edit_termbase, Access.EDIT, Caching.NEVER),
    "ImportTermbase": Rpc(files.import_termbase, Access.EDIT, Caching.NEVER),
    "ListChanges": Rpc(history.list_changes, Access.READ, Caching.NEVER),
    "UndoChange": Rpc(history.undo_change, Access.EDIT, Caching.NEVER),
    "AuditTermbase": Rpc(reading.audit_termbase, Access.READ, Caching.TERMBASE),
}
