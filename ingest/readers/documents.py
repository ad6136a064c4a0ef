"""A document as every reader gives it, before tokenising."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

T = TypeVar("T")

PIECE_CHARACTERS = 4_000_000
OMITTED = "…"
"""Stands for code or an address within a sentence, so that the words around it make no phrase."""


class TaggedToken(NamedTuple):
    form: str
    lemma: str
    """Empty where the file gives none."""
    pos: str
    """A Universal Dependencies tag, or empty."""
    start: int
    end: int
    """Offsets in the sentence. The words of a contraction (`du` is `de le`) share its span."""


class TaggedSentence(NamedTuple):
    text: str
    tokens: Sequence[TaggedToken]


class ForeignPhrase(NamedTuple):
    paragraph: int
    start: int
    end: int


@dataclass(frozen=True, kw_only=True, slots=True)
class Document:
    """Holds either raw `paragraphs` or `tagged` ones."""

    id: str = ""
    """Tells it from the other documents of its file. Empty where the file is one document."""
    title: str = ""
    metadata: Mapping[str, str] = field(default_factory=dict)
    """Once cleaned, its keys are in lower case and include `file`, and `folder` if it has one."""
    paragraphs: Sequence[str] = ()
    units: Sequence[int] = ()
    """In a bilingual file, a digest of each paragraph's unit. It is the same in every language."""
    foreign: Sequence[ForeignPhrase] = ()
    """Its phrases in other languages, in order."""
    tagged: Sequence[Sequence[TaggedSentence]] = ()
    verbatim: bool = False
    """Each paragraph is a line of ready lemmas, separated by white space."""
    continues: bool = False
    """This is a further piece of the previous document: a long file comes in pieces, so that it streams."""


def paragraph_texts(document: Document) -> Sequence[str]:
    return document.paragraphs or [" ".join(s.text for s in paragraph) for paragraph in document.tagged]


def in_pieces(paragraphs: Iterable[T], size: Callable[[T], int]) -> Iterator[tuple[list[T], bool]]:
    """Pieces of a long document, each with whether it `continues`. An empty document has one piece."""
    piece: list[T] = []
    total, continues = 0, False
    for paragraph in paragraphs:
        if total >= PIECE_CHARACTERS:
            yield piece, continues
            piece, total, continues = [], 0, True
        piece.append(paragraph)
        total += size(paragraph)
    yield piece, continues
