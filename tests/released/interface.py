"""The installed commands, configuration keys and Python names, as one fact a line."""

import inspect
import json
from enum import EnumType
from importlib.metadata import entry_points
from typing import Literal, get_args, get_origin

from typer.main import get_command

import evaluation.cli
import ingest.cli
import service.cli
import termspace
from evaluation.nightly import NightlyConfig
from ingest.config import Config
from ingest.sweep.grid import SweepSettings

_APPS = {"ingest": ingest.cli.app, "termspace": service.cli.app_for(), "termspace-eval": evaluation.cli.app}
_FILES = {"termspace.toml": Config, "termspace.toml sweep": SweepSettings, "nightly.toml": NightlyConfig}


def describe_interface():
    """Pairs of a thing and a fact about it. A fact that begins with `requires` is one that callers must meet."""
    facts = []
    for name, app in _APPS.items():
        assert entry_points(group="console_scripts", name=name)
        facts += _command(name, get_command(app))
    for name, settings in _FILES.items():
        schema = settings.model_json_schema()
        facts += _setting(name, schema, schema.get("$defs", {}))
    for name, model in Config(space="any", language="en", corpus={"paths": ["."]}).models.items():
        for key, value in model.model_dump(mode="json").items():
            facts.append((f"termspace.toml default model {name}", f"has {key} = {json.dumps(value)}"))
    for name in termspace.__all__:
        facts += _python(f"termspace.{name}", getattr(termspace, name))
    return list(dict.fromkeys(facts))


def _command(name, command):
    yield name, "is a command"
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _command(f"{name} {word}", subcommand)
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    for parameter in command.params:
        if parameter in arguments:
            labels = [f"argument {arguments.index(parameter) + 1}"]
        else:
            labels = [*parameter.opts, *parameter.secondary_opts]
        for label in labels:
            if parameter.required:
                yield name, f"requires {label}"
            for fact in _parameter(parameter):
                yield f"{name} {label}", fact


def _parameter(parameter):
    kind = parameter.type_descriptor.annotation
    if get_origin(kind) is Literal:
        yield from (f"takes {choice}" for choice in get_args(kind))
    elif isinstance(kind, EnumType):
        yield from (f"takes {choice.value}" for choice in kind)
    else:
        yield {bool: "is a switch", int: "takes an integer", float: "takes a number"}.get(kind, "takes text")
    if parameter.multiple or parameter.nargs == -1:
        yield "may be repeated"
    if parameter.default not in (None, "") and not parameter.required:
        yield f"defaults to {parameter.default}"


def _setting(name, schema, definitions):
    if "$ref" in schema:
        yield from _setting(name, definitions[schema["$ref"].rpartition("/")[2]], definitions)
    for alternative in schema.get("anyOf", ()):
        yield from _setting(name, alternative, definitions)
    for kind, reference in schema.get("discriminator", {}).get("mapping", {}).items():
        yield from _setting(f"{name}({kind})", {"$ref": reference}, definitions)
    for key in schema.get("required", ()):
        yield name, f"requires {key}"
    for key, inner in schema.get("properties", {}).items():
        yield from _setting(f"{name} {key}", inner, definitions)
    if isinstance(inner := schema.get("additionalProperties"), dict):
        yield from _setting(f"{name} NAME", inner, definitions)
    if "enum" in schema:
        yield from ((name, f"takes {choice}") for choice in schema["enum"])
    elif schema.get("type", "null") != "null":
        yield name, f"takes {schema['type']}"
    if not isinstance(schema.get("default"), dict | None):
        yield name, f"defaults to {json.dumps(schema['default'])}"


def _python(name, value):
    yield name, "is exported"
    if not inspect.isclass(value):
        return
    for base in value.__mro__[1:]:
        if base.__name__ in (*termspace.__all__, "Exception"):
            yield name, f"is a {base.__name__}"
    for member, function in inspect.getmembers(value, inspect.isfunction):
        if member.startswith("_") and not member.endswith("__"):
            continue
        method = f"{name}.{member}"
        yield method, "is a method"
        for place, parameter in enumerate(list(inspect.signature(function).parameters.values())[1:], 1):
            yield method, f"takes {parameter.name}"
            if parameter.kind == parameter.POSITIONAL_OR_KEYWORD:
                yield method, f"takes {parameter.name} in place {place}"
            if parameter.default is not parameter.empty:
                yield method, f"has {parameter.name} = {parameter.default!r}"
            elif parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                yield method, f"requires {parameter.name}"
