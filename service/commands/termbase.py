"""Write termbases, and hold one up against the corpus."""

import json as json_module
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from service.commands.shared import Limit
from termspace import Client, InvalidInputError, pb
from termspace.command import Address, Json, Space, err, out, print_table
from termspace.relations import Direction, Link, Relation
from termspace.termbase import WRITERS, read_termbase
from termspace.termbase.model import label_of
from termspace.terms import normalise
from termspace.wire import DIRECTIONS

app = Typer()

Output = Annotated[Path, Option("--out", help="Named .tbx, .ttl or .rdf (SKOS), .csv or .xlsx.")]
Termbase = Annotated[Path, Argument(help="TBX, SKOS, CSV, XLSX or a list of terms.")]
MinScore = Annotated[float, Option(min=0, max=1, help="The least share that a candidate must have.")]

_TERMS_AT_ONCE = 10_000


@app.command()
def export(path: Output, space: Space = None, address: Address = None) -> None:
    """Write the accepted relations as a termbase."""
    with Client(address, space=space) as client:
        path.write_bytes(
            b"".join(part.data for part in client.stream(client.stub.Export, pb.ExportRequest(format=_format(path))))
        )
    out.print(f"Wrote {path}")


@app.command()
def draft(
    terms: Termbase,
    path: Output,
    limit: Limit = 5,
    min_score: MinScore = 0.02,
    space: Space = None,
    address: Address = None,
) -> None:
    """Write the best candidates for a whole list of terms, less those that were rejected."""
    write = WRITERS[_format(path)]
    with Client(address, space=space) as client:
        language = client.pin().language
        entries = read_termbase(terms, language).entries
        links = [link for link, _ in _proposals(client, entries, limit, min_score)]
        missing = [r.query for r in _results(client, entries, Relation.SYNONYM, 1) if r.status != pb.STATUS_OK]
    path.write_bytes(write(links, language))
    out.print(f"Wrote {len(links):,} candidates for {len(entries) - len(missing):,} terms to {path}")
    if missing:
        err.print(f"Not among the terms ({len(missing):,}): {', '.join(missing)}")


@app.command()
def audit(
    path: Termbase, min_score: MinScore = 0.25, space: Space = None, address: Address = None, json: Json = False
) -> None:
    """List a termbase's unattested entries, the strong candidates that it lacks, and its one-way links."""
    with Client(address, space=space) as client:
        termbase = read_termbase(path, client.pin().language)
        results = dict(zip(termbase.entries, _results(client, termbase.entries, Relation.SYNONYM, 1), strict=True))
        proposals = sorted(_proposals(client, termbase.entries, 3, min_score), key=lambda proposal: -proposal[1])

    def key(text: str) -> str:
        return normalise(results[text].term or text if text in results else text)

    linked = {(key(link.term), key(link.related), link.relation) for link in termbase.links}
    paired = {frozenset(link[:2]) for link in linked}
    report: dict[str, list[dict[str, object]]] = {
        "unattested": [
            {"term": text, "cause": _cause(text, r.status)} for text, r in results.items() if r.status != pb.STATUS_OK
        ],
        "missing": [
            _row(link) | {"score": round(score, 3)}
            for link, score in proposals
            if frozenset((key(link.term), key(link.related))) not in paired
        ],
        "one_way": [
            _row(link) for link in termbase.links if (key(link.related), key(link.term), link.relation) not in linked
        ],
    }
    if json:
        return print(json_module.dumps(report, ensure_ascii=False, indent=2))
    titles = ("Entries that the build does not attest", "Strong candidates that the termbase lacks", "One-way links")
    for title, rows in zip(titles, report.values(), strict=True):
        out.print(f"\n{title}: {len(rows):,}", style="bold")
        if rows:
            print_table(list(rows[0]), (list(row.values()) for row in rows))
    return None


def _row(link: Link) -> dict[str, object]:
    return {"term": link.term, "related": link.related, "relation": label_of(link)}


def _cause(text: str, status: "pb.Status.ValueType") -> str:
    if status == pb.STATUS_UNKNOWN:
        return (
            "not a term; build with this termbase to search the corpus for it" if " " in text else "not in the corpus"
        )
    return {pb.STATUS_STOP_WORD: "a stop word", pb.STATUS_INVALID: "too long"}.get(
        status, "in the corpus, but too rare"
    )


def _format(path: Path) -> str:
    if (extension := path.suffix.lower().removeprefix(".")) not in WRITERS:
        raise InvalidInputError(f"{path}: unknown format; end the name in .{', .'.join(WRITERS)}")
    return extension


def _results(
    client: Client, entries: Sequence[str], relation: Relation, limit: int
) -> Iterator[pb.BatchResponse.Result]:
    for start in range(0, len(entries), _TERMS_AT_ONCE):
        yield from client.batch(entries[start : start + _TERMS_AT_ONCE], relation=relation, limit=limit)


def _proposals(client: Client, entries: Sequence[str], limit: int, min_score: float) -> Iterator[tuple[Link, float]]:
    for relation in Relation:
        for result in _results(client, entries, relation, limit):
            for c in result.candidates:
                if c.score >= min_score and c.verdict in (pb.VERDICT_UNSPECIFIED, pb.VERDICT_ACCEPTED):
                    yield (
                        Link(
                            term=result.query,
                            related=c.term,
                            relation=relation,
                            direction=DIRECTIONS.get(c.direction, Direction.UNKNOWN),
                        ),
                        c.score,
                    )
