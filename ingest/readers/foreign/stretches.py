"""Cut text at the marks where its language may change: brackets, quotation marks, cells and the ends of clauses."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from termspace.language.identifying import telling_words

MAIN_SHARE = 0.7
"""Of a document's words, for it to be mainly in another language."""

_BOUNDARY = re.compile(
    r"""[()\[\]«»‹›“”„"‘|。！？（）「」.!?;:/–—'’\n]  # one set of characters is quickest to search for
    (?<![.!?;:](?=\S)) (?<!\S[/–—]) (?<!\w['’](?=\w))  # but not those within words""",
    re.VERBOSE,
)
_OPENING = tuple("([«»‹“„\"‘'（「")
_CLOSING = tuple(")]«»›“”\"’'）」")


class Stretch(NamedTuple):
    paragraph: int
    start: int
    end: int
    words: list[str]
    enclosed: bool = False
    """By brackets or quotation marks."""
    gloss: bool = False
    """In brackets after the end of a clause, as a statute gives a defined term in its other language."""
    language: str = ""
    """Once it is found to be in another."""


def words_in(stretches: Iterable[Stretch]) -> int:
    return sum(len(stretch.words) for stretch in stretches)


def stretches_of(paragraph: int, text: str, language: str) -> Iterator[Stretch]:
    start, before = 0, ""
    for mark in _BOUNDARY.finditer(text + "\n"):
        end = mark.start()
        if end - start > 1 and (words := telling_words(text[start:end], language)):
            enclosed = before in _OPENING and mark[0] in _CLOSING
            gloss = enclosed and text.endswith((". (", "; ("), 0, start)
            yield Stretch(paragraph, start, end, words, enclosed, gloss)
        start, before = mark.end(), mark[0]
