"""Check a text or a document."""

from collections.abc import Iterable, Iterator

from service.call import Call
from service.rpcs.checking.documents import ReadDocument, read_document
from service.rpcs.checking.glossaries import glossary_of
from service.rpcs.checking.languages import to_language
from service.rpcs.checking.messages import finding_message, in_parts, match_message
from service.rpcs.termbase.access import language_of
from termspace import pb
from termspace.errors import InvalidInputError
from termspace.language.rules import Language
from termspace.termbase.checking.findings import CheckReport, check
from termspace.termbase.checking.inflections import inflections_of
from termspace.termbase.checking.pairing import SentencePair, pair_sentences, pair_units, sentences_of
from termspace.termbase.checking.workbook import findings_workbook
from termspace.translations.alignment import align_sentences

_MAX_TEXT = 100_000


def check_text(call: Call, request: pb.CheckTextRequest) -> pb.CheckTextResponse:
    if max(len(request.text), len(request.translation)) > _MAX_TEXT:
        raise InvalidInputError(f"a text may have {_MAX_TEXT:,} characters at most; send a longer one to CheckDocument")
    is_translated = request.HasField("translation")
    to = to_language(call, request.to, required=is_translated) if request.to or is_translated else ""
    if is_translated:
        report = _report(call, _aligned(call, [request.text], [request.translation], to), to)
    else:
        report = _report(call, _alone(call, [request.text]))
    return pb.CheckTextResponse(
        findings=map(finding_message, report.findings), matches=(match_message(use, to) for use in report.matches)
    )


def check_document(call: Call, request: pb.CheckDocumentRequest) -> Iterator[pb.CheckDocumentResponse]:
    is_translated = request.HasField("translation")
    to = to_language(call, request.to, required=is_translated)
    segments, translations = _source(request, language_of(call), to)
    if is_translated:
        pairs = _aligned(call, segments, read_document(request.translation, to).segments, to)
    elif translations:
        pairs = pair_units(segments, translations, _rules(language_of(call)), _rules(to))
    elif request.to:
        raise InvalidInputError(f"the document has no translation into '{to}'; send one with it, or name no language")
    else:
        pairs, to = _alone(call, segments), ""
    report = _report(call, pairs, to)
    findings = list(map(finding_message, report.findings))
    workbook = findings_workbook(findings) if request.workbook else b""
    yield pb.CheckDocumentResponse(to_language=to)
    yield from in_parts(findings, (match_message(use, to) for use in report.matches), segments, workbook)


def _source(request: pb.CheckDocumentRequest, language: str, to: str) -> ReadDocument:
    """As a bilingual file if it can be. It must be one only if the request names the other language."""
    if request.HasField("translation") or not to:
        return read_document(request.document, language)
    try:
        return read_document(request.document, language, to)
    except InvalidInputError:
        if request.to:
            raise
        return read_document(request.document, language)


def _report(call: Call, pairs: Iterable[SentencePair], to: str = "") -> CheckReport:
    return check(pairs, glossary_of(call, language_of(call)), glossary_of(call, to) if to else None)


def _alone(call: Call, segments: list[str]) -> Iterator[SentencePair]:
    return (SentencePair([sentence]) for sentence in sentences_of(segments, _rules(language_of(call))))


def _aligned(call: Call, segments: list[str], translation: list[str], to: str) -> Iterator[SentencePair]:
    source, target = sentences_of(segments, _rules(language_of(call))), sentences_of(translation, _rules(to))
    return pair_sentences(source, target, align_sentences)


def _rules(code: str) -> Language:
    return inflections_of(code).language
