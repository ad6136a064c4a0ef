"""Import a file, and export one."""

from collections.abc import Iterator
from itertools import chain, islice

from service.call import Call
from service.rpcs.termbase.access import author_of, language_of, languages_of, read, write
from service.rpcs.termbase.file_reading import corrections_of, reading_message, unpacked
from service.rpcs.termbase.messages import change_messages
from termspace import pb
from termspace.errors import InvalidInputError
from termspace.language.codes import required_tag
from termspace.store.termbase import exporting
from termspace.store.termbase.importing import Report, import_concepts
from termspace.store.termbase.records import Action, name_of
from termspace.termbase.formats import FORMATS, PAIR_WRITERS, format_named, read_file, write_concepts, write_pairs

_BYTES_PER_MESSAGE = 2**20
_REPORTED = 200


def import_termbase(call: Call, request: pb.ImportTermbaseRequest) -> pb.ImportTermbaseResponse:
    author = author_of(call, request)
    contents = read_file(unpacked(request), request.name, languages_of(call), corrections_of(request))
    with write(call, author) as edit:
        if change := edit.repeated(Action.IMPORT):
            return pb.ImportTermbaseResponse(change=change_messages(edit, [change])[0])
        revision = edit.revision()
        with edit.connection.transaction(force_rollback=request.dry_run):
            response = _response(import_concepts(edit, contents.concepts), language_of(call))
        response.revision = revision
        response.reading.CopyFrom(reading_message(contents.reading))
        if edit.has_written and not request.dry_run:
            summary = f"Imported {request.name[-200:]}: {response.created:,} new, {response.updated:,} updated"
            response.change.CopyFrom(change_messages(edit, [edit.record(Action.IMPORT, summary)])[0])
    return response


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


def _response(report: Report, language: str) -> pb.ImportTermbaseResponse:
    response = pb.ImportTermbaseResponse(
        created=len(report.created),
        updated=len(report.updated),
        unchanged=report.unchanged,
        links_added=report.links_added,
        links_removed=report.links_removed,
        warnings=report.warnings[:_REPORTED],
    )
    if len(report.warnings) > _REPORTED:
        response.warnings[-1] = f"And {len(report.warnings) - _REPORTED + 1:,} more"
    for concept, differences in islice(chain(report.updated, ((c, ["new"]) for c in report.created)), _REPORTED):
        response.entries.add(id=concept.id, name=name_of(concept, language), differences=differences)
    return response
