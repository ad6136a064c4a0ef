"""The demo, and the docs' recipes on it, run as they are written but for the service's address."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from termspace import Client, pb
from tests.support import PROGRAMS, ROOT, ask, program, recipes, terms


@pytest.fixture(scope="module")
def demo(new_site):
    """What it printed, and its two addresses."""
    command = [sys.executable, ROOT / "examples/demo.py", "--port", "0", "--http-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=new_site().environment) as process:
        try:
            lines = []
            for line in process.stdout:
                lines.append(line)
                if line.startswith("Workbench"):
                    break
            yield "".join(lines), *(line.split()[-1] for line in lines[-2:])
        finally:
            process.terminate()
    assert process.returncode == 0


@pytest.fixture(scope="module")
def client(demo):
    with Client(demo[1], space="beekeeping-en") as client:
        yield client


@pytest.fixture
def run(demo, tmp_path):
    _, address, url = demo

    def run(page, language, containing):
        [recipe] = (recipe for recipe in recipes(page, language) if containing in recipe)
        recipe = recipe.replace("http://127.0.0.1:8642/", url).replace("127.0.0.1:50051", address)
        runners = {"sh": ["sh", "-ec"], "js": ["node", "--input-type=module", "-e"], "python": [sys.executable, "-c"]}
        name, *flags = runners[language]
        path = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
        environment = os.environ | {"TERMSPACE_ADDRESS": address, "no_proxy": "127.0.0.1", "PATH": path}
        return subprocess.check_output([program(name), *flags, recipe], cwd=tmp_path, env=environment, text=True)

    return run


@pytest.fixture(scope="module")
def kinds(client):
    return terms(client.related("honey", "hierarchy", limit=2))


@pytest.fixture(scope="module")
def neighbour(client):
    return terms(client.neighbours("nectar"))[0]


def test_the_demo_shows_an_entry_in_both_languages(demo, client):
    assert "definition: a grid that allows workers" in demo[0]
    assert "definition: Grille qui permet aux ouvrières" in demo[0]
    assert ask(client, "Equivalents", term="super", to="beekeeping-fr").candidates[0].term == "hausse"


def test_the_glossary_has_the_project_s_title(client):
    client.call(client.extraction.Sift, pb.SiftRequest(terms=["eke"], verdict=pb.VERDICT_ACCEPTED))
    page = b"".join(part.data for part in client.stream(client.stub.Export, pb.ExportRequest(format="html")))
    assert b"<h1>Beekeeping</h1>" in page


def test_commands(run):
    assert "blossom honey" in run("api.md", "sh", "termspace compare")


def test_curl(run, kinds):
    assert [found["term"] for found in json.loads(run("editors.md", "sh", "curl -s"))["candidates"]] == kinds


def test_fetch(run, neighbour):
    assert f"term: '{neighbour}'" in run("editors.md", "js", "/Neighbours")


def test_grpcurl(run, neighbour):
    program("grpcurl")
    output = run("editors.md", "sh", "grpcurl")
    assert "TermspaceService.Related" in output
    assert f'"term": "{neighbour}"' in output


def test_node(run, tmp_path, kinds):
    program("npm")
    shutil.copytree(ROOT / "proto", tmp_path / "proto")
    run("editors.md", "sh", "npm install")
    assert run("editors.md", "js", "createClient").strip() == f"[ {', '.join(map(repr, kinds))} ]"
    # The other services import this one's messages.
    subprocess.run(["node", "gen/termspace/v1/termbase_pb.js"], cwd=tmp_path, check=True)


def test_python(run, kinds):
    lines = run("api.md", "python", 'Client(space="beekeeping-en")').splitlines()
    assert lines[0] == kinds[0]
    assert "Did you mean: propolis" in lines[-1]
