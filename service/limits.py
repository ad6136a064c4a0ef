"""What one request may ask for."""

from collections.abc import Iterator, Sequence, Sized
from typing import TypeVar

from termspace import pb
from termspace.errors import InvalidInputError
from termspace.language.dictionary import is_valid
from termspace.language.term import MAX_TERM_LENGTH
from termspace.wire import MAX_PAGE, MAX_REQUEST_BYTES

MAX_RECEIVED_BYTES = 4 * MAX_REQUEST_BYTES
"""Up to here a request is read, so as to say what is wrong with it. The transports call a larger one an overload."""
MAX_ANSWER_BYTES = 4 * 2**20
"""What gRPC clients accept by default."""
MAX_SECONDS = 600
MAX_BATCH = 100_000
MAX_ITEMS = 20_000
"""Pairs, questions or targets in a request that is answered in one message."""
MAX_SEEDS = 100

_DEFAULT_PAGE = 20
_BYTES_PER_MESSAGE = 2**20

_Quoted = TypeVar("_Quoted", pb.Sentence, pb.SentencePair)


def page_size(limit: int, default: int = _DEFAULT_PAGE, most: int = MAX_PAGE, name: str = "limit") -> int:
    if limit > most:
        raise InvalidInputError(f"{name} is {limit}, and may be {most} at most")
    return limit or default


def check_count(items: Sized, name: str, most: int = MAX_ITEMS) -> None:
    if len(items) > most:
        raise InvalidInputError(f"a request may have {most:,} {name}, not {len(items):,}; send several")


def check_term(text: str, name: str = "a term") -> None:
    if not is_valid(text):
        raise InvalidInputError(f"{name} must have 1 to {MAX_TERM_LENGTH} printable characters")


def in_chunks(data: bytes) -> Iterator[bytes]:
    """One for each message of a stream."""
    for start in range(0, len(data), _BYTES_PER_MESSAGE):
        yield data[start : start + _BYTES_PER_MESSAGE]


def fitting_sentences(sentences: Sequence[_Quoted]) -> Sequence[_Quoted]:
    """As many as leave room in an answer."""
    size = 0
    for count, sentence in enumerate(sentences):
        if size >= MAX_ANSWER_BYTES / 2:
            return sentences[:count]
        size += sentence.ByteSize()
    return sentences
