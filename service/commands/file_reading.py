"""The options that say how a termbase file is to be read, and the account of how it was."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Annotated

from typer import Option

from termspace import Client, InvalidInputError, pb
from termspace.base.command import err, out, print_table

Encoding = Annotated[str, Option(help="Of a file that is not in Unicode, such as windows-1251.")]
Columns = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="[SHEET!]COLUMN=MEANING[:LANGUAGE]",
        help="What the column with this heading or letter holds: Mot=term:fr, C=definition, Client=ignore.",
    ),
]
Sheets = Annotated[
    list[str] | None,
    Option("--sheet", metavar="SHEET=USE", help="ignore, entries, subject (its name is theirs), or its language."),
]
Headers = Annotated[
    list[str] | None,
    Option("--header", metavar="[SHEET!]LINE", help="The line that holds the headings, or 0 if none does."),
]

_USES = ("entries", "subject", "ignore")


def corrections(
    encoding: str, columns: Sequence[str] | None, sheets: Sequence[str] | None, headers: Sequence[str] | None
) -> pb.FileCorrections:
    return pb.FileCorrections(
        encoding=encoding,
        sheets=[*map(_sheet, sheets or ()), *map(_header, headers or ())],
        columns=map(_column, columns or ()),
    )


def print_reading(reading: pb.FileReading) -> None:
    facts = [reading.format, reading.encoding, ", ".join(reading.languages)]
    out.print(f"Read as: {'; '.join(filter(None, facts))}")
    for sheet in reading.sheets:
        out.print(f"\n{_about(sheet)}")
        if sheet.use != "ignore":
            rows = (
                (column.letter, column.heading, column.meaning, column.language, " | ".join(column.sample))
                for column in sheet.columns
            )
            print_table(["column", "heading", "meaning", "language", "sample"], rows)
    out.print()
    for omission in reading.omissions:
        err.print(f"warning: {omission}")


@contextmanager
def showing_columns_on_failure(client: Client, request: pb.ImportTermbaseRequest, *, quiet: bool) -> Iterator[None]:
    """A table that is refused is shown as far as it was understood, so that she can say the rest."""
    try:
        yield
    except InvalidInputError:
        if not quiet:
            with suppress(InvalidInputError):
                _print_columns(client, request)
        raise


def _print_columns(client: Client, request: pb.ImportTermbaseRequest) -> None:
    question = pb.DescribeFileRequest(
        name=request.name,
        data=request.data,
        gzipped=request.gzipped,
        languages=request.languages,
        corrections=request.corrections,
    )
    reading = client.call(client.termbase.DescribeFile, question).reading
    if reading.problem and reading.sheets:
        print_reading(reading)
        err.print("Correct this with --languages en,fr or --column B=term:fr, and with --sheet or --header.")


def _about(sheet: pb.FileReading.Sheet) -> str:
    name = f"Sheet '{sheet.name}'" if sheet.name else "The table"
    if sheet.use == "ignore":
        return f"{name} is left out"
    facts = [
        f"{sheet.rows:,} row{'' if sheet.rows == 1 else 's'}",
        f"a header on line {sheet.header_line}" if sheet.header_line else "no header",
        f"the language {sheet.language}" if sheet.language else "",
        "its name as the subject field" if sheet.use == "subject" else "",
    ]
    return f"{name} has {', '.join(filter(None, facts))}"


def _column(text: str) -> pb.FileCorrections.Column:
    place, _, said = text.rpartition("=")
    sheet, _, column = place.partition("!") if "!" in place.rstrip("!") else ("", "", place)
    meaning, _, language = said.partition(":")
    if not (column and meaning):
        raise InvalidInputError(f"--column {text!r} should be such as Mot=term:fr or Sheet1!C=definition")
    return pb.FileCorrections.Column(sheet=sheet, column=column, meaning=meaning.strip(), language=language.strip())


def _sheet(text: str) -> pb.FileCorrections.Sheet:
    sheet, _, said = text.rpartition("=")
    if not (sheet and said):
        raise InvalidInputError(f"--sheet {text!r} should be such as Old=ignore or Sheet2=fr")
    if said.lower() in _USES:
        return pb.FileCorrections.Sheet(sheet=sheet, use=said.lower())
    return pb.FileCorrections.Sheet(sheet=sheet, language=said)


def _header(text: str) -> pb.FileCorrections.Sheet:
    sheet, _, line = text.rpartition("!")
    if not (line.isdecimal() and len(line) < 8):
        raise InvalidInputError(f"--header {text!r} should be a line's number, such as 3 or Sheet1!3")
    return pb.FileCorrections.Sheet(sheet=sheet, header_line=int(line))
