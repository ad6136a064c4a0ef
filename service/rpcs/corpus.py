"""Where a phrase occurs: its sentences, and its spread over the documents."""

from collections.abc import Sequence

import numpy as np

from service.builds.snapshot import Snapshot
from service.call import Call, page_token, read_page_token
from service.limits import fitting_sentences, page_size
from service.rpcs.collocations import in_relation
from termspace import pb
from termspace.corpus.ordering import sorted_by_context
from termspace.corpus.positions import Matches, sentences_with_both


def concordance(call: Call, request: pb.ConcordanceRequest) -> pb.ConcordanceResponse:
    build, start = read_page_token(request.page_token, request.build)
    snapshot, limit = call.snapshot(build), page_size(request.limit)
    if not snapshot.has_corpus:
        return pb.ConcordanceResponse(build=snapshot.id, term=snapshot.dictionary.display(request.term))
    corpus = snapshot.corpus()
    text, _, matches = corpus.find(request.term)
    marked = _marked(snapshot, corpus.within(matches, request.where), request)
    if request.order:
        lines = sorted_by_context(corpus, marked[0], left=request.order == pb.ConcordanceRequest.ORDER_LEFT)
        total, quoted = len(lines), corpus.quote_each(lines[start : start + limit])
    else:
        numbers = marked[0].first_of_each_sentence().sentences
        total, quoted = len(numbers), corpus.quote(numbers[start : start + limit].tolist(), marked)
    sentences = fitting_sentences(quoted)
    end = start + len(sentences)
    return pb.ConcordanceResponse(
        build=snapshot.id,
        term=text,
        sentences=sentences,
        total=total,
        next_page_token=page_token(snapshot.id, end) if end < total else "",
    )


def _marked(snapshot: Snapshot, matches: Matches, request: pb.ConcordanceRequest) -> Sequence[Matches]:
    """The phrase's occurrences that are asked for, and then those of the second phrase."""
    if request.relation:
        return in_relation(snapshot, matches, request)
    if not request.other:
        return [matches]
    other = snapshot.corpus().find(request.other).matches
    return [matches[np.isin(matches.sentences, sentences_with_both(matches, other))], other]


_VALUES = 100


def spread(call: Call, request: pb.SpreadRequest) -> pb.SpreadResponse:
    snapshot, limit = call.snapshot(request.build), page_size(request.limit, _VALUES)
    corpus = snapshot.corpus()
    text, _, matches = corpus.find(request.term)
    if request.other:
        matches = matches[np.isin(matches.sentences, sentences_with_both(matches, corpus.find(request.other).matches))]
    key = corpus.metadata.key(request.key or "file")
    values, by_sentence = corpus.metadata.column(key)
    frequencies = np.bincount(by_sentence[matches.sentences], minlength=len(values))
    tokens = np.bincount(by_sentence, corpus.positions.sentence_lengths, len(values))
    _, first_in_document = np.unique(corpus.documents(matches.sentences), return_index=True)
    documents = np.bincount(by_sentence[matches.sentences[first_in_document]], minlength=len(values))

    present = np.flatnonzero(tokens)  # removed files have none
    response = pb.SpreadResponse(
        build=snapshot.id, term=text, key=key, keys=corpus.metadata.keys, frequency=len(matches), total=len(present)
    )
    for id_ in present[np.sort(np.argsort(-frequencies[present], kind="stable")[:limit])].tolist():
        per_million = 1e6 * frequencies[id_] / tokens[id_]
        response.values.add(
            value=values[id_], frequency=frequencies[id_], documents=documents[id_], per_million=per_million
        )
    return response
