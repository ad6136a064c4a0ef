"""The RPCs of TermbaseService."""

from service.rpc import Access, Caching, Rpc
from service.rpcs.termbase import editing, exporting, file_reading, history, importing, reading
from service.rpcs.termbase.access import editor_of

__all__ = ["RPCS", "editor_of"]

RPCS = {
    "DescribeTermbase": Rpc(reading.describe_termbase, Access.READ, Caching.TERMBASE),
    "ListConcepts": Rpc(reading.list_concepts, Access.READ, Caching.NEVER),
    "EditTermbase": Rpc(editing.edit_termbase, Access.EDIT, Caching.NEVER),
    "ImportTermbase": Rpc(importing.import_termbase, Access.EDIT, Caching.NEVER),
    "DescribeFile": Rpc(file_reading.describe_file, Access.EDIT, Caching.NEVER),
    "ListExports": Rpc(exporting.list_exports, Access.READ, Caching.BUILD),
    "ListChanges": Rpc(history.list_changes, Access.READ, Caching.NEVER),
    "UndoChange": Rpc(history.undo_change, Access.EDIT, Caching.NEVER),
    "AuditTermbase": Rpc(reading.audit_termbase, Access.READ, Caching.TERMBASE),
}
