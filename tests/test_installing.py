"""What an installation needs, and under which terms."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from ingest.tagging.pipelines import DEFAULT_PIPELINES, VECTOR_PIPELINES, locate
from ingest.tagging.settings import AnnotationSettings
from tests.support import ROOT

NOTICE = (ROOT / "NOTICE").read_text()
LICENCES = dict(re.findall(r"(?m)^ +(\w\w_core_\w+) +(.+)$", NOTICE))


def test_no_default_pipeline_forbids_commercial_use():
    defaults = {*DEFAULT_PIPELINES.values(), *VECTOR_PIPELINES.values()}
    assert [pipeline for pipeline in defaults if "NC" in LICENCES[pipeline]] == []
    assert {AnnotationSettings().annotator_for(language) for language in ("it", "el")} == {"simplemma"}


def test_the_notice_agrees_with_the_pipelines_that_the_tests_use():
    for pipeline in (DEFAULT_PIPELINES["en"], DEFAULT_PIPELINES["fr"]):
        assert json.loads(Path(locate(pipeline), "meta.json").read_text())["license"] == LICENCES[pipeline]


def test_the_notice_names_every_shipped_model():
    shipped = [
        path.relative_to(ROOT) for package in ("termspace", "ingest") for path in (ROOT / package).rglob("*.json")
    ]
    assert shipped
    assert [path for path in shipped if f"\n{path}\n" not in NOTICE] == []


def test_make_passes_over_a_python_that_is_too_new_and_says_when_none_will_do(tmp_path):
    def make():
        command = [shutil.which("make"), "-n", "-f", ROOT / "Makefile", f"{tmp_path}/.venv/bin/uv"]
        return subprocess.run(command, cwd=tmp_path, env={"PATH": tmp_path}, capture_output=True, text=True)

    (tmp_path / "python3").write_text(
        f'#!/bin/sh\nexec {sys.executable} -c "import sys; sys.version_info = (3, 14, 0); $2"\n'
    )
    (tmp_path / "python3").chmod(0o755)
    assert "needs Python 3.11, 3.12 or 3.13" in make().stderr
    (tmp_path / "python3.12").symlink_to(sys.executable)
    assert "python3.12 -m venv" in make().stdout
    assert tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"] == ">=3.11,<3.14"
