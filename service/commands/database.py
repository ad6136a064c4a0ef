"""Back up and restore the embedded database."""

from typer import Typer

app = Typer()
