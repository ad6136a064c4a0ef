"""A folder, a database and the commands, as a user has them."""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg
import pytest
import tomli_w

from ingest.building import run_build
from ingest.config import load_config
from ingest.destination import Decided
from termspace import Client, pb
from termspace.store.database import Database
from termspace.termbase.formats import read_termbases
from training.building import make_build

ROOT = Path(__file__).parents[1]
PROGRAMS = Path(sys.executable).parent
TOPICS = {
    "rain snow hail sleet drizzle": "falls soaks clouds",
    "coal oil gas peat diesel": "burns powers engines",
    "oak pine birch willow maple": "grows shades forests",
    "river lake pond stream lagoon": "flows floods valleys",
    "wolf fox bear lynx otter": "hunts roams burrows",
    "wheat maize barley rice millet": "ripens feeds farms",
}
GOLD = "term,related,relation\n" + "".join(
    f"{a},{b},synonym\n" for nouns in TOPICS for a in nouns.split() for b in nouns.split() if a != b
)


def program(name):
    """Its path. Without it a test is skipped, but not in CI."""
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not on PATH")
    return path


def recipes(page, language):
    """The blocks of code on a page of the docs."""
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def toy_text(seed=0, sentences=600, scrambled=False):
    """The nouns of one topic share their contexts, unless they are scrambled."""
    generator, lines = random.Random(seed), []
    for number in range(sentences):
        nouns, contexts = generator.choice(list(TOPICS.items()))
        noun = generator.choice((" ".join(TOPICS) if scrambled else nouns).split())
        before, after = generator.sample(contexts.split(), 2)
        lines.append(f"The {before} {noun} {after} in the year {seed}{number}.")
    return "\n\n".join(lines)


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def sql(dsn, statement):
    with psycopg.connect(dsn, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def ask(client, method, request=None, **fields):
    """Call any method that gives one answer, with a request or with its fields."""
    stubs = (client.stub, client.projects, client.termbase, client.extraction, client.equivalents, client.entries)
    stub = next(stub for stub in stubs if hasattr(stub, method))
    return client.call(getattr(stub, method), request or getattr(pb, f"{method}Request")(**fields))


def terms(answer):
    return [candidate.term for candidate in answer.candidates]


@dataclass
class Service:
    process: subprocess.Popen
    address: str
    url: str
    log: Path
    client: Client

    def http(self, path, body=None, context=None, **headers):
        """The status, the headers and the body. A dictionary is sent as JSON."""
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        headers = {"Content-Type": "application/json"} | {
            name.replace("_", "-").title(): value for name, value in headers.items()
        }
        request = urllib.request.Request(self.url + path.lstrip("/"), data, headers)
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context)
        )
        try:
            response = opener.open(request)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, response.headers, response.read()

    def connect(self, method, body, **headers):
        status, _, answer = self.http(f"termspace.v1.TermspaceService/{method}", body, **headers)
        return status, json.loads(answer)


@dataclass
class Site:
    folder: Path
    dsn: str

    @property
    def environment(self):
        return os.environ | {"TERMSPACE_DSN": self.dsn, "TERMSPACE_HOME": str(self.folder / "home")}

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def configure(self, text=None, **tables):
        """Small and quick, unless the tables say otherwise. A table of None is left out."""
        if text is not None or not (self.folder / "corpus").exists():
            self.write("corpus/text.txt", toy_text() if text is None else text)
        config = {
            "space": "toy",
            "language": "en",
            "corpus": {"paths": ["corpus"]},
            "annotation": {"annotator": "none"},
            "models": {"narrow": {"kind": "bow"}},
            "compute": {"processes": 1, "cache": "cache"},
        } | tables
        return self.write(
            "termspace.toml", tomli_w.dumps({key: value for key, value in config.items() if value is not None})
        )

    def make(self, text=None, decisions=(), **tables):
        """A build that is not published."""
        config = load_config(self.configure(text, **tables))
        filed = read_termbases(config.termbase.paths, config.language)
        decided = Decided(entries=filed.entries, links=filed.links, verdicts=decisions)
        return make_build(config, decided)

    def build(self, text=None, **tables):
        with Database(self.dsn) as database:
            return run_build(load_config(self.configure(text, **tables)), database).id

    def start(self, program, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": self.environment} | options
        return subprocess.Popen([PROGRAMS / program, *map(str, arguments)], cwd=self.folder, text=True, **options)

    def run(self, program, *arguments, status=0):
        """Its standard output; or, where it fails, its standard error too."""
        process = self.start(program, *arguments)
        output, errors = process.communicate(timeout=300)
        assert process.returncode == status, output + errors
        assert "Traceback" not in errors
        return output + errors if status else output

    @contextmanager
    def serve(self, *arguments, **options):
        log = self.folder / f"service-{time.monotonic_ns()}.log"
        with (
            log.open("w") as errors,
            self.start(
                "termspace", "serve", "--port", 0, "--http-port", 0, *arguments, stderr=errors, **options
            ) as process,
        ):
            try:
                lines = [process.stdout.readline().split() for _ in range(2)]
                assert all(lines), log.read_text()
                with Client(lines[0][-1]) as client:
                    yield Service(process, lines[0][-1], lines[1][-1], log, client)
            finally:
                process.terminate()
                try:
                    process.wait(60)
                finally:
                    process.kill()


@contextmanager
def locked(site, table):
    """Holds up whatever reads or writes the table."""
    with psycopg.connect(site.dsn) as connection:
        connection.execute(f"LOCK {table}")
        yield lambda: sql(
            site.dsn, "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
        )
