"""Serve a small bilingual commission and open its workbench, until Ctrl-C. Arguments go to `termspace serve`.

It does through the API what a terminologist does in the page, so it is also an example of the Python client.
"""

import os
import shlex
import signal
import subprocess
import sys
import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from termspace import Client, TermspaceError, pb

DOCUMENTS = Path(__file__).parent / "beekeeping"
PROJECT = "beekeeping"
SPACE, OTHER_SPACE = f"{PROJECT}-en", f"{PROJECT}-fr"

_TERMSPACE = Path(sys.executable).with_name("termspace")
_UNFINISHED = (pb.Job.STATE_QUEUED, pb.Job.STATE_RUNNING, pb.Job.STATE_INTERRUPTED)


class Service(NamedTuple):
    address: str
    page: str
    process: subprocess.Popen[str]


def main() -> None:
    with serving(sys.argv[1:]) as service, Client(service.address) as client:
        for space in (find_project(client) or create_project(client)).spaces:
            if not space.build:
                build(client, space)
        show(service, "terms", "--limit", "5")
        show(service, "propose", "queen excluder", "--to", OTHER_SPACE)
        invite(service)
        service.process.wait()


@contextmanager
def serving(options: list[str]) -> Iterator[Service]:
    command = [str(_TERMSPACE), "serve", "--log-level", "warning", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            grpc_line, page_line = process.stdout.readline(), process.stdout.readline()
            if not page_line:
                raise TermspaceError("the service did not start")
            yield Service(grpc_line.split()[-1], page_line.split()[-1], process)
        finally:
            process.terminate()


def find_project(client: Client) -> pb.Project | None:
    projects = client.call(client.projects.ListProjects, pb.ListProjectsRequest()).projects
    return next((project for project in projects if project.name == PROJECT), None)


def create_project(client: Client) -> pb.Project:
    request = pb.SaveProjectRequest(title=PROJECT.title(), languages=["en", "fr"])
    return client.call(client.projects.SaveProject, request).project


def build(client: Client, space: pb.Project.Space) -> None:
    for path in sorted((DOCUMENTS / space.language).glob("*.md")):
        upload = pb.UploadFileRequest(space=space.name, name=path.name, data=path.read_bytes())
        client.call(client.projects.UploadFile, upload)
    client.call(client.projects.StartBuild, pb.StartBuildRequest(space=space.name))
    print(f"Building {space.name}", flush=True)
    while (job := job_of(client, space.name)).state in _UNFINISHED:
        time.sleep(0.5)
    if job.state != pb.Job.STATE_DONE:
        raise TermspaceError(f"{space.name} was not built: {job.error or 'it was cancelled'}")


def job_of(client: Client, name: str) -> pb.Job:
    if not (project := find_project(client)):
        raise TermspaceError("the project was deleted")
    return next(space.job for space in project.spaces if space.name == name)


def show(service: Service, *arguments: str) -> None:
    arguments += ("--space", SPACE)
    print(f"\n$ termspace {shlex.join(arguments)}", flush=True)
    subprocess.run([_TERMSPACE, *arguments, "--address", service.address], check=False)


def invite(service: Service) -> None:
    entries = f"{service.page}?space={SPACE}&view=entries"
    print(
        f"\ngRPC: {service.address}",
        f"Workbench: {service.page}",
        f"  Sift the terms            {service.page}?space={SPACE}&view=terms",
        f"  Accept proposed entries   {entries}",
        f"  Use your own documents    {service.page}?view=new",
        "\ndocs/commission.md goes through it. Serving until you press Ctrl-C.",
        sep="\n",
        flush=True,
    )
    # Without a desktop, Python would start a text browser in this terminal.
    has_desktop = sys.platform == "darwin" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if has_desktop and sys.stdout.isatty():
        webbrowser.open_new_tab(entries)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            main()
    except TermspaceError as error:
        sys.exit(f"error: {error}")
