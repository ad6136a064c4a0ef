"""Export the termbase as a file."""

from collections.abc import Iterator

from service.call import Call
from service.limits import in_chunks
from service.rpcs.termbase.access import language_of, languages_of, read
from termspace import pb
from termspace.errors import InvalidInputError
from termspace.language.codes import required_tag
from termspace.store.projects.listing import read_projects
from termspace.store.termbase import exporting
from termspace.termbase.formats import FORMATS, PAIR_WRITERS, format_named, write_concepts, write_pairs
from termspace.termbase.formats.selecting import selected
from termspace.termbase.model import ReviewState, printable
from termspace.termbase.pairs import pairs_of, undirected

_LONGEST_TITLE = 200


def list_exports(call: Call, _request: pb.ListExportsRequest) -> pb.ListExportsResponse:
    response = pb.ListExportsResponse()
    for name, format_ in FORMATS.items():
        layout = "entries" if name in PAIR_WRITERS else ""
        file_name = call.termbase + format_.ending
        response.exports.add(
            format=name, layout=layout, title=format_.title, purpose=format_.purpose, file_name=file_name
        )
    for name in PAIR_WRITERS:
        response.exports.add(
            format=name,
            layout="pairs",
            title=f"Pairs: {FORMATS[name].title}",
            purpose="A row for each relation in this language",
            file_name=f"{call.space}-pairs{FORMATS[name].ending}",
        )
    return response


def export(call: Call, request: pb.ExportRequest) -> Iterator[pb.ExportResponse]:
    format_named(request.format)
    if request.layout not in ("", "pairs", "entries"):
        raise InvalidInputError("layout must be pairs or entries")
    as_pairs = request.format in PAIR_WRITERS and request.layout != "entries"
    is_limited = bool(request.subjects or request.states)
    with read(call) as stored:
        pairs = exporting.pairs(stored, language_of(call)) if as_pairs and not is_limited else []
        concepts = exporting.entries(stored) if is_limited or not as_pairs else []
    if is_limited:
        concepts = selected(concepts, request.subjects, list(map(_state_named, request.states)))
        pairs = undirected(pairs_of(concepts, language_of(call)).links) if as_pairs else []
    if as_pairs:
        data = write_pairs(pairs, request.format)
    else:
        languages = [required_tag(language) for language in languages_of(call)]
        title = printable(request.title[:_LONGEST_TITLE]) or _own_title(call)
        data = write_concepts(concepts, request.format, languages, title)
    for chunk in in_chunks(data):
        yield pb.ExportResponse(data=chunk)


def _own_title(call: Call) -> str:
    project = read_projects(call.catalogue.database).get(call.termbase)
    return project.title if project else call.termbase


def _state_named(name: str) -> ReviewState:
    if name not in list(ReviewState):
        raise InvalidInputError(f"a state must be one of {', '.join(ReviewState)}")
    return ReviewState(name)
