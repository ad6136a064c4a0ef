"""The words that a term or a phrase typically occurs with."""

from service.builds.snapshot import Snapshot
from service.call import Call
from service.limits import page_size
from termspace import pb
from termspace.collocations.collocates import phrase_collocates
from termspace.collocations.grammar import Role
from termspace.collocations.sketches import Sketcher
from termspace.corpus.positions import Matches
from termspace.errors import InvalidInputError

_PREFIX = "GRAMMATICAL_RELATION_"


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
    for role, collocations in sketcher_of(snapshot).sketch(matches).items():
        group = response.groups.add(relation=pb.GrammaticalRelation.Value(_PREFIX + role.name))
        for one in collocations[:limit]:
            display = snapshot.terms[one.term].display
            group.collocates.add(term=display, wording=one.wording, count=one.count, score=one.score)
    return response


def sketcher_of(snapshot: Snapshot) -> Sketcher:
    return snapshot.part("sketcher", lambda: Sketcher(snapshot.corpus(), snapshot.terms, snapshot.language))


def in_relation(snapshot: Snapshot, matches: Matches, request: pb.ConcordanceRequest) -> tuple[Matches, Matches]:
    """The occurrences that a word sketch counts for one collocate, and the collocate's own."""
    if request.relation not in pb.GrammaticalRelation.values() or not request.other:
        raise InvalidInputError("relation must be that of a group of Collocates, with one of its terms as other")
    role = Role[pb.GrammaticalRelation.Name(request.relation).removeprefix(_PREFIX)]
    return sketcher_of(snapshot).occurrences(matches, role, snapshot.dictionary.resolve(request.other).term)
