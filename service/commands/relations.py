"""Ask for terms and their rankings."""

from typing import Annotated, Literal

from google.protobuf.json_format import MessageToDict
from typer import Option, Typer

from service.commands.shared import (
    Frequency,
    Limit,
    Model,
    PageToken,
    Pos,
    label,
    print_candidates,
    print_json,
    print_next_page,
)
from termspace import Client, InvalidInputError, NotFoundError, pb
from termspace.base.command import Address, Json, Space, out, print_table
from termspace.relations.kinds import Relation
from termspace.wire import RELATION_CODES, RELATIONS

app = Typer()

Seeds = Annotated[list[str] | None, Option(help="A further seed. May be repeated.")]
SingleWords = Annotated[bool, Option("--single-words", help="No multi-word terms.")]

_SOUGHT = {
    Relation.SYNONYM: "synonym",
    Relation.ANTONYM: "antonym",
    Relation.HIERARCHY: "broader or narrower term",
    Relation.DERIVATIVE: "derivative",
    Relation.FRAME: "term of the same frame",
}


@app.command()
def spaces(address: Address = None, json: Json = False) -> None:
    """List the spaces."""
    with Client(address) as client:
        answer = client.call(client.stub.ListSpaces, pb.ListSpacesRequest())
    if json:
        return print_json(answer)
    rows = ((s.name, s.language, s.build, "preliminary" * s.preliminary) for s in answer.spaces)
    return print_table(["space", "language", "build", ""], rows)


@app.command()
def models(space: Space = None, address: Address = None, json: Json = False) -> None:
    """List the active build's models."""
    with Client(address, space=space) as client:
        answer = client.call(client.stub.ListModels, pb.ListModelsRequest())
    if json:
        return print_json(answer)
    settings = (sorted(MessageToDict(model.settings).items()) for model in answer.models)
    described = (
        ", ".join(
            f"{key} {value:g}" if isinstance(value, float) else f"{key} {value}"
            for key, value in some
            if value is not None
        )
        for some in settings
    )
    return print_table(
        ["model", "dimensions", "settings"],
        ((m.name, m.dimensions, text) for m, text in zip(answer.models, described, strict=True)),
    )


@app.command()
def complete(prefix: str, space: Space = None, limit: Limit = 20, address: Address = None, json: Json = False) -> None:
    """Terms that begin so, with their forms and variants."""
    with Client(address, space=space) as client:
        answer = client.call(client.stub.Complete, pb.CompleteRequest(prefix=prefix, limit=limit))
    if json:
        return print_json(answer)
    return print_table(
        ["term", "pos", "frequency", "forms", "variants"],
        ((t.term, " ".join(t.pos), t.frequency, ", ".join(t.forms), ", ".join(t.variants)) for t in answer.terms),
    )


@app.command()
def neighbours(
    term: str,
    space: Space = None,
    model: Model = "",
    limit: Limit = 20,
    plus: Seeds = None,
    minus: Annotated[list[str] | None, Option(help="A seed to subtract. May be repeated.")] = None,
    pos: Pos = None,
    min_frequency: Frequency = 0,
    single_words: SingleWords = False,
    page_token: PageToken = "",
    address: Address = None,
    json: Json = False,
) -> None:
    """The nearest terms in one model."""
    wanted = pb.Filter(pos=pos, min_frequency=min_frequency, single_words=single_words)
    request = pb.NeighboursRequest(
        term=term, positive=plus, negative=minus, model=model, filter=wanted, limit=limit, page_token=page_token
    )
    with Client(address, space=space) as client:
        answer = client.call(client.stub.Neighbours, request)
    if json:
        return print_json(answer)
    out.print(f"Neighbours of {_heading(answer)} in '{answer.model}', build {answer.build}")
    _print_basis(answer)
    return print_candidates(answer.candidates, answer.next_page_token)


