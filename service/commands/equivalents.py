"""Match terms across languages."""

from typer import Typer

app = Typer()
