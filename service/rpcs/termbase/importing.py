"""Import a file, or preview that."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer

from service.call import Call
from service.limits import MAX_ANSWER_BYTES
from service.rpcs.termbase.access import author_of, language_of, languages_of, read, write
from service.rpcs.termbase.file_reading import corrections_of, reading_message, unpacked
from service.rpcs.termbase.messages import change_messages
from termspace import pb
from termspace.errors import NotFoundError
from termspace.store.termbase.sources import list_sources, read_entries, save_source
from termspace.termbase.changes import Action
from termspace.termbase.formats import Corrections, FileContents, read_file
from termspace.termbase.importing.concepts import import_file
from termspace.termbase.importing.report import ConceptReport, ImportChoices, ImportReport
from termspace.termbase.importing.sources import ImportSource, read_with_source, recognise, source_of
from termspace.termbase.model import printable
from termspace.termbase.pairs import name_of
from termspace.termbase.working_copy import WorkingCopy

_Response = pb.ImportTermbaseResponse

_PLAIN_ENTRIES = 200
_SOURCES_LISTED = 100
_QUOTED = 1000
_REPORT_BYTES = MAX_ANSWER_BYTES * 3 // 4


def import_termbase(call: Call, request: pb.ImportTermbaseRequest) -> pb.ImportTermbaseResponse:
    author = author_of(call, request)
    choices = ImportChoices(as_new=request.as_new, prefer_file=request.prefer_file, take_file=set(request.take_file))
    with read(call) as stored:
        sources = list_sources(stored)
    file, source = _read(call, request, sources)
    if request.dry_run:
        with read(call) as stored:
            preview = WorkingCopy(stored, author, 0, datetime.now(UTC))
            report, _ = import_file(preview, file, read_entries(stored, source)[1], choices)
            return _response(call, report, file, source, sources, stored.revision())

    with write(call, author) as edit:
        if change := edit.repeated(Action.IMPORT):
            return _Response(change=change_messages(edit.stored, [change])[0])
        if source is None and not (request.HasField("source") or request.as_new):
            source = recognise(file.concepts, list_sources(edit.stored))  # one may have come while the file was read
        latest, entries = read_entries(edit.stored, source)
        report, entries = import_file(edit, file, entries, choices)
        response = _response(call, report, file, source, sources, edit.stored.revision())
        name = printable(request.name[-200:])
        if edit.delta():
            change = edit.save(Action.IMPORT, f"Imported {name}: {report.in_words()}")
            response.change.CopyFrom(change_messages(edit.stored, [change])[0])
            latest = change.id
        if latest:
            now = source_of(source.id if source else latest, name, file.corrections, entries)
            save_source(edit.stored, latest, now, entries)
        return response


def _read(
    call: Call, request: pb.ImportTermbaseRequest, sources: Sequence[ImportSource]
) -> tuple[FileContents, ImportSource | None]:
    data, corrections = unpacked(request), corrections_of(request)

    def read_with(remembered: Corrections) -> FileContents:
        return read_file(data, request.name, languages_of(call), corrections, remembered=remembered)

    if request.as_new or (request.HasField("source") and not request.source):
        return read_with(Corrections()), None
    if not request.source:
        return read_with_source(read_with, sources)
    for source in sources:
        if source.id == request.source:
            return read_with(source.corrections), source
    known = ", ".join(f"{source.id} ({source.name[:60]})" for source in sources[:10]) or "none"
    raise NotFoundError(f"the termbase has no source {request.source}; it has {known}")


def _response(
    call: Call,
    report: ImportReport,
    file: FileContents,
    source: ImportSource | None,
    sources: Sequence[ImportSource],
    revision: int,
) -> pb.ImportTermbaseResponse:
    response = _Response(
        revision=revision,
        created=len(report.created),
        updated=len(report.updated),
        unchanged=report.unchanged,
        links_added=report.links_added,
        links_removed=len(report.links_removed),
        conflict_count=len(report.conflicts),
        dropped_count=len(report.dropped),
        source=_source_message(source) if source else None,
        sources=map(_source_message, sources[:_SOURCES_LISTED]),
        reading=reading_message(file.reading),
    )
    size = 0
    for added in _listed(response, report, language_of(call)):
        if (size := size + added) > _REPORT_BYTES:
            response.warnings.insert(0, "There is too much to list in one answer. To see it all, split the file.")
            break
    return response


def _listed(response: pb.ImportTermbaseResponse, report: ImportReport, language: str) -> Iterator[int]:
    """Adds what matters most first, and yields the size of each addition."""

    def add(entries: "RepeatedCompositeFieldContainer[_Response.Entry]", entry: ConceptReport) -> int:
        name = name_of(entry.concept, language)
        message = entries.add(id=entry.concept.id, name=name, differences=entry.differences, loses=entry.loses)
        return message.ByteSize()

    for key, concept, (part, ours, theirs), file_taken in report.conflicts:
        yield response.conflicts.add(
            key=key,
            id=concept.id,
            name=name_of(concept, language),
            part=part,
            in_termbase=ours[:_QUOTED],
            in_file=theirs[:_QUOTED],
            file_taken=file_taken,
        ).ByteSize()
    losses = [*(entry for entry in report.updated if entry.loses), *report.links_removed]
    yield from (add(response.entries, entry) for entry in losses)
    for warning in report.warnings:
        response.warnings.append(warning)
        yield len(warning.encode())
    yield from (add(response.dropped, ConceptReport(concept, [])) for concept in report.dropped)
    others = [entry for entry in report.updated if not entry.loses]
    others += (ConceptReport(concept, ["new"]) for concept in report.created[:_PLAIN_ENTRIES])
    yield from (add(response.entries, entry) for entry in others[:_PLAIN_ENTRIES])


def _source_message(source: ImportSource) -> pb.ImportTermbaseResponse.Source:
    return _Response.Source(id=source.id, name=source.name, entries=source.size)
