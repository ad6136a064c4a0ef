"""What the three commands share: results on standard output, the rest on standard error."""

import errno
import io
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Column, Table

from termspace.errors import TermspaceError

# Users' text is never read as markup.
out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, width=None if sys.stdout.isatty() else 200)
err = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

Space = Annotated[str | None, typer.Option(help="May be left out where there is only one.")]
Address = Annotated[str | None, typer.Option(metavar="HOST:PORT", help="The service's; tls://HOST:PORT for TLS.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def new_app(summary: str) -> typer.Typer:
    return typer.Typer(help=summary, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    listed = list(rows)
    numeric = [any(isinstance(row[place], int | float) for row in listed) for place in range(len(headings))]
    columns = (
        Column(heading, justify="right" if right else "left", overflow="fold")
        for heading, right in zip(headings, numeric, strict=True)
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in listed:
        table.add_row(*(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row))
    out.print(table, soft_wrap=False)


def run(app: typer.Typer) -> None:
    """Run a command, turning the errors that a user can cure into one message and exit status 1."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # whatever the locale, since terms come in any script
    try:
        app()
    except (TermspaceError, OSError) as error:
        full = getattr(error, "errno", None) == errno.ENOSPC
        err.print(f"error: {'the disk is full; free some space and run the command again' if full else error}")
        sys.exit(1)
