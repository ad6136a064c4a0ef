"""The service and Postgres are killed under writers."""

import itertools
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psutil
import psycopg

from termspace import TermspaceError
from termspace.store.embedded.server import data_folder
from tests.support import Site, eventually
from tests.termbase.editors import Editor, concept

ROWS_OF_A_FILE = 30
# While the test holds lock 1, an import stops with all its concepts and links written, just short of its record.
HOLD_IMPORTS = """
CREATE FUNCTION hold() RETURNS trigger AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END' LANGUAGE plpgsql;
CREATE TRIGGER hold BEFORE INSERT ON changes FOR EACH ROW WHEN (NEW.action = 'import') EXECUTE FUNCTION hold()
"""
HELD = "SELECT FROM pg_locks WHERE locktype = 'advisory' AND (classid, objid) = (0, 1) AND NOT granted"


def create(editor, name):
    return editor.edit(create=concept("", f"{name} 0"), request_id=name).id


def decide(editor, name):
    return editor.decide(f"{name} 0", f"{name} 1", "antonym", request_id=name).id


def load(editor, name):
    rows = (f"{name}-{number},{name} {number},mot" for number in range(ROWS_OF_A_FILE))
    return editor.load("file.csv", "\n".join(["ID,English,French", *rows]), request_id=name).change.id


CONCEPTS_MADE = {create: 1, decide: 2, load: ROWS_OF_A_FILE}


class Writers:
    """Each writes until a call fails."""

    def __init__(self):
        self.acknowledged = {}
        self.unanswered = []
        self._numbers = itertools.count()

    @contextmanager
    def at_work(self, editor):
        ended = threading.Event()

        def keep_writing(write):
            while not ended.is_set():
                name = f"{write.__name__}{next(self._numbers)}"
                try:
                    self.acknowledged[write, name] = write(editor, name)
                except TermspaceError:
                    return self.unanswered.append((write, name))
            return None

        already = len(self.acknowledged)
        with ThreadPoolExecutor(len(CONCEPTS_MADE)) as pool:
            running = pool.map(keep_writing, CONCEPTS_MADE)
            try:
                eventually(lambda: {write for write, _ in list(self.acknowledged)[already:]} == set(CONCEPTS_MADE))
                yield
            finally:
                ended.set()
            list(running)

    def check(self, editor):
        """What had no answer is all there or not at all, and is there once after it is sent again."""
        made = concepts_by_request(editor)
        assert all(made[name] == CONCEPTS_MADE[write] for write, name in self.acknowledged)
        assert self.unanswered
        while self.unanswered:
            write, name = self.unanswered.pop()
            assert made[name] in (0, CONCEPTS_MADE[write])
            self.acknowledged[write, name] = write(editor, name)
        assert concepts_by_request(editor) == {name: CONCEPTS_MADE[write] for write, name in self.acknowledged}
        assert {change.id for change in editor.ask("ListChanges", limit=1000).changes} == {*self.acknowledged.values()}


def concepts_by_request(editor):
    return Counter(found.terms[0].text.split()[0] for found in editor.read_back())


def kill_postgres(home):
    postmaster = psutil.Process(int((data_folder(home) / "postmaster.pid").read_text().split()[0]))
    postmaster.suspend()
    processes = [*postmaster.children(), postmaster]
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(processes, timeout=1)


@contextmanager
def an_import_half_done(dsn):
    with psycopg.connect(dsn, autocommit=True) as connection:
        connection.execute("SELECT pg_advisory_lock(1)")
        eventually(lambda: connection.execute(HELD).fetchall())
        yield


def answers(editor):
    with suppress(TermspaceError):
        return editor.revision()


def test_nothing_acknowledged_is_lost_and_no_import_is_left_half_done(own_server, tmp_path):
    site = Site(tmp_path, own_server.dsn)
    site.build()
    with psycopg.connect(site.dsn) as connection:
        connection.execute(HOLD_IMPORTS)
    writers = Writers()
    with site.serve("--no-builds") as service:
        ana = Editor(service.address, space="toy")
        with writers.at_work(ana), an_import_half_done(site.dsn):
            service.process.kill()

    with site.serve("--no-builds") as service:
        ana = Editor(service.address, space="toy")
        writers.check(ana)
        with writers.at_work(ana), an_import_half_done(site.dsn):
            kill_postgres(tmp_path / "server")
        own_server.start()
        eventually(lambda: answers(ana))
        writers.check(ana)
