"""The commands, flags, configuration keys and Python names of the last release still exist."""

import inspect

from typer.main import get_command

import evaluation.cli
import ingest.cli
import service.cli
import termspace
from evaluation.nightly import NightlyConfig
from ingest.config import Config
from ingest.sweep.grid import SweepSettings
from tests.released import FOLDER

APPS = {"ingest": ingest.cli.app, "termspace": service.cli.app_for(), "termspace-eval": evaluation.cli.app}
FILES = {"termspace.toml": Config, "termspace.toml sweep": SweepSettings, "nightly.toml": NightlyConfig}


def interface():
    """Pairs of a thing and one of its names: a flag, a key or a parameter."""
    for name, app in APPS.items():
        yield from flags(name, get_command(app))
    for name, settings in FILES.items():
        schema = settings.model_json_schema()
        yield from keys(name, schema, schema.get("$defs", {}))
    yield from (("import termspace", name) for name in termspace.__all__)
    for name, method in inspect.getmembers(termspace.Client, inspect.isfunction):
        if name == "__init__" or not name.startswith("_"):
            yield from ((f"Client.{name}", parameter) for parameter in inspect.signature(method).parameters)


def flags(name, command):
    for word, subcommand in getattr(command, "commands", {}).items():
        yield name, word
        yield from flags(f"{name} {word}", subcommand)
    for parameter in command.params:
        yield from ((name, flag) for flag in (*parameter.opts, *parameter.secondary_opts) if flag.startswith("-"))


def keys(table, schema, definitions):
    if "$ref" in schema:
        yield from keys(table, definitions[schema["$ref"].rpartition("/")[2]], definitions)
    for inner in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), schema.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from keys(table, inner, definitions)
    for key, inner in schema.get("properties", {}).items():
        yield table, key
        yield from keys(f"{table} {key}", inner, definitions)


def test_every_released_name_still_exists():
    lines = (line.split(": ") for line in (FOLDER / "interface.txt").read_text().splitlines())
    released = {(thing, name) for thing, names in lines for name in names.split()}
    assert released - set(interface()) == set()
