"""The words that a term or a phrase typically occurs with."""

from service.call import Call
from service.limits import page_size
from termspace import pb
from termspace.collocations.collocates import phrase_collocates


def collocates(call: Call, request: pb.CollocatesRequest) -> pb.CollocatesResponse:
    snapshot, limit = call.snapshot(request.build), page_size(request.limit)
    if not snapshot.has_corpus:
        return pb.CollocatesResponse(build=snapshot.id, term=snapshot.dictionary.display(request.term))
    corpus = snapshot.corpus()
    text, term, matches = corpus.find(request.term)
    found = phrase_collocates(corpus, snapshot.terms, matches) if term is None else snapshot.profiles()[term].collocates
    response = pb.CollocatesResponse(build=snapshot.id, term=text)
    for other, left, count, score in found.tolist():
        if len(side := response.left if left else response.right) < limit:
            side.add(term=snapshot.terms[other].display, count=count, score=score)
    return response
