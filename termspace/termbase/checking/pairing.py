"""Put each sentence of a text beside its translation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

from termspace.language.rules import Language
from termspace.language.sentences import sentence_spans

Aligner: TypeAlias = Callable[[Sequence[str], Sequence[str]], Iterable[tuple[range, range, float]]]
"""Puts every sentence in one stretch of each side, with a confidence that is 0 where it is in doubt."""

_FEW = 3
_SEARCHED = 30


class TextSentence(NamedTuple):
    segment: int
    """Counted from 1."""
    start: int
    """In its segment."""
    text: str


class SentencePair(NamedTuple):
    """Either side may be empty."""

    source: Sequence[TextSentence]
    target: Sequence[TextSentence] = ()
    nearby: Sequence[TextSentence] = ()
    """Where the pairing is in doubt, the other sentences that may hold the translation."""


def sentences_of(segments: Iterable[str], language: Language, first: int = 1) -> list[TextSentence]:
    return [
        TextSentence(number, start, segment[start:end])
        for number, segment in enumerate(segments, first)
        for start, end in sentence_spans(segment, language)
    ]


def pair_sentences(
    source: Sequence[TextSentence], target: Sequence[TextSentence], align: Aligner
) -> Iterator[SentencePair]:
    """Every sentence of either side is in one pair. In doubt, texts with the same paragraphs are paired by those."""
    if not source or not target or (min(len(source), len(target)) == 1 and max(len(source), len(target)) <= _FEW):
        yield SentencePair(source, target)
        return
    stretches = list(align([s.text for s in source], [s.text for s in target]))
    spare = {place for _, theirs, confidence in stretches if not confidence for place in theirs}
    reached = 0
    for ours, theirs, confidence in stretches:
        text, translation = source[ours.start : ours.stop], target[theirs.start : theirs.stop]
        if confidence:
            yield SentencePair(text, translation)
        elif source[-1].segment == target[-1].segment and _by_segment(text).keys() == _by_segment(translation).keys():
            yield from map(SentencePair, _by_segment(text).values(), _by_segment(translation).values())
        elif ours and theirs and max(len(ours), len(theirs)) <= _FEW:
            yield SentencePair(text, translation)
        else:
            for rank, sentence in enumerate(text):
                facing = theirs[rank * len(theirs) // len(ours)] if theirs else reached
                yield SentencePair([sentence], nearby=[target[place] for place in _around(facing) if place in spare])
            yield from (SentencePair((), [sentence]) for sentence in translation)
        if ours and theirs:
            reached = theirs.stop


def pair_units(
    segments: Sequence[str], translations: Sequence[str], language: Language, to_language: Language
) -> Iterator[SentencePair]:
    """The units of a bilingual file, which are paired already."""
    for number, (segment, translation) in enumerate(zip(segments, translations, strict=True), 1):
        yield SentencePair(sentences_of([segment], language, number), sentences_of([translation], to_language, number))


def _by_segment(sentences: Iterable[TextSentence]) -> dict[int, list[TextSentence]]:
    return {number: list(some) for number, some in groupby(sentences, lambda sentence: sentence.segment)}


def _around(place: int) -> range:
    return range(place - _SEARCHED, place + _SEARCHED)
