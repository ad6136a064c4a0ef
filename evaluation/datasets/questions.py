"""Questions with one right answer: choose the synonym, or complete the analogy."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from evaluation.datasets.words import bare
from evaluation.scoring import Dataset, Score, Subject, accuracy
from termspace.base.files import read_lines
from termspace.base.tables import Row, heading, named_first, without_title
from termspace.errors import InvalidInputError

_CHOICE_HEADINGS = ("target", "term", "word", "question", "item")
_CHOICE_COLUMNS = {"word": _CHOICE_HEADINGS, "right": ("correct", "right", "answer", "correctanswer", "rightanswer")}


@dataclass(frozen=True)
class Choices:
    name: str
    questions: Sequence[Sequence[str]]
    """A word, its synonym, and the wrong choices."""

    def score(self, subject: Subject) -> Iterator[Score]:
        """A question is covered where the word and its synonym are. A tie shares the point."""
        scores = iter(subject.similarities([(word, choice) for word, *choices in self.questions for choice in choices]))
        outcomes = []
        for _, *choices in self.questions:
            right, *wrong = islice(scores, len(choices))
            known = [score for score in (right, *wrong) if score is not None]
            outcomes.append(None if right is None else (right == max(known)) / known.count(right))
        yield accuracy((question[0] for question in self.questions), map("|".join, self.questions), outcomes)


@dataclass(frozen=True)
class Analogies:
    name: str
    questions: Sequence[tuple[str, ...]]

    def score(self, subject: Subject) -> Iterator[Score]:
        expected = (question[-1] for question in self.questions)
        yield accuracy(map(" ".join, self.questions), expected, subject.analogies(self.questions))


def read_analogies(name: str, rows: Sequence[Row], path: Path) -> list[Dataset] | None:
    """Lines such as `: family` open the sections. Those whose name begins with `gram` are syntactic."""
    opened = next((place for place, row in enumerate(rows[:5]) if row.filled[0].startswith(":")), None)
    if opened is None:
        return None
    kinds: dict[str, list[tuple[str, ...]]] = {"": [], "syn": [], "sem": []}
    for row in rows[opened:]:
        if row.filled[0].startswith(":"):
            kind = "syn" if "".join(row.filled).lstrip(": ").lower().startswith("gram") else "sem"
        elif len(row.filled) == 4:
            kinds[""].append(tuple(row.filled))
            kinds[kind].append(tuple(row.filled))
        else:
            raise InvalidInputError(f"{path}, line {row.line}: an analogy has four words, not {len(row.filled)}")
    parts = kinds if all(kinds.values()) else {"": kinds[""]}
    return [Analogies(f"{name}-{kind}" if kind else name, questions) for kind, questions in parts.items() if questions]


def read_choices(name: str, rows: Sequence[Row], _path: Path) -> list[Dataset] | None:
    """toefl's layout: the word, the right choice, and the wrong ones."""
    body = [row.filled for row in without_title(named_first(rows, _CHOICE_COLUMNS))]
    if {len(cells) for cells in body} not in ({5}, {6}):
        return None
    word, right = map(heading, body[0][:2])
    if word in _CHOICE_HEADINGS and right.startswith(("correct", "right", "answer")):
        del body[0]
    return [Choices(name, [bare(cells) for cells in body])]


def read_swesat(name: str, path: Path) -> list[Dataset]:
    questions = []
    for number, line in read_lines(path):
        try:
            if line.strip():
                record = json.loads(line)
                choices = list(record["candidate_answers"])
                questions.append([str(text) for text in (record["item"], choices.pop(int(record["label"])), *choices)])
        except (ValueError, LookupError, TypeError):
            raise InvalidInputError(
                f"{path}, line {number}: expected JSON with item, candidate_answers and label"
            ) from None
    return [Choices(name, questions)] if questions else []
