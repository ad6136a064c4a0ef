"""What the three commands share: results on standard output, the rest on standard error."""

import errno
import io
import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer
from rich import box
from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.table import Column, Table

from termspace.errors import TermspaceError

# What a terminal would obey: controls but for tab and line feed, and the overrides of writing direction.
_OBEYED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")


class _Console(Console):
    """Users' text is only ever shown: it is read neither as markup nor, by the terminal, as commands."""

    def render(self, renderable: RenderableType, options: ConsoleOptions | None = None) -> Iterable[Segment]:
        for segment in super().render(renderable, options):
            yield segment if segment.control else segment._replace(text=_shown(segment.text))


out = _Console(markup=False, highlight=False, emoji=False, soft_wrap=True, width=None if sys.stdout.isatty() else 200)
err = _Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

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
        table.add_row(*(f"{cell:.3f}" if isinstance(cell, float) else _shown(str(cell)) for cell in row))
    out.print(table, soft_wrap=False)


def print_data(value: object) -> None:
    """As JSON, for programs. Letters stay as they are, and whatever a terminal would obey is escaped."""
    print(_OBEYED.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False, indent=2)))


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


def _shown(text: str) -> str:
    return _OBEYED.sub("\N{REPLACEMENT CHARACTER}", text)
