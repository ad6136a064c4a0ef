"""Termbases as tables: a pair to a row, a term to a row with a column for each relation, or a plain list."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from termspace.errors import InvalidInputError
from termspace.relations import Link
from termspace.tables import Row, as_text, find_header, heading, read_rows, without_title
from termspace.termbase.model import KINDS, label_of, link_of, printable
from termspace.termbase.pairs import Termbase

_OTHER_NAMES = {
    "synonym": "qsyn syn synonyms synonyme synonymes",
    "antonym": "anti antonyms antonyme antonymes",
    "hierarchy": "hyp",
    "broader": "bt broaderterm broaderterms hypernym hypernyms hyperonyme",
    "narrower": "nt narrowerterm narrowerterms hyponym hyponyms hyponyme",
    "derivative": "drv derivatives derive derives",
    "frame": "frm sets rt",
}
_NAMES = {label: (label, *_OTHER_NAMES[label].split()) for label in KINDS}
_LABELS = {name: label for label, names in _NAMES.items() for name in names}
_TERM = ("term", "terms", "entree", "terme", "termes", "query", "entry", "headword", "preferredterm")
_PAIR = {"term": _TERM, "related": ("related", "relatedterm", "termerelie", "candidate"), "relation": ("relation",)}
_HEADER = ["term", "related", "relation"]


def read(path: Path, _language: str) -> Termbase:
    return relations_in(read_rows(path), path) or Termbase.of(read_term_list(path), ())


def read_term_list(path: Path) -> list[str]:
    rows = read_rows(path, spaces=False)
    if found := find_header(rows, {"term": _TERM}, ["term"]):
        columns, body = found
        # A long list may simply hold the word "term"; a heading has at most a title above it.
        if len(rows) - len(body) <= 3 or any(len(row.filled) > 1 for row in body):
            return [term for row in body if (term := row.cell(columns["term"]))]
    if wide := next((row for row in rows if len(row.filled) > 1), None):
        raise InvalidInputError(
            f"{path}, line {wide.line}: several columns, but no header names them; "
            "give one term a line, or a header such as: term, related, relation"
        )
    return [row.filled[0] for row in rows]


def relations_in(rows: Sequence[Row], path: Path) -> Termbase | None:
    """None where the table has neither layout of relations."""
    if found := find_header(rows, _PAIR, _PAIR):
        columns, body = found
        return _pairs(body, columns["term"], columns["related"], columns["relation"], path)
    body = without_title(rows)
    labelled = [row for row in body if len(row.filled) in (3, 5) and heading(row.filled[-1]) in _LABELS]
    if len(labelled) * 2 > len(body):
        first = body.index(labelled[0])
        filled = [place for place, cell in enumerate(labelled[0].cells) if cell]
        return _pairs(body[first if first <= 3 else 0 :], filled[0], (filled[0] + filled[-1]) // 2, filled[-1], path)
    found = find_header(rows, {"term": _TERM} | _NAMES, ["term"])
    if found and len(found[0]) > 1:
        columns, body = found
        term = columns.pop("term")
        body = [row for row in body if row.cell(term)]
        links = (
            link_of(row.cell(term), label, related.strip())
            for row in body
            for label, column in columns.items()
            for related in re.split(r"[;|,\n]", row.cell(column))
            if related.strip()
        )
        return Termbase.of((row.cell(term) for row in body), links)
    return None


def _pairs(rows: Sequence[Row], term: int, related: int, relation: int, path: Path) -> Termbase:
    """In the 2016 paper's layout, two further columns give the terms' parts of speech."""
    links, tagged = [], defaultdict(list)
    for row in rows:
        label = _LABELS.get(heading(row.cell(relation)))
        if not (label and row.cell(term) and row.cell(related)):
            raise InvalidInputError(
                f"{path}, line {row.line}: expected two terms and a relation ({', '.join(KINDS)}), "
                f"but found {', '.join(row.filled)[:100]!r}"
            )
        links.append(link := link_of(row.cell(term), label, row.cell(related)))
        others = Counter(cell.upper() for at, cell in enumerate(row.cells) if at not in (term, related, relation))
        for tag, count in others.items():
            if tag and count == 2 and label != "frame":
                tagged[tag].append(link)
    return Termbase.of((), links, tagged)


def _rows(links: Sequence[Link]) -> Iterator[list[str]]:
    yield _HEADER
    yield from ([printable(link.term), printable(link.related), label_of(link)] for link in links)


def write_csv(links: Sequence[Link], _language: str) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in _rows(links))
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def write_xlsx(links: Sequence[Link], _language: str) -> bytes:
    from openpyxl import Workbook

    book, data = Workbook(), io.BytesIO()
    sheet = book.active
    for row in _rows(links):
        sheet.append(row)
    for column in sheet.columns:
        sheet.column_dimensions[column[0].column_letter].width = 32
        for cell in column:
            cell.data_type = "s"  # never a formula
    sheet.freeze_panes = "A2"
    book.save(data)
    return data.getvalue()
