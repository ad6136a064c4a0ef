"""Sentences beside their translations: those with a phrase, or all of them as a file."""

from collections.abc import Iterator

from service.builds.bridges import aligned_builds
from service.call import Call, page_token
from service.limits import check_term, fitting_sentences, in_chunks, page_size
from service.rpcs.translations.gathering import gather
from service.rpcs.translations.spaces import alignment_version, other_side, page_start
from termspace import pb
from termspace.errors import NotFoundError
from termspace.translations.concordance import ParallelConcordance
from termspace.translations.tmx import write_tmx


def translations(call: Call, request: pb.TranslationsRequest) -> pb.TranslationsResponse:
    other, limit = other_side(call, request.to), page_size(request.limit)
    if request.equivalent:
        check_term(request.equivalent, "the equivalent")
    version = alignment_version(call, other)
    start = page_start(request.page_token, version)
    evidence, _ = gather(call, other, request.term)
    concordance = ParallelConcordance(evidence)
    equivalent = evidence.bridge.target.expression(request.equivalent) if request.equivalent else None
    pairs = concordance.pairs_with(equivalent) if equivalent else concordance.pairs.tolist()
    quoted = fitting_sentences(concordance.quote(pairs[start : start + limit], equivalent))
    end = start + len(quoted)
    response = pb.TranslationsResponse(
        term=evidence.query.text,
        to=other.space,
        to_language=other.active.language,
        pairs=quoted,
        total=len(pairs),
        next_page_token=page_token(version, end) if end < len(pairs) else "",
        notice="" if len(evidence.bridge.parallel) else _why_unaligned(call, other),
    )
    for rendering in concordance.renderings:
        response.renderings.add(term=rendering.expression.text, count=len(rendering.pairs))
    if request.synonyms:
        back = aligned_builds(call.catalogue, other.active, call.active).bridge
        for synonym, shared in concordance.synonyms(back):
            response.synonyms.add(term=synonym.expression.text, translation=shared.text, count=len(synonym.pairs))
    return response


def export_translations(call: Call, request: pb.ExportTranslationsRequest) -> Iterator[pb.ExportTranslationsResponse]:
    other = other_side(call, request.to)
    parallel = aligned_builds(call.catalogue, call.active, other.active).bridge.parallel
    if not len(parallel):
        raise NotFoundError(_why_unaligned(call, other))
    for data in map(str.encode, write_tmx(parallel, call.active.language, other.active.language)):
        for chunk in in_chunks(data):
            yield pb.ExportTranslationsResponse(data=chunk)


def _why_unaligned(call: Call, other: Call) -> str:
    if call.termbase != other.termbase:
        return f"'{call.space}' and '{other.space}' are not aligned, as they share no termbase."
    return f"No document of '{call.space}' is paired with a translation in '{other.space}'."
