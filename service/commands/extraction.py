"""List and sift the corpus's term candidates."""

from typer import Typer

app = Typer()
