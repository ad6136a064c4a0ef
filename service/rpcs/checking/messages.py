"""A check's findings and matches as messages."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import methodcaller
from typing import TypeVar

from termspace import pb
from termspace.termbase.checking.findings import CheckFinding, Fault, TermUse
from termspace.termbase.checking.pairing import TextSentence

Item = TypeVar("Item")

_PART_BYTES = 2**20
_LONGEST_QUOTATION = 6000


def match_message(use: TermUse, to_language: str) -> pb.TermMatch:
    occurrence = use.occurrence
    first, *others = senses = sorted(occurrence.senses, key=lambda sense: sense.is_deprecated) + occurrence.other_senses
    return pb.TermMatch(
        segment=use.sentence.segment,
        start=use.sentence.start + occurrence.start,
        end=use.sentence.start + occurrence.end,
        text=use.text,
        concept=first.concept,
        term=first.term,
        other_concepts=dict.fromkeys(sense.concept for sense in others if sense.concept != first.concept),
        deprecated=occurrence.is_deprecated,
        equivalents=dict.fromkeys(text for sense in senses for text in sense.usable_in(to_language)),
    )


def finding_message(finding: CheckFinding) -> pb.TermFinding:
    sentence, occurrence = finding.use
    marked = pb.Sentence(text=sentence.text, spans=[pb.Sentence.Span(start=occurrence.start, end=occurrence.end)])
    other = _joined(finding.counterpart)
    in_translation = finding.fault is Fault.DEPRECATED_IN_TRANSLATION
    return pb.TermFinding(
        kind=pb.TermFinding.Kind.Value(f"KIND_{finding.fault.name}"),
        segment=sentence.segment,
        start=sentence.start + occurrence.start,
        end=sentence.start + occurrence.end,
        text=finding.use.text,
        concept=finding.sense.concept,
        term=finding.sense.term,
        expected=finding.expected,
        message=finding.message,
        source=other if in_translation else marked,
        translation=marked if in_translation else other,
    )


def in_parts(
    findings: Iterable[pb.TermFinding], matches: Iterable[pb.TermMatch], segments: Iterable[str], workbook: bytes
) -> Iterator[pb.CheckDocumentResponse]:
    yield from (pb.CheckDocumentResponse(findings=some) for some in _batches(findings, methodcaller("ByteSize")))
    yield from (pb.CheckDocumentResponse(matches=some) for some in _batches(matches, methodcaller("ByteSize")))
    yield from (pb.CheckDocumentResponse(segments=some) for some in _batches(segments, lambda text: len(text.encode())))
    for start in range(0, len(workbook), _PART_BYTES):
        yield pb.CheckDocumentResponse(data=workbook[start : start + _PART_BYTES])


def _batches(items: Iterable[Item], size_of: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        if (size := size + size_of(item)) >= _PART_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _joined(sentences: Sequence[TextSentence]) -> pb.Sentence:
    return pb.Sentence(text=" ".join(sentence.text for sentence in sentences)[:_LONGEST_QUOTATION])
