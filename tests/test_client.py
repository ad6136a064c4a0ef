"""The client works with no library but grpcio and protobuf."""

import re
import shlex
import shutil
import subprocess
import sys

from tests.support import PROGRAMS, ROOT

SOURCES = ("evaluation", "ingest", "service", "sql", "termspace", "pyproject.toml", "README.md", "LICENSE", "NOTICE")
SCRIPT = """
import importlib.util, sys
from termspace import Client, pb
assert importlib.util.find_spec("numpy") is None
with Client(sys.argv[1]) as client:
    print(client.call(client.stub.Resolve, pb.ResolveRequest(term="Jobs")).term.term)
"""


def test_the_documented_light_install_can_call_the_service(service, tmp_path):
    source, python = tmp_path / "source", tmp_path / "venv/bin/python"
    source.mkdir()
    subprocess.run(["cp", "-r", *SOURCES, source], cwd=ROOT, check=True)
    uv = shutil.which("uv", path=PROGRAMS)
    subprocess.run([uv, "venv", "-q", "--python", sys.executable, tmp_path / "venv"], check=True)
    [recipe] = re.findall(r"```sh\n(pip install --no-deps .*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    for line in recipe.splitlines():
        subprocess.run([uv, *shlex.split(line, comments=True), "-q", "--python", python], cwd=source, check=True)
    assert subprocess.check_output([python, "-c", SCRIPT, service.address], cwd=tmp_path, text=True) == "job\n"
