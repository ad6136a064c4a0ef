"""What speaks for and against a candidate, in a terminologist's words."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from termspace.terms.candidates import Kind, Spelling
from termspace.terms.counting import ReferenceCounts

_TELLING_RATIO = 3
_ENOUGH_TO_TELL = 3
_MOVED_BY_VERDICTS = 0.05


def reasons_for(facts: Any, spellings: Sequence[Spelling], *, defined: bool) -> Iterator[str]:
    """`facts` is its row of FACTS."""
    frequency = int(facts["frequency"])
    if defined:
        yield "defined in the documents"
    if facts["name"] and facts["capitals"] >= 0.5:
        yield "written with capitals, like a name"
    yield from _keyness(facts, spellings[0].text)
    yield f"occurs {_times(frequency)}" + (f", in {_counted(facts['documents'], 'document')}" if frequency > 1 else "")
    if facts["words"] > 1 and facts["free"] >= 0.7:
        yield f"{'usually ' * (frequency > 1)}stands as a whole phrase"
    elif facts["free"] <= 0.3 and frequency >= _ENOUGH_TO_TELL:
        yield "seldom stands outside a longer phrase"
    if acronym := next((spelling.text for spelling in spellings if spelling.kind == Kind.ACRONYM), None):
        yield f"the texts abbreviate it as {acronym}"
    if facts["longer"]:
        yield f"part of {_counted(facts['longer'], 'longer likely term')}"
    if facts["headings"]:
        yield f"stands as a heading or a label {_times(facts['headings'])}"


def against_reference(comparison: ReferenceCounts, candidate: int) -> str:
    count, where = comparison.counts[candidate], f"the space '{comparison.space}'"
    return _compared(comparison.expected[candidate] / count, where) if count else f"not found in {where}"


def from_editors(before: float, after: float) -> Iterator[str]:
    if after - before >= _MOVED_BY_VERDICTS:
        yield "resembles terms that editors accepted"
    elif before - after >= _MOVED_BY_VERDICTS:
        yield "less like the terms that editors accepted, or like those they rejected"


def _keyness(facts: Any, head: str) -> Iterator[str]:
    keyness = float(facts["keyness"])
    if math.isnan(keyness):
        return
    said = "all but unknown in general language" if facts["unlisted"] else _compared(keyness, "general language")
    if facts["words"] == 1:
        yield said
    elif keyness < _TELLING_RATIO:
        yield "its words are common in general language too"
    else:
        yield f"“{head[facts['key_start'] : facts['key_end']]}” is {said}"


def _compared(ratio: float, where: str) -> str:
    if ratio >= 2:
        return f"{float(f'{ratio:.2g}'):,g} times as frequent as in {where}"
    return f"about as frequent as in {where}" if ratio > 0.5 else f"less frequent than in {where}"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * int(count != 1)}"
