"""Questions about any phrase, against the same about a term."""

import random
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from statistics import median

from benchmarks.processes import Installation, Measurement, seconds
from termspace import Client, NotFoundError, pb

_TIMED = 300
_LIVE = 50
_HARD = ("loss and damage", "rate of erosion", "of the", "*ation", "the * of")


def phrase_rows(space: str, words: Sequence[str], ours: Installation) -> Iterator[Measurement]:
    """The phrases are two to four words from the corpus's sentences. No answer is cached."""
    generator = random.Random(0)
    with ours.service() as service, Client(service.address, space=space) as client:
        known = client.batch(generator.sample(words, 2 * _TIMED), limit=1)
        terms = [result.term for result in known if result.status == pb.STATUS_OK][:_TIMED]
        phrases = [_phrase_around(term, client, generator) for term in terms]
        pairs = [(_first_page(client, a), _first_page(client, b)) for a, b in zip(terms, phrases, strict=True)]
        hard = {phrase: _first_page(client, phrase) for phrase in _HARD}
        live = [seconds(partial(client.related, term, "synonym", limit=100)) for term in terms[:_LIVE]]
        on_request = list(islice(_on_request(client, phrases), _LIVE))
    peer = median(term for term, _ in pairs)
    times = dict(zip(phrases, (phrase for _, phrase in pairs), strict=True)) | hard
    slowest = max(times, key=times.__getitem__)
    yield Measurement("The first page for a phrase: median", median(times.values()), peer, "ms", "a term")
    yield Measurement(f"The same, slowest: {slowest}", times[slowest], peer, "ms", "a term")
    work = "Related terms for a phrase outside the vocabulary"
    yield Measurement(work, 1000 * median(on_request), 1000 * median(live), "ms", "a term's live search")


def _on_request(client: Client, phrases: Sequence[str]) -> Iterator[float]:
    """The seconds that each takes, of those that are frequent enough and no terms."""
    for phrase in dict.fromkeys(phrases):
        with suppress(NotFoundError):
            started = time.perf_counter()
            if client.related(phrase, "synonym").on_request:
                yield time.perf_counter() - started


def _phrase_around(term: str, client: Client, generator: random.Random) -> str:
    [sentence] = client.call(client.stub.Concordance, pb.ConcordanceRequest(term=term, limit=1)).sentences
    words, length = sentence.text.replace("*", " ").split(), generator.randint(2, 4)
    start = generator.randrange(max(1, len(words) - length))
    return " ".join(words[start : start + length])


def _first_page(client: Client, phrase: str) -> float:
    """In milliseconds."""

    def ask() -> None:
        with suppress(NotFoundError):  # a phrase may end inside a word
            client.call(client.stub.Concordance, pb.ConcordanceRequest(term=phrase))

    return 1000 * seconds(ask)
