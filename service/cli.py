"""The `termspace` command."""

import sys
from importlib import import_module

from typer import Typer
from typer.main import get_group

from termspace.base.command import new_app, run

# Those that only call the service come first: the later ones import numpy and the database driver.
_GROUPS = (
    "running",
    "relations",
    "corpus",
    "terms",
    "translations",
    "checking",
    "entries",
    "decisions",
    "concepts",
    "termbase",
    "importing",
    "tokens",
    "database",
)


def app_for(command: str = "") -> Typer:
    """With the groups up to the one that has the command, so that a query starts quickly; or else with all."""
    app = new_app("Run the service, ask it about terms, and keep a termbase.")
    for name in _GROUPS:
        group: Typer = import_module(f"service.commands.{name}").app
        app.add_typer(group)
        if command in get_group(group).commands:
            break
    return app


def main() -> None:
    run(app_for(*sys.argv[1:2]))
