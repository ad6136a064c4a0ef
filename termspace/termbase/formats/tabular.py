"""Tables of related terms: a pair to a row, a term to a row with a column for each relation, or a plain list."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from termspace.base.deadline import check_deadline
from termspace.base.files import FileError
from termspace.base.tables import Row, find_header, heading, number, without_title
from termspace.relations.kinds import Link
from termspace.termbase.formats import names
from termspace.termbase.formats.sheets.cells import quoted, unquoted
from termspace.termbase.formats.sheets.columns import IN_A_LIST
from termspace.termbase.formats.sheets.headings import TERM_HEADINGS
from termspace.termbase.model import KINDS, Guess, label_of, link_of, printable
from termspace.termbase.pairs import Termbase

_OTHER_NAMES = {
    "synonym": "qsyn syn synonyms synonyme synonymes nearsynonym nearsynonyms",
    "antonym": "anti antonyms antonyme antonymes",
    "hierarchy": "hyp",
    "broader": "bt broaderterm broaderterms hypernym hypernyms hyperonyme",
    "narrower": "nt narrowerterm narrowerterms hyponym hyponyms hyponyme",
    "derivative": "drv derivatives derive derives",
    "frame": "frm sets rt",
}
_NAMES = {label: (label, *_OTHER_NAMES[label].split()) for label in KINDS}
_LABELS = {name: label for label, names in _NAMES.items() for name in names}
_PAIR = {
    "term": (*TERM_HEADINGS, "term1", "word", "word1"),
    "related": ("related", "relatedterm", "termerelie", "candidate", "term2", "word2"),
    "relation": ("relation",),
}
_OF_A_GUESS = {"status": ("status",), "score": ("score",)}


class PairTable(NamedTuple):
    header: Row | None
    columns: Mapping[str, int]
    """By role: `term`, and either `related` and `relation`, or the relations that have a column each."""
    rows: Sequence[Row]

    @property
    def has_a_pair_a_row(self) -> bool:
        return "relation" in self.columns


def terms_listed(rows: Sequence[Row], path: Path) -> list[str]:
    if found := find_header(rows, {"term": TERM_HEADINGS}, ["term"]):
        columns, body = found
        # A long list may simply hold the word "term"; a heading has at most a title above it.
        if len(rows) - len(body) <= 3 or any(len(row.filled) > 1 for row in body):
            return [term for row in body if (term := row.cell(columns["term"]))]
    if wide := next((row for row in rows if len(row.filled) > 1), None):
        cause = "several columns, but no header names them; give one term a line, or the heading: term"
        raise FileError(path, cause, f"line {wide.line}")
    return [row.filled[0] for row in rows]


def relations_in(rows: Sequence[Row], path: Path) -> Termbase | None:
    """None where the table has no layout of relations."""
    table = pair_table(rows)
    return table and read(table, path)


def pair_table(rows: Sequence[Row]) -> PairTable | None:
    return named_pairs(rows) or unnamed_pairs(rows) or relation_columns(rows)


def named_pairs(rows: Sequence[Row]) -> PairTable | None:
    return _under_header(rows, _PAIR | _OF_A_GUESS, _PAIR)


def unnamed_pairs(rows: Sequence[Row]) -> PairTable | None:
    body = without_title(rows)
    labelled = [row for row in body if len(row.filled) in (3, 5) and heading(row.filled[-1]) in _LABELS]
    # A header such as `term, synonyms, antonyms` also ends in the name of a relation.
    if len(labelled) * 2 <= len(body) or (len(labelled) == 1 and heading(labelled[0].filled[0]) in TERM_HEADINGS):
        return None
    first = body.index(labelled[0])
    filled = [place for place, cell in enumerate(labelled[0].cells) if cell]
    columns = {"term": filled[0], "related": (filled[0] + filled[-1]) // 2, "relation": filled[-1]}
    return PairTable(None, columns, body[first if first <= 3 else 0 :])


def relation_columns(rows: Sequence[Row]) -> PairTable | None:
    table = _under_header(rows, {"term": TERM_HEADINGS} | _NAMES, ["term"])
    return table if table and len(table.columns) > 1 else None


def read(table: PairTable, path: Path) -> Termbase:
    return _pairs(table.rows, table.columns, path) if table.has_a_pair_a_row else _relations(table)


def combined(termbases: Sequence[Termbase]) -> Termbase:
    tagged = defaultdict[str, list[Link]](list)
    for termbase in termbases:
        for tag, links in termbase.tagged.items():
            tagged[tag] += links
    entries = (entry for termbase in termbases for entry in termbase.entries)
    whole = Termbase.of(entries, (link for termbase in termbases for link in termbase.links), tagged)
    return replace(whole, guesses={link: score for each in termbases for link, score in each.guesses.items()})


def _under_header(
    rows: Sequence[Row], names: Mapping[str, Collection[str]], required: Collection[str]
) -> PairTable | None:
    if not (found := find_header(rows, names, required)):
        return None
    return PairTable(next(row for row in rows if find_header([row], names, required)), *found)


def _relations(table: PairTable) -> Termbase:
    term = table.columns["term"]
    body = [row for row in table.rows if row.cell(term)]
    links = (
        link_of(row.cell(term), label, related.strip())
        for row in body
        for label, column in table.columns.items()
        for related in IN_A_LIST.split(row.cell(column))
        if label in KINDS and related.strip()
    )
    return Termbase.of((row.cell(term) for row in body), links)


def _pairs(rows: Sequence[Row], columns: Mapping[str, int], path: Path) -> Termbase:
    """In the 2016 paper's layout, two further columns give the terms' parts of speech."""
    entries = []
    links = []
    guesses = {}
    tagged = defaultdict(list)
    for row in rows:
        check_deadline()
        term = unquoted(row.cell(columns["term"]))
        related = unquoted(row.cell(columns["related"]))
        label = _LABELS.get(heading(row.cell(columns["relation"])))
        if not (label and term and related):
            cause = f"expected two terms and a relation ({', '.join(KINDS)}), but found {', '.join(row.filled)[:100]!r}"
            raise FileError(path, cause, f"line {row.line}")
        link = link_of(term, label, related)
        if row.cell(columns.get("status")).lower() == names.PROVISIONAL:
            entries.append(term)
            guesses[link] = number(row.cell(columns.get("score"))) or 0.0
            continue
        links.append(link)
        others = Counter(cell.upper() for place, cell in enumerate(row.cells) if place not in columns.values())
        for tag, count in others.items():
            if tag and count == 2 and label != "frame":
                tagged[tag].append(link)
    return replace(Termbase.of(entries, links, tagged), guesses=guesses)


def table_of(pairs: Sequence[Link], guesses: Sequence[Guess]) -> list[list[str]]:
    def cells(pair: Link) -> list[str]:
        return [quoted(printable(pair.term)), quoted(printable(pair.related)), label_of(pair)]

    if not guesses:
        return [list(_PAIR), *map(cells, pairs)]
    return [
        [*_PAIR, *_OF_A_GUESS],
        *([*cells(pair), "accepted", ""] for pair in pairs),
        *([*cells(guess.link), names.PROVISIONAL, f"{guess.score:.3f}"] for guess in guesses),
    ]
