"""The embedded server's home: backed up, restored, copied, moved and left in disarray."""

import os
import shutil
import signal
import subprocess

import psutil
import pytest
from typer.testing import CliRunner

from service.cli import app_for
from termspace import InvalidInputError, NotFoundError, TermspaceError
from termspace.store.backup import back_up, restore
from termspace.store.builds.listing import list_builds
from termspace.store.database import Database
from termspace.store.embedded.server import EmbeddedServer, data_folder
from termspace.store.tokens import Scope, create_token, read_tokens, revoke_token
from tests.released import restore_released
from tests.support import eventually, sql


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """The home of a running server, with the released database."""
    home = tmp_path_factory.mktemp("original")
    server = EmbeddedServer(home)
    server.start()
    restore_released(server.dsn)
    sql(server.dsn, "CHECKPOINT")
    yield home, server
    server.leave()


def builds_in(home, monkeypatch):
    monkeypatch.setenv("TERMSPACE_HOME", str(home))
    with Database() as database:
        return sorted(build.id for build in list_builds(database))


def postmaster(home):
    return psutil.Process(int((data_folder(home) / "postmaster.pid").read_text().split()[0]))


def test_the_locale_is_builtin_and_knows_every_letter(original):
    found = sql(
        original[1].dsn, "SELECT datlocprovider, datctype, upper('éж') FROM pg_database WHERE datname = 'postgres'"
    )
    assert found == [("b", "C", "ÉЖ")]


def test_a_home_opens_after_it_was_copied_in_use_then_killed_then_moved_in_use(original, tmp_path, monkeypatch):
    home, server = original
    copy = tmp_path / "copy"
    subprocess.run(["cp", "-r", home, copy], check=True)
    data_folder(copy).chmod(0o777)
    left_running = EmbeddedServer(copy)
    left_running.start()
    assert sql(server.dsn, "SELECT count(*) FROM builds") == [(3,)]  # the original was left alone

    killed = postmaster(copy)
    children = killed.children()
    killed.send_signal(signal.SIGKILL)
    eventually(lambda: not any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children))
    left_running.start()  # its number is still taken, since nobody has waited for it

    before_the_move = postmaster(copy)
    moved = copy.rename(tmp_path / "moved")
    try:
        assert builds_in(moved, monkeypatch) == [1, 2, 3]
        assert not before_the_move.is_running() or before_the_move.status() == psutil.STATUS_ZOMBIE
    finally:
        os.kill(postmaster(moved).pid, signal.SIGINT)


def test_a_backup_of_a_running_server_replaces_a_broken_database(original, tmp_path, monkeypatch):
    dump = tmp_path / "termspace.dump"
    home = tmp_path / "home"
    assert CliRunner().invoke(app_for(), ["backup", str(dump)], env={"TERMSPACE_HOME": str(original[0])}).exit_code == 0
    assert dump.stat().st_mode & 0o777 == 0o600
    data_folder(home).mkdir(parents=True)
    (data_folder(home) / "wreck").touch()

    with pytest.raises(InvalidInputError, match="add --replace"):
        restore(home, dump)
    with pytest.raises(InvalidInputError, match="in use"):
        restore(original[0], dump, replace=True)
    cut = shutil.copy(dump, tmp_path / "cut.dump")
    os.truncate(cut, dump.stat().st_size // 2)
    with pytest.raises(TermspaceError, match="nothing was changed"):
        restore(home, cut, replace=True)
    assert [path.name for path in data_folder(home).iterdir()] == ["wreck"]

    result = CliRunner().invoke(app_for(), ["restore", str(dump), "--replace"], env={"TERMSPACE_HOME": str(home)})
    [former] = home.glob("replaced-*")
    assert str(former) in result.output
    assert (data_folder(former) / "wreck").exists()
    assert builds_in(home, monkeypatch) == [1, 2, 3]
    assert "every token is revoked" in result.output
    with Database() as database:
        assert [token.revoked for token in read_tokens(database).values()] == [True] * 4


def test_a_restored_backup_lists_its_valid_tokens_and_revives_none(original, tmp_path, monkeypatch):
    dump, home = tmp_path / "termspace.dump", tmp_path / "home"
    back_up(original[0], dump)
    monkeypatch.setenv("TERMSPACE_HOME", str(home))
    listed = CliRunner().invoke(app_for(), ["restore", str(dump)]).output
    assert {"ana", "luc", "reader", "gone"} & set(listed.split()) == {"ana", "luc", "reader"}

    with Database() as database:
        revoke_token(database, "ana", Scope("energy"))
        create_token(database, "ana", Scope("energy"), may_edit=True)
    assert [token.name for token in restore(home, dump, replace=True).valid_tokens] == ["reader", "luc"]
    with Database() as database:
        assert [token.revoked for token in read_tokens(database).values() if token.name == "ana"] == [True, True]


def test_what_is_no_backup_and_what_has_none_are_refused(tmp_path):
    with pytest.raises(NotFoundError, match="holds no database"):
        back_up(tmp_path, tmp_path / "termspace.dump")
    (tmp_path / "notes.txt").write_text("notes")
    with pytest.raises(InvalidInputError, match="not a backup"):
        restore(tmp_path, tmp_path / "notes.txt")
    refusal = CliRunner().invoke(app_for(), ["backup", "termspace.dump"], env={"TERMSPACE_DSN": f"host={tmp_path}"})
    assert "use pg_dump" in str(refusal.exception)
