"""Browse the termbase's concepts, and its history."""

from datetime import UTC
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from service.commands import concept_editing
from service.commands.concept_text import find_concept, print_concepts
from service.commands.shared import Limit, PageToken, print_json, print_next_page
from termspace import Client, InvalidInputError, pb
from termspace.base.command import Address, Json, Space, print_table
from termspace.termbase.model import ReviewState, Status

app = Typer()
app.add_typer(concept_editing.app, name="concept")


@app.command()
def concepts(
    query: Annotated[str, Argument(help="How a word of a term begins.", show_default=False)] = "",
    language: Annotated[str, Option(help="Only those with a term in this language.")] = "",
    lacks: Annotated[str, Option(metavar="LANGUAGE", help="Only those with no term in this one.")] = "",
    status: Annotated[Status | None, Option(help="Only those with such a term.", case_sensitive=False)] = None,
    subject: str = "",
    flaw: Annotated[Literal["no-definition", "several-preferred", "only-deprecated"] | None, Option()] = None,
    state: Annotated[ReviewState | None, Option(case_sensitive=False)] = None,
    commented: Annotated[bool, Option("--commented", help="Only those with comments.")] = False,
    top: Annotated[bool, Option("--top", help="The first level of the hierarchy.")] = False,
    under: Annotated[str, Option(metavar="CONCEPT", help="Its narrower concepts and its parts.")] = "",
    limit: Limit = 50,
    page_token: PageToken = "",
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """List or search the termbase's concepts."""
    if sum(map(bool, (query, top, under))) > 1:
        raise InvalidInputError("give only one of a query, --top and --under")
    request = pb.ListConceptsRequest(
        language=language,
        lacks_language=lacks,
        status=pb.TermStatus.Value(f"TERM_STATUS_{status or 'unspecified'}".upper()),
        subject=subject,
        flaw=pb.Flaw.Value(f"FLAW_{flaw or 'unspecified'}".upper().replace("-", "_")),
        state=pb.ReviewState.Value(f"REVIEW_STATE_{state or 'unspecified'}".upper()),
        commented=commented,
        limit=limit,
        page_token=page_token,
    )
    with Client(address, space=space) as client:
        if under:
            request.parent = find_concept(client, under).id
        elif top:
            request.top = True
        else:
            request.query = query
        answer = client.call(client.termbase.ListConcepts, request)
    if json:
        return print_json(answer)
    print_concepts(answer.concepts)
    return print_next_page(answer.next_page_token)


@app.command()
def history(
    concept: Annotated[str, Argument(help="Only this one's, by id or by term.", show_default=False)] = "",
    editor: Annotated[str, Option(help="Only her changes.")] = "",
    limit: Limit = 50,
    page_token: PageToken = "",
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """List the changes to the termbase, newest first."""
    request = pb.ListChangesRequest(concept=concept, editor=editor, limit=limit, page_token=page_token)
    with Client(address, space=space) as client:
        # A concept that was deleted is known by its id alone.
        if concept and not client.call(client.termbase.ListChanges, pb.ListChangesRequest(concept=concept)).changes:
            request.concept = find_concept(client, concept).id
        answer = client.call(client.termbase.ListChanges, request)
    if json:
        return print_json(answer)
    print_table(["id", "change", "editor", "when", ""], map(_row, answer.changes))
    return print_next_page(answer.next_page_token)


def _row(change: pb.Change) -> tuple[object, ...]:
    when = f"{change.change_time.ToDatetime(UTC).astimezone():%Y-%m-%d %H:%M}"
    note = (
        f"undone by {change.undone_by} in {change.undone_in}"
        if change.undone_in
        else "superseded" * (not change.stands)
    )
    return change.id, change.summary, change.editor, when, note
