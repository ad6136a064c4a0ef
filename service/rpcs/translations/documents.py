"""Which documents translate which, and an editor's corrections."""

from collections.abc import Collection, Iterator

from service.builds.bridges import aligned_builds
from service.call import Call, page_token
from service.limits import page_size
from service.rpcs.translations.spaces import alignment_version, other_side, page_start
from termspace import pb
from termspace.errors import InvalidInputError, NotFoundError
from termspace.store.alignments import StoredAlignment

_DEFAULT_LIMIT = 100


def list_document_pairs(call: Call, request: pb.ListDocumentPairsRequest) -> pb.ListDocumentPairsResponse:
    other, limit = other_side(call, request.to), page_size(request.limit, _DEFAULT_LIMIT)
    version = alignment_version(call, other)
    start, rows = page_start(request.page_token, version), list(_rows(call, other))
    return pb.ListDocumentPairsResponse(
        to=other.space,
        pairs=rows[start : start + limit],
        total=len(rows),
        sentence_pairs=sum(row.sentence_pairs for row in rows),
        next_page_token=page_token(version, start + limit) if start + limit < len(rows) else "",
    )


def pair_documents(call: Call, request: pb.PairDocumentsRequest) -> pb.PairDocumentsResponse:
    other = other_side(call, request.to)
    if other.termbase != call.termbase:
        raise InvalidInputError(f"'{call.space}' and '{other.space}' share no termbase, so they are not aligned")
    if not (request.source or request.target):
        raise InvalidInputError("name a document as the source, as the target, or one as each")
    ours, theirs = aligned_builds(call.catalogue, call.active, other.active).documents
    for side, documents, name in ((call, ours, request.source), (other, theirs, request.target)):
        if name and name not in documents:
            raise NotFoundError(f"the build of '{side.space}' has no document {name[:200]!r}")
    stored = StoredAlignment(call.catalogue.database, call.active, other.active)
    stored.correct(request.source, request.target, withdraw=request.withdraw)

    def is_named(row: pb.DocumentPair) -> bool:
        return row.source == request.source != "" or row.target == request.target != ""

    return pb.PairDocumentsResponse(pairs=filter(is_named, _rows(call, other)))


def _rows(call: Call, other: Call) -> Iterator[pb.DocumentPair]:
    """The pairs, and then each side's documents without a partner."""
    aligned = aligned_builds(call.catalogue, call.active, other.active)
    ours, theirs = (list(documents.items()) for documents in aligned.documents)
    for pair in aligned.pairs:
        (source, our_sentences), (target, their_sentences) = ours[pair.source], theirs[pair.target]
        yield pb.DocumentPair(
            source=source,
            target=target,
            pairing=pb.Pairing.Value(f"PAIRING_{pair.pairing.name}"),
            sentence_pairs=len(pair.beads),
            source_share=len({n for bead in pair.beads for n in bead.source}) / len(our_sentences),
            target_share=len({n for bead in pair.beads for n in bead.target}) / len(their_sentences),
        )
    our_alone, their_alone = StoredAlignment(call.catalogue.database, call.active, other.active).left_alone()
    our_paired, their_paired = {pair.source for pair in aligned.pairs}, {pair.target for pair in aligned.pairs}
    for number, (source, _) in enumerate(ours):
        if number not in our_paired:
            yield pb.DocumentPair(source=source, pairing=_pairing_of_lone(source, our_alone))
    for number, (target, _) in enumerate(theirs):
        if number not in their_paired:
            yield pb.DocumentPair(target=target, pairing=_pairing_of_lone(target, their_alone))


def _pairing_of_lone(document: str, left_alone: Collection[str]) -> "pb.Pairing.ValueType":
    return pb.PAIRING_EDITOR if document in left_alone else pb.PAIRING_UNSPECIFIED
