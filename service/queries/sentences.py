"""The corpus's own sentences."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from service.call import Call, page_token, read_page_token
from service.corpus.positions import sentences_with_both
from service.limits import MAX_ANSWER_BYTES, page_size
from service.loaded.snapshot import Snapshot
from service.queries import first_format
from termspace import pb
from termspace.similarity import Ids

_DEFINITIONS = 5


class _Lines(NamedTuple):
    term: str
    numbers: Ids
    quote: Callable[[Sequence[int]], list[pb.Sentence]]


def examples(call: Call, request: pb.ExamplesRequest) -> pb.ExamplesResponse:
    snapshot, limit = call.snapshot(request.build), page_size(request.limit)
    if not snapshot.searchable and not request.where:
        term = first_format.resolve(snapshot, request.term)
        sentences = first_format.examples(snapshot, term, limit)
        text = snapshot.terms[term].display
    else:
        corpus = snapshot.corpus()
        text, _, matches = corpus.find(request.term)
        sentences = snapshot.quoter().examples(corpus.within(matches, request.where), limit)
    return pb.ExamplesResponse(build=snapshot.id, term=text, sentences=_fitting(sentences), notice=snapshot.notice)


def definitions(call: Call, request: pb.DefinitionsRequest) -> pb.DefinitionsResponse:
    snapshot, limit = call.snapshot(request.build), page_size(request.limit, _DEFINITIONS)
    corpus = snapshot.corpus()
    text, _, matches = corpus.find(request.term)
    sentences = snapshot.quoter().definitions(corpus.within(matches, request.where), limit)
    return pb.DefinitionsResponse(build=snapshot.id, term=text, sentences=_fitting(sentences))


def concordance(call: Call, request: pb.ConcordanceRequest) -> pb.ConcordanceResponse:
    build, start = read_page_token(request.page_token, request.build)
    snapshot, limit = call.snapshot(build), page_size(request.limit)
    lines = (_search if snapshot.searchable or request.where else _look_up)(snapshot, request)
    sentences = _fitting(lines.quote(lines.numbers[start : start + limit].tolist()))
    end = start + len(sentences)
    return pb.ConcordanceResponse(
        build=snapshot.id,
        term=lines.term,
        sentences=sentences,
        total=len(lines.numbers),
        next_page_token=page_token(snapshot.id, end) if end < len(lines.numbers) else "",
        notice=snapshot.notice,
    )


def quote_terms(snapshot: Snapshot, numbers: Sequence[int], terms: Sequence[int]) -> list[pb.Sentence]:
    if not snapshot.searchable:
        return first_format.quote(snapshot, numbers, [snapshot.stored.occurrences(term) for term in terms])
    corpus = snapshot.corpus()
    return corpus.quote(numbers, [corpus.occurrences(term) for term in terms])


def _search(snapshot: Snapshot, request: pb.ConcordanceRequest) -> _Lines:
    corpus = snapshot.corpus()
    text, _, matches = corpus.find(request.term)
    matches = corpus.within(matches, request.where)
    if not request.other:
        return _Lines(text, matches.first_of_each_sentence().sentences, partial(corpus.quote, marked=[matches]))
    others = corpus.find(request.other).matches
    return _Lines(text, sentences_with_both(matches, others), partial(corpus.quote, marked=[matches, others]))


def _look_up(snapshot: Snapshot, request: pb.ConcordanceRequest) -> _Lines:
    terms = [first_format.resolve(snapshot, text) for text in (request.term, *filter(None, [request.other]))]
    places = [snapshot.stored.occurrences(term) for term in terms]
    quote = partial(first_format.quote, snapshot, places=places)
    return _Lines(snapshot.terms[terms[0]].display, first_format.sentences_with_all(places), quote)


def _fitting(sentences: Sequence[pb.Sentence]) -> Sequence[pb.Sentence]:
    """As many as leave room in an answer."""
    size = 0
    for count, sentence in enumerate(sentences):
        if size >= MAX_ANSWER_BYTES / 2:
            return sentences[:count]
        size += sentence.ByteSize()
    return sentences
