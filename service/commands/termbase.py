"""Export a termbase, draft for one, and audit one."""

import re
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from service.commands.shared import Limit
from termspace import Client, InvalidInputError, pb
from termspace.base.command import Address, Json, Space, err, out, print_data, print_table
from termspace.termbase import auditing, guessing
from termspace.termbase.formats import FORMATS, PAIR_WRITERS
from termspace.termbase.model import ReviewState

app = Typer()

FILES = "TBX, SKOS, MultiTerm XML, a table, a glossary or a list of terms."
_SECTIONS = {
    "unattested": "Entries that the build does not attest",
    "missing": "Strong candidates that the termbase lacks",
    "unlikely": "Candidates with a high share that are unlikely all the same",
    "one_way": "One-way links",
    "cycles": "Cycles in the hierarchy",
    "contradictions": "Contradictions in the stored termbase",
    "gaps": "Gaps",
}

_ENDINGS = ", ".join(f"{each.ending} ({each.title})" for each in FORMATS.values() if each.ending.startswith("."))

Output = Annotated[Path, Option("--out", help=f"Its ending gives the format: {_ENDINGS}.")]
Format = Annotated[str, Option("--format", help="tbx-basic or tbx3, or another that the name does not tell.")]
Layout = Annotated[Literal["pairs", "entries"] | None, Option(help="Of a table: a row for each pair, or each concept.")]
Languages = Annotated[str, Option(help="For a file that names none, such as en,fr for terms and their translations.")]
MinScore = Annotated[float, Option(min=0, max=1, help="The least share that a candidate must have.")]


@app.command()
def export(
    path: Output,
    layout: Layout = None,
    format_: Format = "",
    subjects: Annotated[list[str] | None, Option("--subject", help="Only the concepts in this subject field.")] = None,
    states: Annotated[list[ReviewState] | None, Option("--state", help="Only those in this state.")] = None,
    title: Annotated[str, Option(help="Of a glossary to print. The project's by default.")] = "",
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """Write the termbase. A table has the pairs of the space's language, unless the layout is entries."""
    request = pb.ExportRequest(
        format=_format(path, format_), layout=layout or "", subjects=subjects, states=states, title=title
    )
    with Client(address, space=space) as client:
        data = b"".join(part.data for part in client.stream(client.stub.Export, request))
    size = path.write_bytes(data)
    if request.format.startswith("tbx") and re.search(rb"(deprecated|superseded)Term-admn-sts", data):
        err.print(f"OmegaT would offer this file's deprecated terms. For OmegaT, export {path.stem}.txt instead.")
    return (
        print_data({"path": str(path), "format": request.format, "bytes": size}) if json else out.print(f"Wrote {path}")
    )


@app.command()
def draft(
    terms: Annotated[Path, Argument(help=FILES)],
    path: Output,
    limit: Limit = 5,
    min_score: MinScore = 0.02,
    unlikely: Annotated[bool, Option("--unlikely", help="Also write the candidates that are unlikely.")] = False,
    layout: Layout = None,
    format_: Format = "",
    languages: Languages = "",
    space: Space = None,
    address: Address = None,
) -> None:
    """Write a termbase or a list again with the best candidates for its terms, marked as provisional."""
    format_ = _format(path, format_)
    if not FORMATS[format_].is_whole:
        raise InvalidInputError("a glossary cannot mark a guess as provisional; write TBX, SKOS or a table")
    with Client(address, space=space) as client:
        made = guessing.draft(client, terms, split_languages(languages), limit, min_score)
    if not made.termbase.entries:
        raise InvalidInputError(f"{terms}: it holds no terms in the language '{made.language}'")
    kept = [proposal for proposal in made.proposals if proposal.likely or unlikely]
    chosen = layout or guessing.natural_layout(terms, made.concepts)
    path.write_bytes(made.write(format_, chosen, kept))
    out.print(f"Wrote {len(kept):,} candidates for {len(made.termbase.entries) - len(made.absent):,} terms to {path}")
    for omission in made.omissions:
        err.print(f"warning: {omission}")
    if left_out := len(made.proposals) - len(kept):
        err.print(f"Left out {left_out:,} that are unlikely; --unlikely writes them too")
    if format_ in PAIR_WRITERS and not layout and chosen == "pairs" and any(c.definitions for c in made.concepts):
        err.print("The table has pairs only; --layout entries keeps whole entries")
    if made.absent:
        err.print(f"Not among the terms ({len(made.absent):,}): {', '.join(made.absent)}")


@app.command()
def audit(
    path: Annotated[Path | None, Argument(help=f"{FILES} The stored termbase by default.")] = None,
    min_score: MinScore = 0.25,
    space: Space = None,
    address: Address = None,
    json: Json = False,
) -> None:
    """List a termbase's unattested entries, the strong candidates that it lacks, and its faults."""
    with Client(address, space=space) as client:
        report = auditing.audit(client, path, min_score)
    if json:
        return print_data(report)
    candidates = report["missing"]
    report["missing"], report["unlikely"] = [], []
    for row in candidates:
        report["missing" if row.pop("likely") else "unlikely"].append(row)
    for name, title in _SECTIONS.items():
        rows = report[name]
        if rows or name in ("unattested", "missing", "one_way", "contradictions"):
            out.print(f"\n{title}: {len(rows):,}", style="bold")
        if rows:
            print_table(list(rows[0]), (list(row.values()) for row in rows))
    return None


def split_languages(languages: str) -> list[str]:
    return [language.strip() for language in languages.split(",") if language.strip()]


def _format(path: Path, given: str) -> str:
    if given and given not in FORMATS:
        raise InvalidInputError(f"--format must be one of {', '.join(FORMATS)}")
    if (format_ := given or path.suffix.lower().removeprefix(".")) not in FORMATS:
        raise InvalidInputError(f"{path}: unknown format; end the name in {_ENDINGS}")
    return format_
