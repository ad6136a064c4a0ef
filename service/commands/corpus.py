"""Ask what the corpus says."""

from collections.abc import Iterable
from typing import Annotated, Literal

from rich.text import Text
from typer import Argument, Option, Typer

from service.commands.shared import (
    Limit,
    Model,
    PageToken,
    RelationOption,
    label,
    print_candidates,
    print_json,
    print_next_page,
    print_sentences,
)
from termspace import Client, pb
from termspace.base.command import Address, Json, Space, out, print_table
from termspace.wire import RELATION_CODES

app = Typer()

Phrase = Annotated[str, Argument(help="Any words of the corpus. * stands for a part of a word, or for a whole one.")]
Where = Annotated[
    list[str] | None, Option(metavar="KEY=VALUE", help="Only in documents with this metadata. May be repeated.")
]

_CONTEXT = 40
"""Characters on each side of a line's phrase."""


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
def collocates(
    term: Phrase, space: Space = None, limit: Limit = 20, address: Address = None, json: Json = False
) -> None:
    """A term's collocations by grammar; without parts of speech, the words before and after it."""
    with Client(address, space=space) as client:
        answer = client.call(client.stub.Collocates, pb.CollocatesRequest(term=term, limit=limit))
    if json:
        return print_json(answer)
    if answer.groups:
        rows = (
            (label(pb.GrammaticalRelation, group.relation), c.wording, c.count, c.score)
            for group in answer.groups
            for c in group.collocates
        )
        return print_table(["relation", "collocation", "count", "logDice"], rows)
    sides = {"left": answer.left, "right": answer.right}
    return print_table(
        ["side", "word", "count", "logDice"], ((side, c.term, c.count, c.score) for side in sides for c in sides[side])
    )


@app.command()
def spread(
    term: Phrase,
    by: Annotated[str, Option(metavar="KEY", help="A key of the documents' metadata.")] = "file",
    space: Space = None,
    limit: Limit = 100,
    address: Address = None,
    json: Json = False,
) -> None:
    """How a phrase's frequency spreads over files, folders, years or any other metadata."""
    with Client(address, space=space) as client:
        answer = client.call(client.stub.Spread, pb.SpreadRequest(term=term, key=by, limit=limit))
    if json:
        return print_json(answer)
    print_table(
        [answer.key, "frequency", "documents", "per million"],
        ((v.value or "(none)", v.frequency, v.documents, round(v.per_million)) for v in answer.values),
    )
    shown = f"{len(answer.values):,} of {answer.total:,} values"
    return out.print(f"{answer.frequency:,} in all; {shown}. Keys: {', '.join(answer.keys)}", style="dim")


@app.command()
def definitions(
    term: Phrase,
    where: Where = None,
    space: Space = None,
    limit: Limit = 5,
    address: Address = None,
    json: Json = False,
) -> None:
    """The sentences that define a term, the best first."""
    with Client(address, space=space) as client:
        answer = client.call(client.stub.Definitions, pb.DefinitionsRequest(term=term, where=where, limit=limit))
    if json:
        return print_json(answer)
    if not any(sentence.defining for sentence in answer.sentences):
        out.print(f"No sentence clearly defines “{answer.term}”.")
    for sentence in answer.sentences:
        part = sentence.text[sentence.definition.start : sentence.definition.end]
        out.print(f"\n{part}" if sentence.defining else f"\nPerhaps: {part}", style="underline")
        print_sentences([sentence])
    return None


@app.command()
def examples(
    term: Phrase,
    where: Where = None,
    space: Space = None,
    limit: Limit = 10,
    address: Address = None,
    json: Json = False,
) -> None:
    """Sentences worth quoting."""
    with Client(address, space=space) as client:
        answer = client.call(client.stub.Examples, pb.ExamplesRequest(term=term, where=where, limit=limit))
    return print_json(answer) if json else print_sentences(answer.sentences)


@app.command()
def concordance(
    term: Phrase,
    other: Annotated[str, Argument(help="A second phrase that the sentences must hold.")] = "",
    where: Where = None,
    sort: Annotated[
        Literal["left", "right"] | None, Option(help="A line for each occurrence, by the words on this side.")
    ] = None,
    space: Space = None,
    limit: Limit = 20,
    page_token: PageToken = "",
    address: Address = None,
    json: Json = False,
) -> None:
    """Every sentence with a phrase, a page at a time."""
    request = pb.ConcordanceRequest(term=term, other=other, where=where, limit=limit, page_token=page_token)
    if sort:
        request.order = pb.ConcordanceRequest.Order.Value(f"ORDER_{sort.upper()}")
    with Client(address, space=space) as client:
        answer = client.call(client.stub.Concordance, request)
    if json:
        return print_json(answer)
    out.print(f"{answer.total:,} {'occurrences' if sort else 'sentences'}")
    (_print_lines if sort else print_sentences)(answer.sentences)
    return print_next_page(answer.next_page_token)


def _print_lines(sentences: Iterable[pb.Sentence]) -> None:
    """With the phrase in the middle of each."""
    for sentence in sentences:
        text, [span] = sentence.text, sentence.spans
        before, after = text[: span.start][-_CONTEXT:], text[span.end :][:_CONTEXT]
        out.print(Text.assemble(before.rjust(_CONTEXT), (text[span.start : span.end], "bold"), after), soft_wrap=True)
