"""Import a file into the termbase."""

import gzip
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from service.commands import file_reading
from service.commands.decisions import Editor, Revision, signature
from service.commands.shared import print_json
from service.commands.termbase import FILES, Languages, split_languages
from termspace import Client, pb
from termspace.base.command import Address, Json, Space, err, out, print_table

app = Typer()

_NEW_SHOWN = 30

Source = Annotated[
    int | None, Option(min=0, max=2**31, help="The id of the source that this is a new version of, or 0 for none.")
]
TakeFile = Annotated[list[str] | None, Option(metavar="KEY", help="Take the file's side in this conflict.")]


@app.command("import")
def import_(
    path: Annotated[Path, Argument(metavar="FILE", help=FILES)],
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would change, and change nothing.")] = False,
    source: Source = None,
    as_new: Annotated[bool, Option("--as-new", help="Make a new concept of every entry.")] = False,
    take_file: TakeFile = None,
    prefer_file: Annotated[bool, Option("--prefer-file", help="Take the file's side in every conflict.")] = False,
    languages: Languages = "",
    encoding: file_reading.Encoding = "",
    columns: file_reading.Columns = None,
    sheets: file_reading.Sheets = None,
    headers: file_reading.Headers = None,
    revision: Revision = None,
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Merge a file into the termbase. Its corrections come in, and the editors' work stays."""
    request = pb.ImportTermbaseRequest(
        name=path.name,
        data=gzip.compress(path.read_bytes(), compresslevel=3),
        gzipped=True,
        languages=split_languages(languages),
        corrections=file_reading.corrections(encoding, columns, sheets, headers),
        source=source,
        as_new=as_new,
        take_file=take_file,
        prefer_file=prefer_file,
        dry_run=dry_run,
        editor=signature(editor),
        revision=revision,
    )
    with Client(address, space=space) as client, file_reading.showing_columns_on_failure(client, request, quiet=json):
        answer = client.call(client.termbase.ImportTermbase, request)
    if json:
        return print_json(answer)
    file_reading.print_reading(answer.reading)
    _print_source(answer)
    _print_changes(answer)
    if answer.HasField("change"):
        return out.print(f"To take it back: termspace undo {answer.change.id}")
    return out.print("This was a dry run, and nothing has changed." if dry_run else "Nothing has changed.")


def _print_source(answer: pb.ImportTermbaseResponse) -> None:
    if answer.HasField("source"):
        out.print(
            f"Taken as a new version of {answer.source.name} (source {answer.source.id}; --source 0 if it is not)"
        )
    elif answer.sources:
        known = ", ".join(f"{source.id} ({source.name})" for source in answer.sources[:10])
        out.print(f"Taken as a new source. If it is a new version of one, give its id with --source: {known}")


def _print_changes(answer: pb.ImportTermbaseResponse) -> None:
    if answer.conflicts:
        out.print("\nConflicts. --take-file KEY or --prefer-file takes the file's side.", style="bold")
        rows = (
            (c.key, c.name, c.part, c.in_termbase or "(removed)", c.in_file or "(removed)", _side(c))
            for c in answer.conflicts
        )
        print_table(["key", "concept", "part", "in the termbase", "in the file", "kept"], rows)
    losses = [entry for entry in answer.entries if entry.loses]
    _print_entries("The file removes", losses)
    for warning in answer.warnings:
        err.print(f"warning: {warning}")
    _print_entries("No longer in the file, and kept", answer.dropped)
    others = answer.entries[len(losses) :][: max(answer.updated, _NEW_SHOWN)]
    _print_entries("The file changes and adds", others)
    if unshown := answer.created + answer.updated + answer.links_removed - len(losses) - len(others):
        out.print(f"And {unshown:,} more")
    out.print(
        f"Concepts: {answer.created:,} new, {answer.updated:,} updated, {answer.unchanged:,} unchanged. "
        f"Links: {answer.links_added:,} added, {answer.links_removed:,} removed. Conflicts: {answer.conflict_count:,}."
    )


def _side(conflict: pb.ImportTermbaseResponse.Conflict) -> str:
    return "the file's" if conflict.file_taken else "ours"


def _print_entries(title: str, entries: Sequence[pb.ImportTermbaseResponse.Entry]) -> None:
    if entries:
        out.print(f"\n{title}", style="bold")
        print_table(["id", "concept", ""], ((entry.id, entry.name, "; ".join(entry.differences)) for entry in entries))
