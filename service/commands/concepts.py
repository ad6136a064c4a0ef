"""Create, edit and browse the termbase's concepts."""

from typer import Typer

app = Typer()
