"""The docs' recipes for other programs, run as they are written but for the service's address and space."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, program, recipes, terms


@pytest.fixture
def run(service, tmp_path):
    def run(page, language, containing):
        [recipe] = (recipe for recipe in recipes(page, language) if containing in recipe)
        recipe = recipe.replace("http://127.0.0.1:8642/", service.url).replace("127.0.0.1:50051", service.address)
        recipe = recipe.replace('"demo"', '"speeches"').replace("liberty", "job")
        runners = {"sh": ["sh", "-ec"], "js": ["node", "--input-type=module", "-e"], "python": [sys.executable, "-c"]}
        name, *flags = runners[language]
        environment = os.environ | {"TERMSPACE_ADDRESS": service.address, "no_proxy": "127.0.0.1"}
        return subprocess.check_output([program(name), *flags, recipe], cwd=tmp_path, env=environment, text=True)

    return run


@pytest.fixture(scope="module")
def antonyms(client):
    return terms(client.related("increase", "antonym", limit=2))


@pytest.fixture(scope="module")
def neighbour(client):
    return terms(client.neighbours("job"))[0]


def test_curl(run, antonyms):
    assert [found["term"] for found in json.loads(run("editors.md", "sh", "curl -s"))["candidates"]] == antonyms


def test_fetch(run, neighbour):
    assert f"term: '{neighbour}'" in run("editors.md", "js", "/Neighbours")


def test_grpcurl(run, neighbour):
    program("grpcurl")
    output = run("editors.md", "sh", "grpcurl")
    assert "TermspaceService.Related" in output
    assert f'"term": "{neighbour}"' in output


def test_node(run, tmp_path, antonyms):
    program("npm")
    shutil.copytree(ROOT / "proto", tmp_path / "proto")
    run("editors.md", "sh", "npm install")
    assert run("editors.md", "js", "createClient").strip() == f"[ {', '.join(map(repr, antonyms))} ]"
    # The other services import this one's messages.
    subprocess.run(["node", "gen/termspace/v1/termbase_pb.js"], cwd=tmp_path, check=True)


def test_python(run, antonyms):
    lines = run("api.md", "python", 'Client(space="demo")').splitlines()
    assert lines[0] == antonyms[0]
    assert "tarrif" in lines[-1]
