"""A bilingual commission, from upload to ready: python -m benchmarks.commission --help"""

import os
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated, NamedTuple

from typer import Argument

from benchmarks.processes import Installation, Measurement, print_measurements, python_processes, seconds
from ingest.building import run_build
from ingest.config import Config
from termspace import Client, pb
from termspace.base.command import new_app, run
from termspace.store.database import Database

app = new_app("Build two folders of translations as the page does, add a document, and start with many projects.")

_DEMO = Path(__file__).parents[1] / "examples" / "beekeeping"
_PROJECTS = 50
_STARTS = 5
_UNFINISHED = (pb.Job.STATE_QUEUED, pb.Job.STATE_RUNNING)


class Start(NamedTuple):
    seconds: float
    """Until its first answer."""
    gigabytes: float


@app.command()
def main(folder: Annotated[Path, Argument(help="It has the documents in en/ and fr/.")]) -> None:
    with TemporaryDirectory() as home:
        ours = Installation(home=Path(home))
        print_measurements([adding_row(folder, ours), *starting_rows(ours, Path(home, "cache"))])


def adding_row(folder: Path, ours: Installation) -> Measurement:
    with ours.service() as service, Client(service.address) as client:
        client.call(client.projects.SaveProject, pb.SaveProjectRequest(title="job", languages=["en", "fr"]))
        documents = {f"job-{language}": sorted((folder / language).iterdir()) for language in ("en", "fr")}
        first = seconds(lambda: _upload_and_build(client, documents))
        again = seconds(lambda: _upload_and_build(client, {"job-en": [_DEMO / "leaflet-en.txt"]}))
    return Measurement("Adding a short document", again, first, "s", "both first builds")


def _upload_and_build(client: Client, documents: Mapping[str, list[Path]]) -> None:
    for space, paths in documents.items():
        for path in paths:
            upload = pb.UploadFileRequest(space=space, name=path.name, data=path.read_bytes())
            client.call(client.projects.UploadFile, upload)
        client.call(client.projects.StartBuild, pb.StartBuildRequest(space=space))
    while any(job.state in _UNFINISHED for job in _jobs(client)):
        time.sleep(0.25)
    if failed := [job.error for job in _jobs(client) if job.state != pb.Job.STATE_DONE]:
        raise RuntimeError(failed[0])


def _jobs(client: Client) -> list[pb.Job]:
    [project] = client.call(client.projects.ListProjects, pb.ListProjectsRequest()).projects
    return [space.job for space in project.spaces]


def starting_rows(ours: Installation, cache: Path) -> Iterator[Measurement]:
    """The others are small. The commission's last build is asked about, and is not the newest once they are there."""
    alone = _start(ours)
    os.environ.update(ours.environment)
    tables = {"language": "en", "corpus": {"paths": [_DEMO / "en"]}, "compute": {"cache": cache, "processes": 1}}
    with Database() as database:
        for number in range(_PROJECTS - 1):
            run_build(Config.model_validate({"space": f"old-{number}", **tables}), database)
    among_many = _start(ours)
    work = f"From a start with {_PROJECTS} projects to the first answer"
    yield Measurement(work, among_many.seconds, alone.seconds, "s", "one project")
    yield Measurement("Its memory", among_many.gigabytes, alone.gigabytes, "GB", "one project")


def _start(ours: Installation) -> Start:
    starts = []
    for _ in range(_STARTS):
        began = time.perf_counter()
        with ours.service() as service, Client(service.address, space="job-en") as client:
            client.call(client.extraction.ListTermCandidates, pb.ListTermCandidatesRequest())
            answered = time.perf_counter() - began
            memory = sum(process.memory_info().rss for process in python_processes(service.process))
        starts.append(Start(answered, memory / 1e9))
    return Start(*map(median, zip(*starts, strict=True)))


if __name__ == "__main__":
    run(app)
