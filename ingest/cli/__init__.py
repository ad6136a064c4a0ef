"""The `ingest` command."""

import sys
import time
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import numpy as np
from rich.prompt import Confirm
from typer import Argument, Option

from ingest.cli.reporting import print_summary
from ingest.config import load_config
from termspace.base.command import Space, err, new_app, out, print_table, run
from termspace.base.spaces import choose_space, name_from
from termspace.errors import InvalidInputError, NotFoundError, TermspaceError
from termspace.store.builds import listing as builds
from termspace.store.builds import pruning
from termspace.store.builds.reading import StoredBuild
from termspace.store.database import Database

if TYPE_CHECKING:
    from ingest.building import Takeover

app = new_app("Build vectors and related terms from a corpus, and manage the builds.")

ConfigFile = Annotated[Path, Option("--config", help="A termspace.toml.")]


@app.command()
def init(
    folder: Annotated[Path, Argument(metavar="DIR")],
    demo: Annotated[bool, Option("--demo", help="Use the State of the Union addresses as the corpus.")] = False,
) -> None:
    """Write a commented DIR/termspace.toml."""
    from ingest.cli.demo import write_demo_corpus

    path = folder / "termspace.toml"
    if path.exists():
        raise InvalidInputError(f"{path} exists already; edit it, or choose another folder")
    text = (files(__package__) / "termspace.toml").read_text(encoding="utf-8")
    text = text.replace("my-corpus", "demo" if demo else name_from(folder.resolve().name))
    if demo:
        write_demo_corpus(folder / "corpus")
        text = text.replace("# size = 10000", "size = 5000   ")
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    first = "Now" if demo else f"Put your documents in {folder / 'corpus'}, then"
    out.print(f"Wrote {path}. {first} run: ingest build --config {path}")


@app.command()
def build(
    config_file: ConfigFile, activate: Annotated[bool, Option(help="Make it the build that answers.")] = True
) -> None:
    """Build, check, publish and activate."""
    from ingest.building import run_build

    config, started = load_config(config_file), time.monotonic()
    with Database() as database:
        published = run_build(config, database, activate=activate, confirm=_confirm)
    state = "active" if activate else "published"
    out.print(f"Build {published.id} of '{config.space}' is {state}, after {time.monotonic() - started:.0f} s.")
    print_summary(published.summary)
    if published.takeover:
        replaced = published.takeover.replaced
        out.print(f"{_described(published.takeover)} To go back, run: ingest activate {replaced.id}")


def _described(takeover: "Takeover") -> str:
    replaced = takeover.replaced
    return f"This build replaces build {replaced.id} of '{replaced.space}', and {' and '.join(takeover.differences)}."


def _confirm(takeover: "Takeover") -> None:
    """Only a person is asked, so that scripts go on."""
    err.print(f"{_described(takeover)} For a space of its own, change 'space' in the configuration.")
    if (
        sys.stdin
        and sys.stdin.isatty()
        and err.is_terminal
        and not Confirm.ask("Replace it?", console=err, default=False)
    ):
        raise TermspaceError("nothing was changed")


@app.command()
def worker(
    attached: Annotated[bool, Option("--attached", hidden=True, help="Stop when standard input closes.")] = False,
) -> None:
    """Run the builds that the workbench asks for, until stopped."""
    from ingest.jobs.worker import work

    work(attached=attached)


@app.command()
def sweep(config_file: ConfigFile, folder: Annotated[Path, Option("--out", help="For the results.")]) -> None:
    """Score a grid of models without publishing them. Run it again to resume."""
    from ingest.sweep import run_sweep

    for path in run_sweep(config_file, folder):
        out.print(f"Wrote {path}")


@app.command("builds")
def list_builds(space: Annotated[str | None, Option(help="Only this space's.")] = None) -> None:
    """List the builds, newest first."""
    with Database() as database:
        listed = builds.list_builds(database)
        summaries = builds.read_summaries(database, listed)
    if space or not listed:
        choose_space(space, {build.space for build in listed})
    print_table(
        ["build", "space", "state", "made", "documents", "terms"],
        (
            (
                b.id,
                b.space,
                ", ".join(["active"] * b.active + ["preliminary"] * b.preliminary),
                f"{b.created_at.astimezone():%Y-%m-%d %H:%M}",
                summaries[b.id].documents,
                summaries[b.id].terms + summaries[b.id].multi_word_terms,
            )
            for b in listed
            if space in (None, b.space)
        ),
    )


@app.command("activate")
def activate_build(id_: Annotated[int, Argument(metavar="BUILD")], space: Space = None) -> None:
    """Make a build the one that answers. With an older build, this is the rollback."""
    with Database() as database:
        chosen = builds.find_build(database, space, id_)
        builds.activate(database, chosen.space, chosen.id)
    out.print(f"Build {chosen.id} of '{chosen.space}' is active.")


@app.command()
def prune(
    space: Space = None, keep: Annotated[int, Option(min=0, help="Builds to keep beside the active one.")] = 1
) -> None:
    """Delete old builds. Decisions and nightly runs stay."""
    with Database() as database:
        before = pruning.database_bytes(database)
        deleted = pruning.prune(database, choose_space(space, {b.space for b in builds.list_builds(database)}), keep)
        freed = max(0, before - pruning.database_bytes(database))
    out.print(f"Deleted builds: {', '.join(map(str, deleted)) or 'none'}. Freed {freed / 2**20:,.0f} MB.")


@app.command()
def export(
    path: Annotated[Path, Option("--out", help="word2vec text; or binary as .bin, or sparse triples as .tsv.")],
    space: Space = None,
    model: Annotated[str | None, Option(help="By default the first that is no blend of others.")] = None,
    id_: Annotated[int | None, Option("--build", help="The active one by default.")] = None,
) -> None:
    """Write a model's vectors to a file."""
    from ingest.vectors.vector_files import VectorFile, write_vectors

    with Database() as database:
        stored = StoredBuild(database, builds.find_build(database, space, id_).id)
        models, terms = stored.models(), stored.terms()
        first = next(name for name, each in models.items() if each.settings["kind"] != "blend")
        if not (chosen := models.get(model or first)):
            raise NotFoundError(f"no model is named '{model}'; use one of: {', '.join(models)}")
        ids = np.sort(np.array(stored.with_vector(chosen), int))
        rows = stored.vectors(chosen, range(len(terms)))[ids]
        write_vectors(path, VectorFile([terms[id_].key for id_ in ids], rows, stored.contexts(chosen)))
    out.print(f"Wrote {len(ids):,} vectors of '{chosen.name}' to {path}")


def main() -> None:
    run(app)
