"""What the readers of tagged text share: from words to sentences, and from sentences to documents."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from ingest.readers.documents import Document, TaggedSentence, TaggedToken, in_pieces

_NO_LEMMA = ("", "_", "-", "<unknown>", "@card@", "@ord@")


class TaggedWord(NamedTuple):
    form: str
    lemma: str
    pos: str


class Written(NamedTuple):
    """A stretch of text with its words: one, or several for a contraction."""

    text: str
    words: Sequence[TaggedWord]
    glued: bool


@dataclass(eq=False)
class Heading:
    """What a file says at the start of a document. Two documents may say the same."""

    id: str = ""
    attributes: Mapping[str, str] = field(default_factory=dict)


class Placed(NamedTuple):
    sentence: TaggedSentence
    heading: Heading
    paragraph: int


def sentence_of(stretches: Iterable[Written]) -> TaggedSentence:
    text = ""
    tokens = []
    for stretch in stretches:
        text += "" if stretch.glued or not text else " "
        for form, lemma, pos in stretch.words:
            lemma = "" if lemma in _NO_LEMMA else lemma.strip("|").partition("|")[0]
            tokens.append(TaggedToken(form, lemma, pos, len(text), len(text) + len(stretch.text)))
        text += stretch.text
    return TaggedSentence(text, tokens)


def documents_of(sentences: Iterable[Placed]) -> Iterator[Document]:
    for number, (heading, placed) in enumerate(groupby(sentences, lambda s: s.heading), 1):
        id_ = heading.id or (str(number) if number > 1 else "")
        title = heading.attributes.get("title", "")
        metadata = {key: value for key, value in heading.attributes.items() if key not in ("id", "title")}
        paragraphs = ([s.sentence for s in run] for _, run in groupby(placed, lambda s: s.paragraph))
        for piece, continues in in_pieces(paragraphs, lambda paragraph: sum(len(s.text) for s in paragraph)):
            yield Document(id=id_, title=title, metadata=metadata, tagged=piece, continues=continues)
