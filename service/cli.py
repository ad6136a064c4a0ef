"""The `termspace` command."""

from service.commands import decisions, evidence, queries, running, termbase
from termspace.command import new_app, run

app = new_app("Serve related terms, and ask a running service for them.")
for group in (running, queries, evidence, decisions, termbase):
    app.add_typer(group.app)


def main() -> None:
    run(app)
