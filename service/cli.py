"""The `termspace` command."""

from service.commands import (
    concepts,
    database,
    decisions,
    equivalents,
    evidence,
    extraction,
    queries,
    running,
    termbase,
    tokens,
)
from termspace.command import new_app, run

app = new_app("Serve related terms, and ask a running service for them.")
for group in (running, extraction, queries, evidence, equivalents, decisions, concepts, termbase, tokens, database):
    app.add_typer(group.app)


def main() -> None:
    run(app)
