"""The `ingest` command starts a project, and asks before it replaces one."""

import os
import pty
import select

import pytest

from ingest.config import load_config
from termspace import InvalidInputError
from termspace.store.builds.listing import list_builds
from termspace.store.database import Database
from tests.support import toy_text

OTHER_TEXT = "\n\n".join(f"Horses trot and ponies canter in arena {n}." for n in range(30))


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
    shown = b""
    while select.select([keyboard], [], [], 1)[0]:  # a terminal gives 4 KB at a time
        shown += os.read(keyboard, 4096)
    assert b"Replace it?" in shown
    with Database(site.dsn) as database:
        assert len(list_builds(database)) == 1
