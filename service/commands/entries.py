"""Propose whole entries, and accept them."""

from typing import Annotated

from typer import Argument, Option, Typer

from service.commands.decisions import Editor, signature
from service.commands.shared import label, print_json
from termspace import Client, pb
from termspace.base.command import Address, Json, Space, err, out
from termspace.errors import InvalidInputError, NotFoundError
from termspace.wire import MAX_ENTRIES

app = Typer()


@app.command()
def propose(
    terms: Annotated[list[str], Argument(metavar="TERM...", help="Any words or phrases of the corpus.")],
    to: Annotated[str, Option(metavar="SPACE", help="Add the equivalent from this space.", show_default=False)] = "",
    accept: Annotated[bool, Option("--accept", help="Store them as proposed, as one change.")] = False,
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Draft whole entries from the documents. Nothing is stored without --accept."""
    if editor and not accept:
        raise InvalidInputError("--editor goes with --accept")
    with Client(address, space=space) as client:
        answer = _proposals(client, terms, to)
        problems = [entry.problem for entry in answer.entries if entry.problem]
        if len(problems) == len(terms) or (problems and accept):
            raise NotFoundError("; ".join(problems))
        if accept:
            return _accept(client, answer, signature(editor), json=json)
    if json:
        return print_json(answer)
    for entry in answer.entries:
        _print_entry(entry)
    return out.print("These are proposals. To store them, add --accept.", style="dim")


def _proposals(client: Client, terms: list[str], to: str) -> pb.ProposeEntriesResponse:
    starts = range(0, len(terms), MAX_ENTRIES)
    requests = (pb.ProposeEntriesRequest(terms=terms[start : start + MAX_ENTRIES], to=to) for start in starts)
    first, *later = (client.call(client.entries.ProposeEntries, request) for request in requests)
    first.entries.extend(entry for answer in later for entry in answer.entries)
    return first


def _accept(client: Client, proposed: pb.ProposeEntriesResponse, editor: str, *, json: bool) -> None:
    for part in (part for entry in proposed.entries for part in entry.parts):
        part.ClearField("alternatives")  # they are most of its size
    request = pb.AcceptEntriesRequest(entries=proposed.entries, revision=proposed.revision, editor=editor)
    answer = client.call(client.entries.AcceptEntries, request)
    if json:
        print_json(answer)
    elif answer.HasField("change"):
        out.print(f"{answer.change.summary}. To take it back: termspace undo {answer.change.id}")
    else:
        out.print("The termbase has all of that already.")


def _print_entry(entry: pb.ProposedEntry) -> None:
    if entry.problem:
        err.print(entry.problem)
        return
    for part in entry.parts:
        if not part.HasField("value"):
            continue
        value, name = part.value, label(pb.EntryPart.Kind, part.kind)
        if part.kind in (pb.EntryPart.KIND_TERM, pb.EntryPart.KIND_EQUIVALENT):
            out.print(f"{value.text} ({part.language})", style="bold")
        else:
            out.print(f"  {name}: {value.text}")
        evidence = [value.source, *value.reasons, "in the termbase" if part.stored else ""]
        if any(evidence):
            out.print(f"    {'; '.join(filter(None, evidence))}", style="dim")
    out.print()
