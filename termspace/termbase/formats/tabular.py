"""Tables of related terms: a pair to a row, a term to a row with a column for each relation, or a plain list."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from termspace.base.tables import Row, find_header, heading, number, without_title
from termspace.errors import InvalidInputError
from termspace.relations.kinds import Link
from termspace.termbase.formats import names
from termspace.termbase.formats.sheets.cells import quoted, unquoted
from termspace.termbase.formats.sheets.columns import IN_A_LIST, TERM_HEADINGS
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


def terms_listed(rows: Sequence[Row], path: Path) -> list[str]:
    if found := find_header(rows, {"term": TERM_HEADINGS}, ["term"]):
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
    """None where the table has no layout of relations."""
    return named_pairs(rows, path) or unnamed_pairs(rows, path) or relation_columns(rows)


def named_pairs(rows: Sequence[Row], path: Path) -> Termbase | None:
    found = find_header(rows, _PAIR | _OF_A_GUESS, _PAIR)
    return _pairs(found[1], found[0], path) if found else None


def unnamed_pairs(rows: Sequence[Row], path: Path) -> Termbase | None:
    body = without_title(rows)
    labelled = [row for row in body if len(row.filled) in (3, 5) and heading(row.filled[-1]) in _LABELS]
    # A header such as `term, synonyms, antonyms` also ends in the name of a relation.
    if len(labelled) * 2 <= len(body) or (len(labelled) == 1 and heading(labelled[0].filled[0]) in TERM_HEADINGS):
        return None
    first = body.index(labelled[0])
    filled = [place for place, cell in enumerate(labelled[0].cells) if cell]
    columns = {"term": filled[0], "related": (filled[0] + filled[-1]) // 2, "relation": filled[-1]}
    return _pairs(body[first if first <= 3 else 0 :], columns, path)


def relation_columns(rows: Sequence[Row]) -> Termbase | None:
    found = find_header(rows, {"term": TERM_HEADINGS} | _NAMES, ["term"])
    if not found or len(found[0]) == 1:
        return None
    columns, body = found
    term = columns.pop("term")
    body = [row for row in body if row.cell(term)]
    links = (
        link_of(row.cell(term), label, related.strip())
        for row in body
        for label, column in columns.items()
        for related in IN_A_LIST.split(row.cell(column))
        if related.strip()
    )
    return Termbase.of((row.cell(term) for row in body), links)


def _pairs(rows: Sequence[Row], columns: Mapping[str, int], path: Path) -> Termbase:
    """In the 2016 paper's layout, two further columns give the terms' parts of speech."""
    entries = []
    links = []
    guesses = {}
    tagged = defaultdict(list)
    for row in rows:
        term = unquoted(row.cell(columns["term"]))
        related = unquoted(row.cell(columns["related"]))
        label = _LABELS.get(heading(row.cell(columns["relation"])))
        if not (label and term and related):
            raise InvalidInputError(
                f"{path}, line {row.line}: expected two terms and a relation ({', '.join(KINDS)}), "
                f"but found {', '.join(row.filled)[:100]!r}"
            )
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
