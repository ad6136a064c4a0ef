"""Record the release. In tests/, with a Python that has commit bac53d3 installed: python -m released.make

It writes database.sql.xz (a plain dump), secrets.json, answers.jsonl and interface.txt. They are never edited, and
never recorded with a later commit. To pin one more answer, add its question and run this again.
"""

import json
import lzma
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from termspace.store.embedded.server import EmbeddedServer, programs

from . import FOLDER, corpus
from .interface import describe_interface
from .questions import ask_everything, command, write_gold

# Made on build 1, in this order, and the decisions are numbered from 1. Build 2 learns from them.
PLAIN_DECISIONS = [
    "decide rain sleet --relation synonym --editor ana",
    "decide rain snow --relation synonym --verdict reject --editor ben",
    "decide rain hail --relation synonym --editor ben",
    "undo 3 --editor ana",
    "decide rain precipitation --relation synonym --verdict relabel --as hierarchy --direction broader --editor ana",
    "decide coal fuel --relation hierarchy --direction broader --editor Zoë",
    "decide heavy light --relation antonym --editor ana",
    "decide protect protection --relation derivative --editor ana",
    "decide 'wind farm' 'wind turbine' --relation frame --editor ben",
    "decide basket market --relation frame --editor ben",  # build 2 lacks `basket`
]
CONTRADICTING_DECISIONS = [
    # Synonymy is not transitive.
    "decide power authority --relation synonym --editor ana",
    "decide power electricity --relation synonym --editor ana",
    "decide authority electricity --relation synonym --verdict reject --editor ana",
    # Accepted from one side and then rejected from the other, and the reverse.
    "decide oil diesel --relation synonym --editor ana",
    "decide diesel oil --relation synonym --verdict reject --editor ben",
    "decide cheap costly --relation antonym --verdict reject --editor ana",
    "decide costly cheap --relation antonym --editor ben",
    # Relabelled twice, and then rejected.
    "decide tax tariff --relation synonym --verdict relabel --as antonym --editor ana",
    "decide tax tariff --relation synonym --verdict relabel --as hierarchy --direction narrower --editor ana",
    "decide tax tariff --relation synonym --verdict reject --editor ana",
    # Each is broader than the other.
    "decide town harbour --relation hierarchy --direction broader --editor ana",
    "decide harbour town --relation hierarchy --direction broader --editor ben",
]
FRENCH_DECISIONS = [
    "decide pluie grêle --relation synonym --editor luc",
    "decide pluie neige --relation synonym --verdict reject --editor luc",
    "decide brume tempête --relation antonym --editor luc",
    "decide pêche marée --relation frame --editor luc",
]
TOKENS = {"ana": "energy --edit", "reader": "energy", "gone": "energy --edit", "luc": "meteo --edit"}

NARROW = {"narrow": {"kind": "bow"}}
MODELS = NARROW | {
    "wide": {"kind": "bow", "window": 9, "direction": "left+right", "shape": "rectangular", "weighting": "mi"},
    "dense": {"kind": "word2vec", "dimensions": 8, "window": 4, "subsample": 0.01, "epochs": 30, "min_count": 2},
    "indexed": {"kind": "bow", "window": 4, "reduce": "svd", "dimensions": 8, "index": "hnsw"},
}
PROGRAMS = Path(sys.executable).parent


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        server = EmbeddedServer(folder)
        server.start()
        os.environ.update(TERMSPACE_DSN=server.dsn, TERMSPACE_HOME=name)
        try:
            with serving() as (address, url):
                secrets = fill(folder, address)
                dump = run(programs() / "pg_dump", "--no-owner", "--no-privileges", server.dsn)
                answers = ask_everything(address, url, secrets, folder)
        finally:
            server.leave()
    (FOLDER / "database.sql.xz").write_bytes(lzma.compress(dump.encode()))
    (FOLDER / "secrets.json").write_text(json.dumps(secrets, indent=1) + "\n")
    lines = (json.dumps(pair, ensure_ascii=False, sort_keys=True, separators=(",", ":")) for pair in answers.items())
    (FOLDER / "answers.jsonl").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    (FOLDER / "interface.txt").write_text("".join(f"{thing}: {fact}\n" for thing, fact in describe_interface()))


def fill(folder, address):
    """Builds 1 and 2 are of `energy`, and 3 is of `meteo`. The nights: a pass, a regression, and its acceptance."""
    write_gold(folder, address)
    texts = [corpus.english(seed) for seed in range(3)]
    build(folder, "energy", "en", texts, NARROW)
    for line in (*PLAIN_DECISIONS, *CONTRADICTING_DECISIONS):
        command(f"termspace {line} --address {address}", "", folder)
    command("termspace-eval nightly --config nightly.toml", "", folder)

    # The gold has `peat`, so its loss is a fall in coverage.
    texts = [corpus.english(seed).replace("baskets", "pies").replace("peat", "turf") for seed in range(4)]
    build(folder, "energy", "en", texts, MODELS)
    command("termspace-eval nightly --config nightly.toml", "", folder, status=3)
    command("termspace-eval nightly --config nightly.toml --accept", "", folder)

    build(folder, "meteo", "fr", [corpus.french()], NARROW)
    for line in FRENCH_DECISIONS:
        command(f"termspace {line} --space meteo --address {address}", "", folder)
    secrets = {
        holder: run(PROGRAMS / "termspace", "token", "create", holder, "--space", *rights.split()).strip()
        for holder, rights in TOKENS.items()
    }
    run(PROGRAMS / "termspace", "token", "revoke", "gone", "--space", "energy")
    return secrets


def build(folder, space, language, texts, models):
    (folder / space).mkdir(exist_ok=True)
    for number, text in enumerate(texts, 1):
        (folder / space / f"report-{number}.txt").write_text(text, encoding="utf-8")
    config = {
        "space": space,
        "language": language,
        "corpus": {"paths": [space]},
        "vocabulary": {"phrases": 5},
        "models": models,
        "compute": {"processes": 1},
    }
    (folder / "termspace.toml").write_text(tomli_w.dumps(config))
    print(run(PROGRAMS / "ingest", "build", "--config", folder / "termspace.toml"))


@contextmanager
def serving():
    arguments = [PROGRAMS / "termspace", "serve", "--port", "0", "--http-port", "0", "--log-level", "warning"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield [process.stdout.readline().split()[-1] for _ in range(2)]
        finally:
            process.terminate()


def run(*arguments):
    return subprocess.run(arguments, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


if __name__ == "__main__":
    main()
