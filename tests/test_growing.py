"""What keeps a later change from silently spoiling a cache, a space or an old build."""

import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ingest
from ingest import prepared
from ingest.compute.fingerprints import code_digest
from ingest.config import load_config
from ingest.languages import load_language
from service.api import Api, Caller
from service.catalogue import Catalogue
from termspace import InvalidInputError, pb
from termspace.ranking.features import FEATURES, Feature
from termspace.ranking.state import RankerState
from termspace.store.builds import list_builds
from termspace.store.database import Database
from tests.support import toy_text

OTHER_TEXT = "\n\n".join(f"Horses trot and ponies canter in arena {n}." for n in range(30))


def ask(api, method, **fields):
    request = getattr(pb, f"{method}Request")(**fields)
    return getattr(pb, f"{method}Response").FromString(api.answer(method, request.SerializeToString(), Caller()))


def api_of(database):
    catalogue = Catalogue(database)
    catalogue.refresh()
    return Api(catalogue)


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
    monkeypatch.setattr(prepared, "load_language", lambda _: edited)
    assert "rain" not in [term.key for term in site.make().terms]


@pytest.mark.parametrize("kept", [0, 0.5])
def test_cut_cache_files_are_computed_again(site, kept):
    whole = site.make()
    for path in (site.folder / "cache").iterdir():
        os.truncate(path, int(path.stat().st_size * kept))
    assert site.make().terms == whole.terms


def test_a_new_feature_leaves_a_stored_build_s_answers_alone(site, monkeypatch):
    def answers():
        api, relation = api_of(database), pb.RELATION_SYNONYM
        return (
            ask(api, "Related", term="rain", seeds=["snow"], relation=relation, limit=100),
            ask(api, "Explain", term="rain", related="hail", relation=relation),
        )

    site.build()
    with Database(site.dsn) as database:
        before = answers()
        monkeypatch.setitem(FEATURES, "later", Feature("needs what the build lacks", lambda c: c.rows["later"]))
        assert answers() == before


def test_an_unknown_name_among_weights_is_an_error(site):
    state = site.make().rankers
    state["rankers"]["synonym"]["weights"]["narow cosine"] = 1
    with pytest.raises(ValueError, match="no feature is named 'narow cosine'"):
        RankerState.model_validate(state)


def test_a_stated_role_overrules_the_window_and_an_imported_model_may_have_one(site):
    site.write("vectors.txt", "rain 1 0\nsnow 1 1\ncoal 0 1\n")
    models = {
        "two": {"kind": "bow"},
        "nine": {"kind": "bow", "window": 9, "role": "narrow"},
        "file": {"kind": "imported", "path": "vectors.txt", "role": ["wide", "topical"]},
    }
    assert site.make(models=models).summary.roles == {
        "narrow": "nine",
        "medium": "two",
        "wide": "file",
        "topical": "file",
    }
    with pytest.raises(InvalidInputError, match="two models have the role 'narrow'"):
        site.make(models=models | {"two": {"kind": "bow", "role": "narrow"}})


def test_too_many_dimensions_for_an_index_are_refused_at_once(site):
    site.write("vectors.txt", "".join(f"{word}{' 1' * 2001}\n" for word in ("rain", "snow")))
    for model in ({"kind": "word2vec", "dimensions": 2001}, {"kind": "imported", "path": "vectors.txt"}):
        with pytest.raises(InvalidInputError, match="2,000 dimensions at most"):
            site.make(models={"m": model | {"index": "hnsw"}})


def test_a_decision_reads_no_build_and_keeps_the_answers_that_it_cannot_change(site, monkeypatch):
    site.build()
    with Database(site.dsn) as database:
        api, relation = api_of(database), pb.RELATION_SYNONYM
        view, question = api.catalogue.view, pb.NeighboursRequest(term="rain").SerializeToString()
        neighbours = api.answer("Neighbours", question, Caller())
        first = ask(api, "Related", term="rain", relation=relation).candidates[0].term
        ask(api, "Decide", term="rain", related=first, relation=relation, verdict=pb.VERDICT_ACCEPTED)
        assert api.catalogue.view is view
        assert api.answer("Neighbours", question, Caller()) is neighbours
        assert ask(api, "Related", term="rain", relation=relation).candidates[0].verdict == pb.VERDICT_ACCEPTED


def test_init_names_the_space_after_its_folder(site):
    site.run("ingest", "init", "Énergie éolienne (2026)")
    assert load_config(site.folder / "Énergie éolienne (2026)/termspace.toml").space == "énergie-éolienne-2026"
    with pytest.raises(InvalidInputError, match="ingest init"):
        load_config(site.folder / "absent/termspace.toml")


def test_a_script_is_told_of_a_takeover_and_how_to_go_back(site):
    first = site.build()
    edited = site.configure("A new opening sentence.\n\n" + toy_text())
    assert "replaces" not in site.run("ingest", "build", "--config", edited)
    output = site.run("ingest", "build", "--config", site.configure(OTHER_TEXT, language="fr"))
    assert "changes its language from 'en' to 'fr' and shares no document with it" in output
    assert f"To go back, run: ingest activate {first + 1}" in output


def test_a_person_is_asked_before_a_takeover(site):
    site.build()
    keyboard, terminal = pty.openpty()
    process = site.start("ingest", "build", "--config", site.configure(OTHER_TEXT), stdin=terminal, stderr=terminal)
    os.write(keyboard, b"n\n")
    process.communicate(timeout=120)
    assert process.returncode == 1
    assert b"Replace it?" in os.read(keyboard, 100_000)
    with Database(site.dsn) as database:
        assert len(list_builds(database)) == 1
