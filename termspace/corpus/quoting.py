"""Stored sentences as messages."""

from collections.abc import Iterable

from termspace import pb
from termspace.corpus.text import Sentence


def sentence_message(sentence: Sentence, spans: Iterable[tuple[int, int]]) -> pb.Sentence:
    """Overlapping spans become one: `gas` lies inside `greenhouse gas`."""
    message = pb.Sentence(text=sentence.text, source=sentence.source, title=sentence.title, metadata=sentence.metadata)
    for start, end in sorted(spans):
        if message.spans and start < message.spans[-1].end:
            message.spans[-1].end = max(end, message.spans[-1].end)
        else:
            message.spans.add(start=start, end=end)
    return message
