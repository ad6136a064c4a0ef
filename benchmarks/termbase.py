"""What a termbase's calls cost through the service, in a large termbase against a small one."""

import gzip
import random
import statistics
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import typer

from benchmarks.formats import LANGUAGES, bilingual_concepts
from benchmarks.processes import Installation, configure, seconds
from termspace import Client, pb
from termspace.base.command import print_table
from termspace.termbase.formats import write_concepts

TOY = {
    "space": "toy",
    "language": "en",
    "corpus": {"paths": ["text.txt"]},
    "annotation": {"annotator": "none"},
    "models": {"narrow": {"kind": "bow"}},
    "compute": {"processes": 1},
}
WORDS = ["rotor", "blade", "hub", "tower", "wind", "gust", "grid", "cable"]


class ServedTermbase:
    """With a service and a Postgres of its own, so that the other's rows are not in its tables."""

    def __init__(self, client: Client, size: int, service: psutil.Process) -> None:
        self._client = client
        self._service = service
        self._chance = random.Random(0)
        self._page_token = ""
        self.size = size

    def cpu_seconds(self, work: Callable[[], object]) -> float:
        """Of the service and of Postgres together."""

        def so_far() -> float:
            family = (self._service, *self._service.children(recursive=True))
            return sum(sum(member.cpu_times()[:4]) for member in family)

        before = so_far()
        work()
        return so_far() - before

    def load(self, data: bytes) -> None:
        request = pb.ImportTermbaseRequest(name="all.tbx", data=data, gzipped=True)
        if (created := self._client.call(self._client.termbase.ImportTermbase, request).created) != self.size:
            raise RuntimeError(f"imported {created} concepts of {self.size}")

    def export(self) -> None:
        parts = self._client.stream(self._client.stub.Export, pb.ExportRequest(format="tbx"))
        if (written := b"".join(part.data for part in parts).count(b"<termEntry ")) != self.size:
            raise RuntimeError(f"exported {written} concepts of {self.size}")

    def edit(self) -> None:
        request = pb.EditTermbaseRequest()
        request.steps.add(amend=pb.Concept(id=f"c{self._any()}", subject=self._chance.choice(WORDS)))
        self._client.call(self._client.termbase.EditTermbase, request)

    def decide(self) -> None:
        terms = f"rotor blade {self._any()}", f"vane {self._any()}"
        request = pb.DecideRequest(
            term=terms[0], related=terms[1], relation=pb.RELATION_FRAME, verdict=pb.VERDICT_REJECTED, as_typed=True
        )
        self._client.call(self._client.stub.Decide, request)

    def search(self) -> None:
        """The query fills a page at either size."""
        self._list(pb.ListConceptsRequest(query=f"blade {self._chance.randrange(10, 50)}"))

    def page(self) -> None:
        self._page_token = self._list(pb.ListConceptsRequest(page_token=self._page_token)).next_page_token

    def _list(self, request: pb.ListConceptsRequest) -> pb.ListConceptsResponse:
        answer = self._client.call(self._client.termbase.ListConcepts, request)
        if not answer.concepts:
            raise RuntimeError(f"nothing for {request}")
        return answer

    def _any(self) -> int:
        return self._chance.randrange(self.size)


@contextmanager
def served(size: int) -> Iterator[ServedTermbase]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        installation = Installation(home=folder)
        chance = random.Random(0)
        (folder / "text.txt").write_text("\n\n".join(" ".join(chance.sample(WORDS, 5)) for _ in range(300)))
        installation.build(configure(folder, TOY))
        with installation.service("--no-builds") as service, Client(service.address) as client:
            yield ServedTermbase(client, size, service.process)


def main(small: int = 5_000, large: int = 50_000, calls: int = 200) -> None:
    rows = []
    with ExitStack() as stack:
        termbases = [stack.enter_context(served(size)) for size in (small, large)]
        files = [gzip.compress(write_concepts(bilingual_concepts(t.size), "tbx", LANGUAGES), 3) for t in termbases]
        whole = {
            "import": [t.cpu_seconds(partial(t.load, data)) for t, data in zip(termbases, files, strict=True)],
            "export": [t.cpu_seconds(t.export) for t in termbases],
        }
        for name, (few, many) in whole.items():
            rows.append(
                [f"{name}, CPU s", f"{few:.1f}", f"{many:.1f}", f"{many / large / (few / small):.2f} a concept"]
            )
        for call in (ServedTermbase.edit, ServedTermbase.decide, ServedTermbase.search, ServedTermbase.page):
            # By turns, so that any other load on the machine falls on both alike.
            turns = [[seconds(partial(call, termbase)) for termbase in termbases] for _ in range(calls)]
            few, many = (statistics.median(times) * 1000 for times in zip(*turns, strict=True))
            rows.append([f"{call.__name__}, median ms", f"{few:.1f}", f"{many:.1f}", f"{many / few:.2f}"])
    print_table(["", f"{small:,} concepts", f"{large:,}", "ratio"], rows)


if __name__ == "__main__":
    typer.run(main)
