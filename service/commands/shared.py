"""Options and output that the subcommands share."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from rich.text import Text
from typer import Option

from termspace import pb
from termspace.base.command import out, print_data, print_table
from termspace.relations.kinds import Relation

_MOST = 2**31
_PARTITIVE = {"narrower": "part", "broader": "whole"}

Limit = Annotated[int, Option(min=1, max=_MOST, help="How many to give.")]
Model = Annotated[str, Option(help="The first by default.", show_default=False)]
RelationOption = Annotated[Relation, Option(case_sensitive=False)]
Pos = Annotated[list[str] | None, Option(help="Only this part of speech, such as NOUN. May be repeated.")]
Frequency = Annotated[int, Option(min=0, max=_MOST)]
PageToken = Annotated[str, Option(help="As printed with the previous page.", show_default=False)]


def print_json(message: Message) -> None:
    print_data(MessageToDict(message, always_print_fields_with_no_presence=True))


def label(enum: Any, value: int) -> str:
    """`narrower` for DIRECTION_NARROWER of `pb.Direction`, and nothing for an unspecified value."""
    prefix = enum.Name(0).removesuffix("UNSPECIFIED")
    name: str = enum.Name(value).removeprefix(prefix)
    return name.lower().replace("_", " ") if value else ""


def print_candidates(candidates: Sequence[pb.Candidate], next_page_token: str = "") -> None:
    def notes(c: pb.Candidate) -> str:
        direction = label(pb.Direction, c.direction)
        named = (
            _PARTITIVE.get(direction, direction) if c.partitive else direction,
            label(pb.Verdict, c.verdict),
            "thin evidence" * c.thin_evidence,
        )
        return ", ".join(filter(None, named))

    print_table(
        ["term", "score", "pos", "frequency", ""], ((c.term, c.score, c.pos, c.frequency, notes(c)) for c in candidates)
    )
    print_next_page(next_page_token)


def print_next_page(token: str) -> None:
    if token:
        out.print(f"More with: --page-token {token}", style="dim")


def print_sentences(sentences: Iterable[pb.Sentence]) -> None:
    for sentence in sentences:
        text = Text(sentence.text)
        for span in sentence.spans:
            text.stylize("bold", span.start, span.end)
        out.print(text.append(f"  [{sentence.source}]", "dim"))
