"""The RPCs of ExtractionService."""

from service.rpc import Access, Caching, Rpc
from service.rpcs.terms import listing, sifting

RPCS: dict[str, Rpc] = {
    "ListTermCandidates": Rpc(listing.list_term_candidates, Access.READ, Caching.TERMBASE),
    "ExportTermCandidates": Rpc(listing.export_term_candidates, Access.READ, Caching.NEVER),
    "Sift": Rpc(sifting.sift, Access.EDIT, Caching.NEVER),
    "UndoSift": Rpc(sifting.undo_sift, Access.EDIT, Caching.NEVER),
}
