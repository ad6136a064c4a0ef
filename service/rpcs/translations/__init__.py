"""The RPCs of EquivalentService."""

from service.rpc import Access, Caching, Rpc
from service.rpcs.translations.accepting import accept_equivalent
from service.rpcs.translations.concordance import export_translations, translations
from service.rpcs.translations.documents import list_document_pairs, pair_documents
from service.rpcs.translations.proposing import equivalents

RPCS: dict[str, Rpc] = {
    # A cached answer can depend on one termbase only, and these read both spaces', and editors' pairs of documents.
    "Equivalents": Rpc(equivalents, Access.READ, Caching.NEVER),
    "AcceptEquivalent": Rpc(accept_equivalent, Access.EDIT, Caching.NEVER),
    "Translations": Rpc(translations, Access.READ, Caching.NEVER),
    "ExportTranslations": Rpc(export_translations, Access.READ, Caching.NEVER),
    "ListDocumentPairs": Rpc(list_document_pairs, Access.READ, Caching.NEVER),
    "PairDocuments": Rpc(pair_documents, Access.EDIT, Caching.NEVER),
}
