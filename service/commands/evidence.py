"""Ask what the corpus says."""

from typing import Annotated

from typer import Argument, Typer

from service.commands.shared import (
    Limit,
    Model,
    PageToken,
    RelationOption,
    print_candidates,
    print_json,
    print_next_page,
    print_sentences,
)
from termspace import Client, pb
from termspace.command import Address, Json, Space, out, print_table
from termspace.wire import RELATION_CODES

app = Typer()


@app.command()
def explain(
    term: str,
    candidate: str,
    relation: RelationOption,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Why a candidate is proposed for a relation."""
    with Client(address, space=space) as client:
        answer = client.call(
            client.stub.Explain, pb.ExplainRequest(term=term, related=candidate, relation=RELATION_CODES[relation])
        )
    if json:
        return print_json(answer)
    print_candidates([answer.candidate])
    for line in (*answer.warnings, *(f"+{reason.weight:.1f} {reason.text}" for reason in answer.reasons)):
        out.print(line)
    for pattern in answer.patterns:
        out.print(f"\n“{pattern.text}” × {pattern.count}")
        print_sentences([pattern.sentence])
    return None


@app.command()
def compare(
    term: str,
    other: str,
    space: Space = None,
    model: Model = "",
    limit: Limit = 20,
    address: Address = None,
    json: Json = False,
) -> None:
    """The contexts that two terms share, and those that set them apart."""
    with Client(address, space=space) as client:
        answer = client.call(client.stub.Compare, pb.CompareRequest(term=term, other=other, model=model, limit=limit))
    if json:
        return print_json(answer)
    out.print(f"Cosine in '{answer.model}': {answer.similarity:.3f}")
    lists = {"both": answer.shared, answer.term: answer.only_term, answer.other: answer.only_other}
    return print_table(
        ["typical of", "contexts"], ((name, ", ".join(c.text for c in contexts)) for name, contexts in lists.items())
    )


@app.command()
def collocates(term: str, space: Space = None, limit: Limit = 20, address: Address = None, json: Json = False) -> None:
    """The words that typically stand before and after a term."""
    with Client(address, space=space) as client:
        answer = client.call(client.stub.Collocates, pb.CollocatesRequest(term=term, limit=limit))
    if json:
        return print_json(answer)
    sides = {"left": answer.left, "right": answer.right}
    return print_table(
        ["side", "word", "count", "logDice"], ((side, c.term, c.count, c.score) for side in sides for c in sides[side])
    )


@app.command()
def examples(term: str, space: Space = None, limit: Limit = 10, address: Address = None, json: Json = False) -> None:
    """Sentences worth quoting."""
    with Client(address, space=space) as client:
        answer = client.call(client.stub.Examples, pb.ExamplesRequest(term=term, limit=limit))
    return print_json(answer) if json else print_sentences(answer.sentences)


@app.command()
def concordance(
    term: str,
    other: Annotated[str, Argument(help="A second term that the sentences must hold.")] = "",
    space: Space = None,
    limit: Limit = 20,
    page_token: PageToken = "",
    address: Address = None,
    json: Json = False,
) -> None:
    """Every sentence with a term, a page at a time."""
    with Client(address, space=space) as client:
        answer = client.call(
            client.stub.Concordance, pb.ConcordanceRequest(term=term, other=other, limit=limit, page_token=page_token)
        )
    if json:
        return print_json(answer)
    out.print(f"{answer.total:,} sentences")
    print_sentences(answer.sentences)
    return print_next_page(answer.next_page_token)
