"""A document as every reader gives it, before tokenising."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

T = TypeVar("T")

PART_CHARACTERS = 4_000_000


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


def in_parts(paragraphs: Iterable[T], size: Callable[[T], int]) -> Iterator[tuple[list[T], bool]]:
    """Parts of a long document, each with whether it `continues`. An empty document has one part."""
    part: list[T] = []
    total, continues = 0, False
    for paragraph in paragraphs:
        if total >= PART_CHARACTERS:
            yield part, continues
            part, total, continues = [], 0, True
        part.append(paragraph)
        total += size(paragraph)
    yield part, continues
