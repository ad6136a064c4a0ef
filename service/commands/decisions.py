"""Record and review decisions."""

import getpass
import sys
from collections.abc import Sequence
from datetime import UTC
from typing import Annotated, Literal

from typer import Argument, Option, Typer, confirm

from service.commands.shared import Limit, PageToken, RelationOption, label, print_json, print_next_page
from termspace import Client, pb
from termspace.base.command import Address, Json, Space, err, out, print_table
from termspace.errors import ConflictError
from termspace.relations.kinds import Relation
from termspace.wire import RELATION_CODES

app = Typer()

Editor = Annotated[str | None, Option(help="Your login name by default. A token's holder overrules it.")]
Revision = Annotated[int | None, Option(min=0, max=2**31, help="Refuse if a colleague has changed it since this one.")]

_VERDICTS = {"accept": pb.VERDICT_ACCEPTED, "reject": pb.VERDICT_REJECTED, "relabel": pb.VERDICT_RELABELLED}


@app.command()
def decide(
    term: str,
    candidate: str,
    relation: RelationOption,
    verdict: Annotated[Literal["accept", "reject", "relabel"], Option()] = "accept",
    new_relation: Annotated[Relation | None, Option("--as", help="The relation that it has instead.")] = None,
    direction: Annotated[
        Literal["broader", "narrower"] | None, Option(help="Where the candidate stands in a hierarchy.")
    ] = None,
    partitive: Annotated[bool, Option("--partitive", help="The narrower is a part of the broader.")] = False,
    as_typed: Annotated[bool, Option("--as-typed", help="Record both texts untouched, attested or not.")] = False,
    concept: Annotated[str, Option(help="The id of the meaning, where the term names several concepts.")] = "",
    related_concept: Annotated[str, Option("--candidate-concept", help="The same, for the candidate.")] = "",
    revision: Revision = None,
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Accept, reject or relabel a candidate."""
    request = pb.DecideRequest(
        term=term,
        related=candidate,
        concept=concept,
        related_concept=related_concept,
        relation=RELATION_CODES[relation],
        verdict=_VERDICTS[verdict],
        new_relation=RELATION_CODES[new_relation] if new_relation else pb.RELATION_UNSPECIFIED,
        direction=pb.Direction.Value(f"DIRECTION_{direction or 'unspecified'}".upper()),
        partitive=partitive,
        as_typed=as_typed,
        editor=signature(editor),
        revision=revision or 0,
    )
    with Client(address, space=space) as client:
        try:
            answer = client.call(client.stub.Decide, request)
        except ConflictError as conflict:
            if revision is not None:
                raise
            err.print(f"warning: {conflict}")
            if sys.stdin.isatty() and sys.stderr.isatty():  # a script goes on
                confirm("Overrule it?", abort=True, err=True)
            request.ClearField("revision")
            answer = client.call(client.stub.Decide, request)
    return print_json(answer) if json else _print([answer.decision])


@app.command()
def undo(
    id_: Annotated[int, Argument(metavar="CHANGE", min=1, max=2**31 - 1)],
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Withdraw a decision, or take back any other change."""
    with Client(address, space=space) as client:
        answer = client.call(client.termbase.UndoChange, pb.UndoChangeRequest(id=id_, editor=signature(editor)))
    change = answer.change
    if change.HasField("decision"):
        return print_json(pb.UndoResponse(decision=change.decision)) if json else _print([change.decision])
    return print_json(answer) if json else out.print(f"Change {change.id}: {change.summary}")


@app.command()
def decisions(
    term: Annotated[str, Argument(help="Only this entry's.")] = "",
    space: Space = None,
    limit: Limit = 50,
    page_token: PageToken = "",
    address: Address = None,
    json: Json = False,
) -> None:
    """List decisions, newest first."""
    with Client(address, space=space) as client:
        answer = client.call(
            client.stub.ListDecisions, pb.ListDecisionsRequest(term=term, limit=limit, page_token=page_token)
        )
    if json:
        return print_json(answer)
    _print(answer.decisions)
    return print_next_page(answer.next_page_token)


def signature(editor: str | None) -> str:
    return editor or getpass.getuser()


def _print(listed: Sequence[pb.Decision]) -> None:
    def row(d: pb.Decision) -> tuple[object, ...]:
        verdict = label(pb.Verdict, d.verdict), label(pb.Relation, d.new_relation), label(pb.Direction, d.direction)
        note = f"undone by {d.undone_by}" if d.undone_by else "not in this build" * d.unresolved
        when = f"{d.decide_time.ToDatetime(UTC).astimezone():%Y-%m-%d %H:%M}"
        return (
            d.id,
            d.term,
            d.related,
            label(pb.Relation, d.relation),
            " ".join(filter(None, verdict)),
            d.editor,
            when,
            note,
        )

    print_table(["id", "term", "candidate", "relation", "verdict", "editor", "when", ""], map(row, listed))
