"""The corpus's own sentences."""

from collections.abc import Sequence

import numpy as np

from service.call import Call, page_token, read_page_token
from service.limits import MAX_ANSWER_BYTES, page_size
from service.snapshot import Snapshot
from termspace import pb
from termspace.build import Records


def examples(call: Call, request: pb.ExamplesRequest) -> pb.ExamplesResponse:
    snapshot = call.snapshot(request.build)
    term = snapshot.dictionary.resolve(request.term).term
    chosen = snapshot.profiles()[term].examples[: page_size(request.limit)]
    sentences = quote(snapshot, chosen["sentence"].tolist(), [chosen])
    for sentence, defining in zip(sentences, chosen["defining"].tolist(), strict=True):
        sentence.defining = defining
    return pb.ExamplesResponse(build=snapshot.id, term=snapshot.terms[term].display, sentences=sentences)


def concordance(call: Call, request: pb.ConcordanceRequest) -> pb.ConcordanceResponse:
    build, start = read_page_token(request.page_token, request.build)
    snapshot, limit = call.snapshot(build), page_size(request.limit)
    terms = [snapshot.dictionary.resolve(text).term for text in (request.term, *filter(None, [request.other]))]
    places = [snapshot.stored.occurrences(term) for term in terms]
    numbers = np.unique(places[0]["sentence"])
    if request.other:
        numbers = numbers[np.isin(numbers, places[1]["sentence"])]
    response = pb.ConcordanceResponse(build=snapshot.id, term=snapshot.terms[terms[0]].display, total=len(numbers))
    size = 0
    for sentence in quote(snapshot, numbers[start : start + limit].tolist(), places):
        if size < MAX_ANSWER_BYTES / 2:
            response.sentences.append(sentence)
            size += sentence.ByteSize()
    if (end := start + len(response.sentences)) < len(numbers):
        response.next_page_token = page_token(snapshot.id, end)
    return response


def quote(snapshot: Snapshot, numbers: Sequence[int], places: Sequence[Records]) -> list[pb.Sentence]:
    """The numbered sentences, with those of the OCCURRENCEs that are in them marked."""
    spans: dict[int, set[tuple[int, int]]] = {number: set() for number in numbers}
    for some in places:
        for number, start, end, *_ in some[np.isin(some["sentence"], numbers)].tolist():
            spans[number].add((start, end))
    return [
        pb.Sentence(
            **sentence._asdict(), spans=[pb.Sentence.Span(start=start, end=end) for start, end in _apart(spans[number])]
        )
        for number, sentence in zip(numbers, snapshot.stored.sentences(numbers), strict=True)
    ]


def _apart(spans: set[tuple[int, int]]) -> list[tuple[int, int]]:
    """Overlapping spans become one: `gas` lies inside `greenhouse gas`."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
