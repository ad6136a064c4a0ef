"""Export the termbase as a file."""

from collections.abc import Iterator

from service.call import Call
from service.rpcs.termbase.access import language_of, languages_of, read
from termspace import pb
from termspace.errors import InvalidInputError
from termspace.language.codes import required_tag
from termspace.store.termbase import exporting
from termspace.termbase.formats import FORMATS, PAIR_WRITERS, format_named, write_concepts, write_pairs

_BYTES_PER_MESSAGE = 2**20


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
    with read(call) as stored:
        pairs = exporting.pairs(stored, language_of(call)) if as_pairs else []
        concepts = [] if as_pairs else exporting.entries(stored)
    languages = [required_tag(language) for language in languages_of(call)]
    data = (
        write_pairs(pairs, request.format)
        if as_pairs
        else write_concepts(concepts, request.format, languages, call.termbase)
    )
    for start in range(0, len(data), _BYTES_PER_MESSAGE):
        yield pb.ExportResponse(data=data[start : start + _BYTES_PER_MESSAGE])