@app.command()
def related(
    term: str,
    relation: Annotated[Relation | None, Option(help="Without it, the likely candidates for all of them.")] = None,
    space: Space = None,
    limit: Limit = 20,
    plus: Seeds = None,
    direction: Annotated[Literal["broader", "narrower", "unknown"] | None, Option(help="In a hierarchy.")] = None,
    hide_settled: Annotated[bool, Option("--hide-settled", help="Leave out what has a verdict.")] = False,
    pos: Pos = None,
    min_frequency: Frequency = 0,
    single_words: SingleWords = False,
    page_token: PageToken = "",
    address: Address = None,
    json: Json = False,
) -> None:
    """The best candidates for one relation, or for all."""
    wanted = pb.Filter(pos=pos, min_frequency=min_frequency, single_words=single_words)
    if relation is None:
        if plus or direction or page_token:
            raise InvalidInputError("--plus, --direction and --page-token are for one list; add --relation")
        everything = pb.AllRelatedRequest(term=term, filter=wanted, hide_settled=hide_settled, limit=limit)
        with Client(address, space=space) as client:
            lists = client.call(client.stub.AllRelated, everything)
        return print_json(lists) if json else _print_likely(lists)
    request = pb.RelatedRequest(
        term=term,
        seeds=plus,
        relation=RELATION_CODES[relation],
        direction=pb.Direction.Value(f"DIRECTION_{direction or 'unspecified'}".upper()),
        filter=wanted,
        hide_settled=hide_settled,
        limit=limit,
        page_token=page_token,
    )
    with Client(address, space=space) as client:
        answer = client.call(client.stub.Related, request)
    if json:
        return print_json(answer)
    out.print(f"{relation.title()} candidates for {_heading(answer)}, build {answer.build}, {answer.ranker}")
    _print_basis(answer)
    likely = [candidate for candidate in answer.candidates if candidate.likely]
    if likely:
        print_candidates(likely)
    elif not page_token:
        out.print(f"No likely {_SOUGHT[relation]} was found.")
    if unlikely := answer.candidates[len(likely) :]:
        out.print("Unlikely:", style="dim")
        print_candidates(unlikely)
    return print_next_page(answer.next_page_token)


@app.command()
def analogy(
    a: str,
    b: str,
    c: str,
    space: Space = None,
    model: Model = "",
    limit: Limit = 5,
    multiply: Annotated[bool, Option("--multiply", help="3CosMul instead of 3CosAdd.")] = False,
    address: Address = None,
    json: Json = False,
) -> None:
    """A is to B as C is to what?"""
    request = pb.AnalogiesRequest(
        model=model,
        limit=limit,
        method=pb.AnalogiesRequest.METHOD_MULTIPLY if multiply else pb.AnalogiesRequest.METHOD_ADD,
    )
    request.questions.add(a=a, b=b, c=c)
    with Client(address, space=space) as client:
        answer = client.call(client.stub.Analogies, request)
        if answer.results[0].status != pb.STATUS_OK:
            for term in (a, b, c):  # for the message that says which and why
                client.neighbours(term, model=model)
            raise NotFoundError("one of the terms has no vector")
    return print_json(answer) if json else print_candidates(answer.results[0].candidates)


@app.command()
def graph(
    term: str,
    space: Space = None,
    model: Model = "",
    kind: Literal["directed", "symmetric", "mutual"] = "directed",
    k: Limit = 10,
    depth: Annotated[int, Option(min=1, max=3)] = 1,
    address: Address = None,
    json: Json = False,
) -> None:
    """The links of the k-nearest-neighbour graph around a term."""
    request = pb.GraphRequest(
        term=term, model=model, kind=pb.GraphRequest.Kind.Value(f"KIND_{kind.upper()}"), k=k, depth=depth
    )
    with Client(address, space=space) as client:
        answer = client.call(client.stub.Graph, request)
    if json:
        return print_json(answer)
    return print_table(
        ["from", "to", "score"],
        ((answer.nodes[e.source].term, answer.nodes[e.target].term, e.score) for e in answer.edges),
    )


def _print_likely(answer: pb.AllRelatedResponse) -> None:
    out.print(f"Likely related terms of {_heading(answer.lists[0])}, build {answer.build}")
    _print_basis(answer.lists[0])
    for found in answer.lists:
        relation = RELATIONS[found.relation]
        if likely := [candidate for candidate in found.candidates if candidate.likely]:
            out.print(f"{relation.title()}:", style="bold")
            print_candidates(likely)
        else:
            out.print(f"No likely {_SOUGHT[relation]} was found.")


def _print_basis(answer: pb.NeighboursResponse | pb.RelatedResponse) -> None:
    if answer.basis:
        out.print(answer.basis, style="dim")


def _heading(answer: pb.NeighboursResponse | pb.RelatedResponse) -> str:
    if answer.match == pb.MATCH_EXACT:
        return answer.term
    return f"{answer.term} ({label(pb.Match, answer.match)} match)"
