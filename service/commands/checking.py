"""Check a text against the termbase."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from service.commands.shared import print_json
from termspace import Client, InvalidInputError, pb
from termspace.base.command import Address, Json, Space, err, out
from termspace.errors import TermspaceError
from termspace.wire import MAX_REQUEST_BYTES

app = Typer()

_FINDINGS_STATUS = 1
_ERROR_STATUS = 2


@app.command()
def check(
    path: Annotated[Path, Argument(metavar="FILE", help="Any document, or a bilingual file: TMX, XLIFF or PO.")],
    translation: Annotated[Path | None, Option(metavar="FILE", help="The document's translation.")] = None,
    to: Annotated[str, Option(metavar="SPACE", help="The translation's. May be left out if there is one.")] = "",
    workbook: Annotated[Path | None, Option("--out", help="Also write the report as a workbook, named .xlsx.")] = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Flag deprecated terms and missing equivalents. The exit status is 1 with findings, and 2 on an error."""
    try:
        if workbook and workbook.suffix.lower() != ".xlsx":
            raise InvalidInputError(f"{workbook}: the report is a workbook; end the name in .xlsx")
        request = pb.CheckDocumentRequest(
            document=_document(path),
            translation=_document(translation) if translation else None,
            to=to,
            workbook=bool(workbook),
        )
        with Client(address, space=space) as client:
            report = _whole_report(client, request, workbook)
    except (TermspaceError, OSError) as error:
        err.print(f"error: {error}")
        raise Exit(_ERROR_STATUS) from None
    if json:
        print_json(report)
    else:
        _print_report(report, path, translation or path)
    if report.findings:
        raise Exit(_FINDINGS_STATUS)


def _document(path: Path) -> pb.CheckDocumentRequest.Document:
    if path.stat().st_size > MAX_REQUEST_BYTES:
        raise InvalidInputError(f"{path}: it is larger than {MAX_REQUEST_BYTES >> 20} MB; save it without its pictures")
    return pb.CheckDocumentRequest.Document(name=path.name, data=path.read_bytes())


def _whole_report(client: Client, request: pb.CheckDocumentRequest, workbook: Path | None) -> pb.CheckDocumentResponse:
    report = pb.CheckDocumentResponse()
    data = bytearray()
    for part in client.stream(client.checking.CheckDocument, request):
        data += part.data
        part.ClearField("data")
        report.MergeFrom(part)
    if workbook:
        workbook.write_bytes(data)
    return report


def _print_report(report: pb.CheckDocumentResponse, path: Path, translation: Path) -> None:
    for finding in report.findings:
        file = translation if finding.kind == finding.KIND_DEPRECATED_IN_TRANSLATION else path
        out.print(f"{file}, segment {finding.segment}: {finding.message}")
        for sentence in (finding.source, finding.translation):
            if sentence.text:
                out.print(f"    {sentence.text}", style="dim")
    translated = f"with the translation into '{report.to_language}'" if report.to_language else "with no translation"
    out.print(
        f"Findings: {len(report.findings):,}. Terms found: {len(report.matches):,}. "
        f"Segments: {len(report.segments):,}, checked {translated}."
    )
