"""First calls, memory and the command line, each against its floor."""

import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median

from benchmarks.processes import Installation, Measurement, python_processes, seconds
from termspace import Client, pb

_WARM_CALLS = 20
_LIVE_SEARCHES = 100
_COMMANDS = 9

_SYNONYM = pb.RELATION_SYNONYM
_QUESTIONS: dict[str, Callable[[Client, str, str], object]] = {
    "Complete": lambda c, term, _: c.call(c.stub.Complete, pb.CompleteRequest(prefix=term[:3])),
    "Neighbours": lambda c, term, _: c.neighbours(term),
    "Related": lambda c, term, _: c.related(term, "synonym"),
    "live Neighbours": lambda c, term, _: c.neighbours(term, limit=100),
    "live Related": lambda c, term, _: c.related(term, "synonym", limit=100),
    "Explain": lambda c, a, b: c.call(c.stub.Explain, pb.ExplainRequest(term=a, related=b, relation=_SYNONYM)),
    "Compare": lambda c, a, b: c.call(c.stub.Compare, pb.CompareRequest(term=a, other=b)),
    "Graph": lambda c, term, _: c.call(c.stub.Graph, pb.GraphRequest(term=term)),
    "Concordance": lambda c, term, _: c.call(c.stub.Concordance, pb.ConcordanceRequest(term=term)),
    "Collocates": lambda c, term, _: c.call(c.stub.Collocates, pb.CollocatesRequest(term=term)),
    "Examples": lambda c, term, _: c.call(c.stub.Examples, pb.ExamplesRequest(term=term)),
    "Definitions": lambda c, term, _: c.call(c.stub.Definitions, pb.DefinitionsRequest(term=term)),
}


def serving_rows(space: str, terms: Sequence[str], older_build: int, ours: Installation) -> Iterator[Measurement]:
    """`older_build` is activated while the service runs. `terms` should be of a like frequency."""
    with ours.service() as service, Client(service.address, space=space) as client:
        yield _slowest_first_call("a start", client, terms)
        memory = _memory_after_searches(service.process, client, terms)
        command = _command_seconds(ours, service.address, space, terms[0])
        active = client.neighbours(terms[0]).build
        ours.run("ingest", "activate", older_build)
        yield _slowest_first_call("an activation", client, terms)
    ours.run("ingest", "activate", active)
    with ours.service("--workers", "2") as service:
        for _ in range(6):  # each connection goes to one worker
            with Client(service.address, space=space) as client:
                shared = _memory_after_searches(service.process, client, terms)
    yield Measurement("Memory after live searches, with two workers", shared, memory, "GB", "one worker")
    floor = median(seconds(partial(subprocess.run, [sys.executable, "-c", "import grpc"])) for _ in range(_COMMANDS))
    yield Measurement("One query from the command line", command, floor, "s", "importing grpc")


def _slowest_first_call(event: str, client: Client, terms: Sequence[str]) -> Measurement:
    client.call(client.stub.ListSpaces, pb.ListSpacesRequest())  # opens the connection
    rows = []
    for name, ask in _QUESTIONS.items():
        first, *later = (seconds(partial(ask, client, terms[n], terms[n + 1])) for n in range(_WARM_CALLS + 1))
        work = f"The slowest first call after {event}: {name}"
        rows.append(Measurement(work, 1000 * first, 1000 * median(later), "ms", "its warm median"))
    return max(rows, key=lambda row: row.ours / row.peer)


def _memory_after_searches(process: object, client: Client, terms: Sequence[str]) -> float:
    """A page that processes share counts once."""
    for term in terms[:_LIVE_SEARCHES]:
        for name in ("live Neighbours", "live Related", "Explain", "Concordance"):
            _QUESTIONS[name](client, term, terms[0] if term != terms[0] else terms[1])
    return float(sum(one.memory_full_info().pss for one in python_processes(process)) / 1e9)


def _command_seconds(installation: Installation, address: str, space: str, term: str) -> float:
    query = ("related", term, "--relation", "synonym", "--space", space, "--address", address)
    return median(seconds(partial(installation.run, "termspace", *query)) for _ in range(_COMMANDS))
