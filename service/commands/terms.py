"""List and sift the corpus's term candidates."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from service.commands.corpus import Where
from service.commands.decisions import Editor, signature
from service.commands.shared import Frequency, Pos, label, print_json
from termspace import Client, InvalidInputError, pb
from termspace.base.command import Address, Json, Space, out, print_data, print_table
from termspace.errors import ConflictError
from termspace.terms.paging import list_candidates

app = Typer()

_SHOWN = 50
_MOST = 2**31
_TABLES = ("csv", "tsv", "xlsx")

State = Literal["open", "settled", "accepted", "rejected", "in-termbase", "not-in-termbase"]
Words = Annotated[int, Option(min=0, max=_MOST, help="Not counting function words.", show_default=False)]


@app.command()
def terms(
    limit: Annotated[
        int | None, Option(min=1, help=f"{_SHOWN} by default, and all with --likely, --defined or --out.")
    ] = None,
    path: Annotated[Path | None, Option("--out", help="Write a table, named .csv, .tsv or .xlsx.")] = None,
    likely: Annotated[bool, Option("--likely", help="Only the likely ones.")] = False,
    names: Annotated[bool, Option("--names", help="Names instead of terms.")] = False,
    defined: Annotated[bool, Option("--defined", help="Only those that the documents define.")] = False,
    state: Annotated[State | None, Option(help="Open ones have no verdict and are not in the termbase.")] = None,
    min_words: Words = 0,
    max_words: Words = 0,
    pos: Pos = None,
    min_frequency: Frequency = 0,
    max_frequency: Frequency = 0,
    contains: Annotated[str, Option(help="Only those that hold this text.", show_default=False)] = "",
    where: Where = None,
    reference: Annotated[str, Option(help="Another space: what is as common there sinks.", show_default=False)] = "",
    reasons: Annotated[bool, Option("--reasons", help="Show the reasons and a sentence for each.")] = False,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """List the corpus's term candidates, best first."""
    wanted = pb.TermCandidateFilter(
        state=pb.TermCandidateFilter.State.Value(f"STATE_{(state or 'unspecified').upper().replace('-', '_')}"),
        likely=likely,
        names=names,
        defined=defined,
        min_words=min_words,
        max_words=max_words,
        pos=pos,
        min_frequency=min_frequency,
        max_frequency=max_frequency,
        contains=contains,
        where=where,
    )
    with Client(address, space=space) as client:
        if path:
            export = pb.ExportTermCandidatesRequest(filter=wanted, reference=reference, limit=min(limit or 0, _MOST))
            return _export(client, export, path, json=json)
        request = pb.ListTermCandidatesRequest(filter=wanted, reference=reference, sentences=reasons)
        answer = list_candidates(client, request, limit or (None if likely or defined else _SHOWN))
    if json:
        return print_json(answer)
    (_print_with_reasons if reasons else _print_table)(answer.terms)
    counted = "names" if names else f"candidates, of which {answer.likely_total:,} are likely"
    return out.print(f"{len(answer.terms):,} of {answer.total:,} {counted}", style="dim")


@app.command()
def sift(
    verdict: Literal["accept", "reject"],
    terms: Annotated[list[str], Argument(metavar="TERM...", help="Candidates, each by any of its spellings.")],
    discard_work: Annotated[
        bool, Option("--discard-work", help="Reject a term even if its concept has a definition or other work.")
    ] = False,
    editor: Editor = None,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Accept term candidates, which makes a concept of each, or reject them. The others are ranked anew."""
    code = pb.VERDICT_ACCEPTED if verdict == "accept" else pb.VERDICT_REJECTED
    request = pb.SiftRequest(terms=terms, verdict=code, discard_work=discard_work, editor=signature(editor))
    with Client(address, space=space) as client:
        try:
            answer = client.call(client.extraction.Sift, request)
        except ConflictError as refusal:
            raise ConflictError(f"{refusal} (--discard-work rejects all the same)") from None
    if json:
        return print_json(answer)
    rows = ((term.term, label(pb.Verdict, term.verdict), term.concept) for term in answer.terms)
    print_table(["term", "verdict", "concept"], rows)
    return out.print(f"To take it back: termspace undo {answer.sifting}")


def _export(client: Client, request: pb.ExportTermCandidatesRequest, path: Path, *, json: bool) -> None:
    request.format = path.suffix.lower().removeprefix(".")
    if request.format not in _TABLES:
        raise InvalidInputError(f"{path}: unknown format; end the name in .{', .'.join(_TABLES)}")
    parts = client.stream(client.extraction.ExportTermCandidates, request)
    size = path.write_bytes(b"".join(part.data for part in parts))
    if json:
        print_data({"path": str(path), "format": request.format, "bytes": size})
    else:
        out.print(f"Wrote {path}")


def _notes(candidate: pb.TermCandidate) -> str:
    settled = label(pb.Verdict, candidate.verdict) or "in the termbase" * bool(candidate.concepts)
    return settled or "unlikely" * (not candidate.likely and not candidate.name)


def _print_table(candidates: Sequence[pb.TermCandidate]) -> None:
    def variants(candidate: pb.TermCandidate) -> str:
        others = (v.term for v in candidate.variants if v.kind != pb.TermCandidate.Variant.KIND_INFLECTION)
        return ", ".join(list(others)[:3])

    print_table(
        ["term", "score", "pos", "frequency", "documents", "also written", ""],
        ((c.term, c.score, c.pos, c.frequency, c.documents, variants(c), _notes(c)) for c in candidates),
    )


def _print_with_reasons(candidates: Sequence[pb.TermCandidate]) -> None:
    for candidate in candidates:
        out.print(f"{candidate.term}  {candidate.score:.3f}  {_notes(candidate)}".rstrip(), style="bold")
        for reason in candidate.reasons:
            out.print(f"  - {reason}")
        out.print(f"  {candidate.sentence.text}  [{candidate.sentence.source}]\n", style="dim")
