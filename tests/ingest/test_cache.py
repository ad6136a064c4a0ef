"""The cache never gives a result that other code or other inputs made."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ingest
from ingest import pipeline
from ingest.compute.fingerprints import code_digest
from termspace.language.rules import load_language


def test_a_key_follows_the_code_that_its_stage_imports_and_no_other(tmp_path):
    copy = shutil.copytree(Path(ingest.__file__).parent, tmp_path / "ingest")
    with (copy / "annotation/lemmas.py").open("a") as file:
        file.write("EDITED = True\n")
    stages = ["ingest.annotation.lexicon", "ingest.corpus.encoding"]
    script = f"from ingest.compute.fingerprints import code_digest; print(*map(code_digest, {stages}))"
    lexicon, encoding = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split()
    assert lexicon != code_digest(stages[0])
    assert encoding == code_digest(stages[1])


def test_editing_the_language_file_changes_the_build(site, monkeypatch):
    assert "rain" in [term.key for term in site.make().terms]
    english = load_language("en")
    edited = english.model_copy(update={"stop_words": (*english.stop_words, "rain")})
    monkeypatch.setattr(pipeline, "corpus_language", lambda _: edited)
    assert "rain" not in [term.key for term in site.make().terms]


@pytest.mark.parametrize("kept", [0, 0.5])
def test_cut_cache_files_are_computed_again(site, kept):
    whole = site.make()
    for path in (site.folder / "cache").iterdir():
        os.truncate(path, int(path.stat().st_size * kept))
    assert site.make().terms == whole.terms
