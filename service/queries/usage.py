"""The company that a word or a phrase keeps, and the documents that use it."""

import numpy as np

from service.call import Call
from service.corpus.positions import Matches
from service.limits import page_size
from service.loaded.snapshot import Snapshot
from service.queries import first_format
from termspace import pb
from termspace.build import Records
from termspace.collocation import REACH, strongest_collocates

_VALUES = 100


def collocates(call: Call, request: pb.CollocatesRequest) -> pb.CollocatesResponse:
    snapshot, limit = call.snapshot(request.build), page_size(request.limit)
    if snapshot.searchable:
        text, term, matches = snapshot.corpus().find(request.term)
        found = _collocates_of(snapshot, matches) if term is None else snapshot.profiles()[term].collocates
    else:
        term = first_format.resolve(snapshot, request.term)
        text, found = snapshot.terms[term].display, snapshot.profiles()[term].collocates
    response = pb.CollocatesResponse(build=snapshot.id, term=text)
    for other, left, count, score in found.tolist():
        if len(side := response.left if left else response.right) < limit:
            side.add(term=snapshot.terms[other].display, count=count, score=score)
    return response


def spread(call: Call, request: pb.SpreadRequest) -> pb.SpreadResponse:
    snapshot, limit = call.snapshot(request.build), page_size(request.limit, _VALUES)
    corpus = snapshot.corpus()
    text, _, matches = corpus.find(request.term)
    key = corpus.metadata.key(request.key or "file")
    values, by_sentence = corpus.metadata.column(key)
    frequencies = np.bincount(by_sentence[matches.sentences], minlength=len(values))
    tokens = np.bincount(by_sentence, corpus.positions.sentence_lengths, len(values))
    _, first_in_document = np.unique(corpus.documents(matches.sentences), return_index=True)
    documents = np.bincount(by_sentence[matches.sentences[first_in_document]], minlength=len(values))

    response = pb.SpreadResponse(
        build=snapshot.id, term=text, key=key, keys=corpus.metadata.keys, frequency=len(matches), total=len(values)
    )
    for id_ in np.sort(np.argsort(-frequencies, kind="stable")[:limit]).tolist():
        per_million = 1e6 * frequencies[id_] / tokens[id_]
        response.values.add(
            value=values[id_], frequency=frequencies[id_], documents=documents[id_], per_million=per_million
        )
    return response


def _collocates_of(snapshot: Snapshot, matches: Matches) -> Records:
    corpus, size = snapshot.corpus(), len(snapshot.terms)
    term_of = np.append(corpus.lexicon.forms["term"], -1)
    counts = np.zeros((2, size), int)
    for distance in range(1, REACH + 1):
        for side, sign in enumerate((-1, 1)):
            terms = term_of[corpus.positions.around(matches, sign * distance)]
            counts[side] += np.bincount(terms[terms >= 0], minlength=size)
    sides, terms = np.nonzero(counts)
    frequencies = np.array([term.frequency for term in snapshot.terms])
    return strongest_collocates(terms, sides == 0, counts[sides, terms], len(matches), frequencies)
