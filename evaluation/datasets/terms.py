"""A list of terms, against which extraction is scored as ACTER's is: by sets of written forms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path

from evaluation.scoring import Dataset, Extractor, ListedTerm, Question, Score, Subject, accuracy
from termspace.base.tables import Row, find_header, heading, number, read_rows, without_title
from termspace.base.text import normalise
from termspace.termbase.formats.sheets.headings import TERM_HEADINGS

FIRST = 100

_FEWEST = 3
_MOST_WORDS = 7
_NAME = "namedentity"
_LABELS = {_NAME, "specificterm", "commonterm", "oodterm"}
"""ACTER's, as `heading` spells them."""
_ELSEWHERE = "other beginnings"


@dataclass(frozen=True)
class TermList:
    name: str
    terms: frozenset[str]

    def score(self, subject: Subject) -> Iterator[Score]:
        if isinstance(subject, Extractor):
            yield from self.score_candidates(subject.extracted())

    def score_candidates(self, candidates: Sequence[ListedTerm]) -> Iterator[Score]:
        """What editors have settled is left out on both sides, as the list no longer has to find it."""
        settled = {form for candidate in candidates if candidate.settled for form in candidate.forms}
        candidates, gold = [candidate for candidate in candidates if not candidate.settled], self.terms - settled
        likely = {form for candidate in candidates if candidate.likely for form in candidate.forms} - settled
        offered = {form for candidate in candidates for form in candidate.forms}
        learnt = len(self.terms) - len(gold)
        for measure, sides in {"F1": (gold, likely), "precision": (likely,), "recall": (gold,)}.items():
            yield replace(_share(measure, gold & likely, sides, gold, offered), main=measure == "F1", learnt=learnt)
        if first := candidates[:FIRST]:
            names, right = [c.forms[0] for c in first], [float(not gold.isdisjoint(c.forms)) for c in first]
            yield replace(accuracy(names, names, right, f"P@{FIRST}"), main=False, learnt=learnt)


def _share(measure: str, right: Set[str], sides: Sequence[Set[str]], gold: Set[str], offered: Set[str]) -> Score:
    """The right forms, as a share of the mean size of the sides.

    An item is all the forms that begin with the same two letters. Unlike single forms, those are the same items
    whatever is extracted, so two runs can be compared on their wrong forms too.
    """
    expected = defaultdict(list)
    for term in sorted(gold):
        expected[f"{term[:2]}…"].append(term)
    items = {name: [0.0, 0.0] for name in (*expected, _ELSEWHERE) if gold}
    for form in (form for side in sides for form in side if gold):
        item = items.get(f"{form[:2]}…", items[_ELSEWHERE])
        item[0] += form in right
        item[1] += 1
    questions = {
        name: Question("|".join(terms), sum(term in offered for term in terms), len(terms))
        for name, terms in expected.items()
    }
    if gold:
        questions[_ELSEWHERE] = Question("|".join(expected), 0, 0)
    return Score(
        measure=measure,
        statistic="ratio",
        items=items,
        questions=questions,
        covered=len(gold & offered),
        total=len(gold),
        strict=len(right) * len(sides) / max(sum(map(len, sides)), 1),
    )


def _looks_like_a_term(line: str) -> bool:
    """Unlike prose, or a row of some other table."""
    words = line.split()
    return len(words) <= _MOST_WORDS and number(words[-1]) is None and not line.endswith(".")


def read_term_list(name: str, _rows: Sequence[Row], path: Path) -> list[Dataset] | None:
    """A term a line; or a column named `term`; or ACTER's term and label, less its names."""
    listed = read_rows(path, spaces=False)
    if all(len(row.filled) == 1 for row in listed):
        terms = [row.filled[0] for row in listed]
        terms = terms[1:] if terms and heading(terms[0]) in TERM_HEADINGS else terms
        if len(terms) < _FEWEST or sum(map(_looks_like_a_term, terms)) * 2 <= len(terms):
            return None
    elif all(heading(row.filled[-1]) in _LABELS for row in without_title(listed)[1:]):
        terms = [row.filled[0] for row in listed if heading(row.filled[-1]) in _LABELS - {_NAME}]
    elif found := find_header(listed, {"term": TERM_HEADINGS}, ["term"]):
        if find_header(listed, {"related": ("related", "relation")}, ["related"]):  # pairs that lack a column
            return None
        terms = [row.cell(found[0]["term"]) for row in found[1]]
    else:
        return None
    return [TermList(name, forms)] if (forms := frozenset(filter(None, map(normalise, terms)))) else None
