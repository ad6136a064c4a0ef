"""Term candidates as rows of a table. Its numbers stay numbers, so that a spreadsheet sorts them."""

import csv
import io
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from termspace import pb
from termspace.base.tables import as_text
from termspace.termbase.model import printable

Rows: TypeAlias = Sequence[Sequence[str | float]]

_WIDTHS = {
    "term": 36,
    "score": 9,
    "likely": 9,
    "frequency": 12,
    "documents": 13,
    "words": 9,
    "pos": 9,
    "variants": 40,
    "verdict": 11,
    "in termbase": 14,
    "reasons": 60,
    "sentence": 100,
    "source": 30,
}
HEADINGS = list(_WIDTHS)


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


def _delimited(separator: str, rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows((as_text(str(cell)) for cell in row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def _workbook(rows: Rows) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Term candidates")
    for place, width in enumerate(_WIDTHS.values(), 1):
        sheet.column_dimensions[get_column_letter(place)].width = width
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(_WIDTHS))}{len(rows)}"

    def text(value: str) -> Any:
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # never a formula or an error
        return cell

    for row in rows:
        sheet.append([text(cell) if isinstance(cell, str) and cell.startswith(("=", "#")) else cell for cell in row])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


FORMATS: dict[str, Callable[[Rows], bytes]] = {
    "csv": partial(_delimited, ","),
    "tsv": partial(_delimited, "\t"),
    "xlsx": _workbook,
}
