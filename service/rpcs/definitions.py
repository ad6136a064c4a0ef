"""The sentences that define a phrase, and its examples."""

from service.call import Call
from service.limits import fitting_sentences, page_size
from termspace import pb

_DEFINITIONS = 5


def examples(call: Call, request: pb.ExamplesRequest) -> pb.ExamplesResponse:
    snapshot, limit = call.snapshot(request.build), page_size(request.limit)
    if not snapshot.has_corpus:
        return pb.ExamplesResponse(build=snapshot.id, term=snapshot.dictionary.display(request.term))
    corpus = snapshot.corpus()
    text, _, matches = corpus.find(request.term)
    sentences = snapshot.quoter().examples(corpus.within(matches, request.where), limit)
    return pb.ExamplesResponse(build=snapshot.id, term=text, sentences=fitting_sentences(sentences))


def definitions(call: Call, request: pb.DefinitionsRequest) -> pb.DefinitionsResponse:
    snapshot, limit = call.snapshot(request.build), page_size(request.limit, _DEFINITIONS)
    corpus = snapshot.corpus()
    text, _, matches = corpus.find(request.term)
    sentences = snapshot.quoter().definitions(corpus.within(matches, request.where), limit)
    return pb.DefinitionsResponse(build=snapshot.id, term=text, sentences=fitting_sentences(sentences))
