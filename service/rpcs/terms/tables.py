"""Term candidates as rows of a table. Its numbers stay numbers, so that a spreadsheet sorts them."""

from collections.abc import Callable, Sequence
from functools import partial

from termspace import pb
from termspace.base.saving import Cells, as_csv, as_workbook
from termspace.termbase.model import printable

HEADINGS = [
    *("term", "score", "likely", "frequency", "documents", "words", "pos", "variants", "verdict", "in termbase"),
    *("reasons", "sentence", "source"),
]
FORMATS: dict[str, Callable[[Sequence[Cells]], bytes]] = {
    "csv": as_csv,
    "tsv": partial(as_csv, separator="\t"),
    "xlsx": partial(as_workbook, title="Term candidates"),
}


def row_of(candidate: pb.TermCandidate) -> list[str | float]:
    kind = pb.TermCandidate.Variant.Kind.Name
    cells: list[str | float] = [
        candidate.term,
        round(candidate.score, 3),
        "yes" if candidate.likely else "no",
        candidate.frequency,
        candidate.documents,
        candidate.words,
        candidate.pos,
        "; ".join(f"{variant.term} ({_label(kind(variant.kind))})" for variant in candidate.variants),
        _label(pb.Verdict.Name(candidate.verdict)) if candidate.verdict else "",
        "yes" if candidate.concepts else "no",
        "; ".join(candidate.reasons),
        " ".join(candidate.sentence.text.split()),
        candidate.sentence.source,
    ]
    return [printable(cell) if isinstance(cell, str) else cell for cell in cells]


def _label(name: str) -> str:
    return name.partition("_")[2].lower()
