"""An uploaded termbase file: unpacking it, the corrections that come with it, and the account of how it was read."""

import gzip
import io
import zlib
from dataclasses import asdict
from typing import TypeAlias

from service.call import Call
from service.rpcs.termbase.access import languages_of
from termspace import pb
from termspace.base.decoding import encoding_name
from termspace.errors import InvalidInputError
from termspace.termbase import formats
from termspace.termbase.formats.corrections import ColumnCorrection, Corrections, SheetCorrection
from termspace.termbase.formats.sheets.columns import MEANINGS

FileRequest: TypeAlias = pb.DescribeFileRequest | pb.ImportTermbaseRequest

_UNPACKED_BYTES = 2**28
_MAX_COLUMNS = 2000
_MAX_LANGUAGES = 500


def describe_file(call: Call, request: pb.DescribeFileRequest) -> pb.DescribeFileResponse:
    reading = formats.describe_file(unpacked(request), request.name, languages_of(call), corrections_of(request))
    return pb.DescribeFileResponse(reading=reading_message(reading))


def unpacked(request: FileRequest) -> bytes:
    if not request.gzipped:
        return request.data
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(request.data)).read(_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InvalidInputError("`gzipped` is set, but the data is not a whole gzip stream") from None
    if len(data) > _UNPACKED_BYTES:
        raise InvalidInputError(f"the file is larger than {_UNPACKED_BYTES >> 20} MB; split it")
    return data


def corrections_of(request: FileRequest) -> Corrections:
    sheets = (
        SheetCorrection(
            sheet=each.sheet,
            use=each.use,
            language=each.language,
            header_line=each.header_line if each.HasField("header_line") else None,
        )
        for each in request.corrections.sheets
    )
    columns = (
        ColumnCorrection(sheet=each.sheet, column=each.column, meaning=each.meaning, language=each.language)
        for each in request.corrections.columns
    )
    return Corrections(
        encoding=request.corrections.encoding,
        languages=tuple(request.languages),
        sheets=tuple(sheets),
        columns=tuple(columns),
    )


def reading_message(reading: formats.FileReading) -> pb.FileReading:
    message = pb.FileReading(
        format=reading.format,
        encoding=encoding_name(reading.encoding),
        languages=reading.languages[:_MAX_LANGUAGES],
        omissions=map(str, reading.omissions),
        problem=reading.problem,
        meanings=MEANINGS if reading.sheets else (),
    )
    room = _MAX_COLUMNS
    for sheet in reading.sheets:
        added = message.sheets.add(**asdict(sheet))
        del added.columns[room:]
        room -= len(added.columns)
    return message
