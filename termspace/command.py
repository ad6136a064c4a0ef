"""What the three commands share: results on standard output, the rest on standard error."""

import sys

import typer
from rich.console import Console

from termspace.errors import TermspaceError

# Users' text is never read as markup.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(stderr=True, markup=False, highlight=False, emoji=False)


def new_app(summary: str) -> typer.Typer:
    return typer.Typer(
        help=summary, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
    )


def run(app: typer.Typer) -> None:
    """Run a command, turning the errors that a user can cure into one message and exit status 1."""
    try:
        app()
    except (TermspaceError, OSError) as error:
        err.print(f"error: {error}", soft_wrap=True)
        sys.exit(1)
