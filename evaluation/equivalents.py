"""Score the equivalents between two spaces against a list of pairs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
from typer import Option

from evaluation.measures import interval, mean
from termspace import Client, InvalidInputError, NotFoundError, pb
from termspace.base.command import Address, Json, Space, err, out, print_data, print_table
from termspace.base.tables import Row, read_rows
from termspace.base.text import fold
from termspace.language.codes import code_of, tag_in_heading

_DEPTH = 20
_HEADINGS = {"term", "source", "equivalent", "target", "translation"}


class PairResult(NamedTuple):
    term: str
    equivalents: Sequence[str]
    """Those that occur often enough."""
    rank: int | None
    """Of the first right one."""
    likely: int
    likely_and_right: int
    known: bool
    """Whether a termbase gave the answer away."""


def score_equivalents(
    gold: Annotated[Path, Option(metavar="FILE", help="A table with a term and its equivalent in each row.")],
    to: Annotated[str, Option(metavar="SPACE", help="The space of the equivalents.")],
    space: Space = None,
    min_frequency: Annotated[int, Option(min=1, help="Leave out a pair if either term is rarer.")] = 5,
    address: Address = None,
    json: Json = False,
) -> None:
    """Score the equivalents that one space proposes for the terms of another."""
    with Client(address, space=space) as client, Client(address, space=to) as other:
        pairs = read_pairs(gold, client.pin().language, other.pin().language)
        outcomes = list(_outcomes(client, other, pairs, min_frequency))
    if not outcomes:
        raise InvalidInputError(f"{gold}: no pair occurs {min_frequency} times in '{client.space}' and in '{to}'")
    fair = [outcome for outcome in outcomes if not outcome.known]
    results = list(_results(fair))
    counts = {"total": len(pairs), "covered": len(fair), "in_termbase": len(outcomes) - len(fair)}
    if json:
        terms = [outcome._asdict() for outcome in outcomes]
        return print_data({"space": client.space, "to": to, **counts, "results": results, "terms": terms})
    rows = ((r["measure"], r["value"], f"{r['low']:.3f} to {r['high']:.3f}") for r in results)
    print_table(["measure", "value", "95% interval"], rows)
    if counts["in_termbase"]:
        err.print(f"Left out, as the termbase gives their equivalents: {counts['in_termbase']:,}")
    return out.print(f"Scored {len(fair):,} of {len(pairs):,} terms, which occur {min_frequency} times on each side.")


def read_pairs(path: Path, language: str, to_language: str) -> dict[str, list[str]]:
    """Each term's equivalents: from the columns that a header gives for the two languages, or else the last two."""
    table = read_rows(path, spaces=False)
    rows, ours, theirs = _columns(table, code_of(language), code_of(to_language)) if table else (table, 0, 1)
    pairs = defaultdict(list)
    for row in rows:
        term, equivalent = (" ".join("".join(row.cells[place : place + 1]).split()) for place in (ours, theirs))
        if term and equivalent:
            pairs[term].append(equivalent)
    if not pairs:
        raise InvalidInputError(f"{path}: it has no pairs; give a term and its equivalent in each row")
    return pairs


def _columns(rows: Sequence[Row], language: str, to_language: str) -> tuple[Sequence[Row], int, int]:
    codes = [code_of(tag_in_heading(cell) or "") for cell in rows[0].cells]
    if language in codes and to_language in codes:
        return rows[1:], codes.index(language), codes.index(to_language)
    last = max((place for row in rows for place, cell in enumerate(row.cells) if cell.strip()), default=0)
    has_header = len(_HEADINGS & set(map(fold, rows[0].cells))) > 1
    return rows[has_header:], max(last - 1, 0), max(last, 1)


def _outcomes(client: Client, other: Client, pairs: Mapping[str, Sequence[str]], least: int) -> Iterator[PairResult]:
    for term, listed in pairs.items():
        frequent = [equivalent for equivalent in listed if _frequency(other, equivalent) >= least]
        if frequent and _frequency(client, term) >= least:
            request = pb.EquivalentsRequest(term=term, to=other.space or "", limit=_DEPTH)
            candidates = client.call(client.equivalents.Equivalents, request).candidates
            wanted = set(map(_loosely, listed))
            right = [not wanted.isdisjoint(map(_loosely, (c.term, *c.forms))) for c in candidates]
            likely = [is_right for is_right, c in zip(right, candidates, strict=True) if c.likely]
            known = any(c.score == 1 for c in candidates)
            yield PairResult(
                term, frequent, right.index(True) + 1 if any(right) else None, len(likely), sum(likely), known
            )


def _frequency(client: Client, text: str) -> int:
    try:
        return client.call(client.stub.Spread, pb.SpreadRequest(term=text, limit=1)).frequency
    except (NotFoundError, InvalidInputError):
        return 0


def _loosely(text: str) -> str:
    return fold(text).replace("-", " ")


def _results(outcomes: Sequence[PairResult]) -> Iterator[dict[str, Any]]:
    ranks = np.array([outcome.rank or np.inf for outcome in outcomes])
    measures = {
        "first": ranks == 1,
        "in the first five": ranks <= 5,
        "reciprocal rank": 1 / ranks,
        "among the likely": np.array([outcome.likely_and_right > 0 for outcome in outcomes]),
    }
    for name, values in measures.items() if outcomes else ():
        table = values.astype(float)[:, None]
        low, high = interval(mean, table)
        yield {"measure": name, "value": mean(table), "low": low, "high": high}
