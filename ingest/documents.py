"""A document as every reader gives it, before tokenising."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class TaggedToken(NamedTuple):
    form: str
    lemma: str
    """The form itself where the file gives none."""
    pos: str
    """A Universal Dependencies tag, or empty."""
    start: int
    end: int
    """Offsets in the sentence. The words of a contraction (`du` is `de le`) share its span."""


class TaggedSentence(NamedTuple):
    text: str
    tokens: Sequence[TaggedToken]


@dataclass(frozen=True, kw_only=True, slots=True)
class Document:
    """Holds either raw `paragraphs` or `tagged` ones."""

    id: str = ""
    """Tells it from the other documents of its file. Empty where the file is one document."""
    title: str = ""
    paragraphs: Sequence[str] = ()
    tagged: Sequence[Sequence[TaggedSentence]] = ()
    verbatim: bool = False
    """Each paragraph is a line of ready lemmas, separated by white space."""
    continues: bool = False
    """This is a further part of the previous document: a long file comes in parts, so that it streams."""
