"""The list of term candidates after a verdict, with a large termbase against an empty one."""

import gzip
from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.formats import LANGUAGES, bilingual_concepts
from benchmarks.processes import Installation, Measurement, seconds
from termspace import Client, pb
from termspace.termbase.formats import write_concepts

_CONCEPTS = 50_000
_VERDICTS = 20


def sifting_rows(space: str, ours: Installation) -> Iterator[Measurement]:
    """It leaves the concepts in the termbase, so it comes last."""
    data = gzip.compress(write_concepts(bilingual_concepts(_CONCEPTS), "tbx", LANGUAGES), 3)
    with ours.service() as service, Client(service.address, space=space) as client:
        without = _milliseconds_after_verdicts(client)
        client.call(client.termbase.ImportTermbase, pb.ImportTermbaseRequest(name="all.tbx", data=data, gzipped=True))
        work = f"The re-ranked list after a verdict, with {_CONCEPTS:,} concepts"
        yield Measurement(work, _milliseconds_after_verdicts(client), without, "ms", "without them")


def _milliseconds_after_verdicts(client: Client) -> float:
    still_open = pb.TermCandidateFilter(state=pb.TermCandidateFilter.STATE_OPEN)
    request = pb.ListTermCandidatesRequest(filter=still_open, limit=50, sentences=True)
    first_page = partial(client.call, client.extraction.ListTermCandidates, request)
    times = []
    for number, candidate in enumerate(first_page().terms[:_VERDICTS]):
        verdict = pb.VERDICT_REJECTED if number % 3 else pb.VERDICT_ACCEPTED
        client.call(client.extraction.Sift, pb.SiftRequest(terms=[candidate.term], verdict=verdict))
        times.append(seconds(first_page))
    return 1000 * median(times)
