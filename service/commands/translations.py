"""Match terms across languages."""

from typing import Annotated

from typer import Argument, Option, Typer

from service.commands.decisions import Editor, signature
from service.commands.shared import Limit, print_json, print_sentences
from termspace import Client, pb
from termspace.base.command import Address, Json, Space, err, out, print_table
from termspace.errors import InvalidInputError

app = Typer()


@app.command()
def equivalents(
    term: Annotated[str, Argument(help="Any word or phrase of the corpus, or a term of the termbase.")],
    to: Annotated[str, Option(metavar="SPACE", help="In another language. May be left out if there is one.")] = "",
    accept: Annotated[str | None, Option(metavar="TEXT", help="Join this and the term in one concept.")] = None,
    concept: Annotated[str, Option(metavar="ID", help="With --accept: the concept that is meant.")] = "",
    editor: Editor = None,
    space: Space = None,
    limit: Limit = 10,
    address: Address = None,
    json: Json = False,
) -> None:
    """What another space's corpus calls a term, the best first."""
    if accept is None and (concept or editor):
        raise InvalidInputError("--concept and --editor go with --accept")
    with Client(address, space=space) as client:
        if accept is None:
            answer = client.call(client.equivalents.Equivalents, pb.EquivalentsRequest(term=term, to=to, limit=limit))
            return print_json(answer) if json else _print_equivalents(answer)
        request = pb.AcceptEquivalentRequest(
            term=term, to=to, equivalent=accept, concept=concept, editor=signature(editor)
        )
        accepted = client.call(client.equivalents.AcceptEquivalent, request)
    return print_json(accepted) if json else _print_accepted(accepted)


def _print_equivalents(answer: pb.EquivalentsResponse) -> None:
    likely = [candidate for candidate in answer.candidates if candidate.likely]
    unlikely = [candidate.term for candidate in answer.candidates if not candidate.likely]
    if likely:
        rows = ((c.term, c.score, c.frequency, "; ".join(c.reasons)) for c in likely)
        print_table([answer.to, "score", "frequency", "why"], rows)
    else:
        out.print(f"No likely equivalent of “{answer.term}” in '{answer.to}'.")
    if unlikely:
        out.print(f"Unlikely: {', '.join(unlikely)}", style="dim")
    for first in likely[:1]:
        out.print()
        original = first.aligned_sentence if first.HasField("aligned_sentence") else answer.sentence
        print_sentences(sentence for sentence in (original, first.sentence) if sentence.text)
    if answer.notice:
        err.print(answer.notice, style="dim")


def _print_accepted(answer: pb.AcceptEquivalentResponse) -> None:
    if answer.HasField("change"):
        out.print(f"{answer.change.summary}, in concept {answer.concept.id} (change {answer.change.id}).")
    else:
        out.print(f"They share concept {answer.concept.id} already.")
    if answer.notice:
        err.print(answer.notice, style="dim")
