"""The `ingest` command."""

import time
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from typer import Argument, Option

from ingest.config import load_config
from ingest.progress import stage
from termspace.command import Space, new_app, out, print_table, run
from termspace.errors import InvalidInputError, NotFoundError
from termspace.spaces import choose_space
from termspace.store import builds
from termspace.store.database import Database
from termspace.store.decisions import read_decisions, verdicts
from termspace.store.publishing import publish
from termspace.store.reading import StoredBuild

app = new_app("Build vectors and related terms from a corpus, and manage the builds.")

ConfigFile = Annotated[Path, Option("--config", help="A termspace.toml.")]

_NAMED = 10


@app.command()
def init(
    folder: Annotated[Path, Argument(metavar="DIR")],
    demo: Annotated[bool, Option("--demo", help="Use the State of the Union addresses as the corpus.")] = False,
) -> None:
    """Write a commented DIR/termspace.toml."""
    from ingest.demo import write_demo_corpus

    path = folder / "termspace.toml"
    if path.exists():
        raise InvalidInputError(f"{path} exists already; edit it, or choose another folder")
    text = (files(__package__) / "termspace.toml").read_text(encoding="utf-8")
    if demo:
        write_demo_corpus(folder / "corpus")
        text = text.replace('"my-corpus"', '"demo"').replace("# size = 10000", "size = 5000   ")
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    first = "Now" if demo else f"Put your documents in {folder / 'corpus'}, then"
    out.print(f"Wrote {path}. {first} run: ingest build --config {path}")


@app.command()
def build(
    config_file: ConfigFile, activate: Annotated[bool, Option(help="Make it the build that answers.")] = True
) -> None:
    """Build, check, publish and activate."""
    from ingest.pipeline import make_build
    from ingest.prepared import cache_of
    from ingest.workers import Workers

    config, started = load_config(config_file), time.monotonic()
    with Database() as database, Workers(config.compute.scheduler, config.compute.processes) as workers:
        made = make_build(config, list(verdicts(read_decisions(database, config.space))), workers)
        with stage("Publishing"):
            id_ = publish(database, made, activate=activate)
    cache_of(config).forget_unused()
    state = "active" if activate else "published"
    out.print(f"Build {id_} of '{config.space}' is {state}, after {time.monotonic() - started:.0f} s.")
    _print_summary(made.summary)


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
    if space or not listed:
        choose_space(space, {build.space for build in listed})
    print_table(
        ["build", "space", "state", "made", "documents", "terms"],
        (
            (
                b.id,
                b.space,
                "active" * b.active,
                f"{b.created_at.astimezone():%Y-%m-%d %H:%M}",
                b.summary.get("documents", 0),
                b.summary["terms"] + b.summary["multi_word_terms"],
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
        builds.activate(database, chosen)
    out.print(f"Build {chosen.id} of '{chosen.space}' is active.")


@app.command()
def prune(
    space: Space = None, keep: Annotated[int, Option(min=0, help="Builds to keep beside the active one.")] = 1
) -> None:
    """Delete old builds. Decisions and nightly runs stay."""
    with Database() as database:
        deleted = builds.prune(database, choose_space(space, {b.space for b in builds.list_builds(database)}), keep)
    out.print(f"Deleted builds: {', '.join(map(str, deleted)) or 'none'}.")


@app.command()
def export(
    path: Annotated[Path, Option("--out", help="word2vec text; or binary as .bin, or sparse triples as .tsv.")],
    space: Space = None,
    model: Annotated[str | None, Option(help="The first by default.")] = None,
    id_: Annotated[int | None, Option("--build", help="The active one by default.")] = None,
) -> None:
    """Write a model's vectors to a file."""
    from ingest.vector_files import VectorFile, write_vectors

    with Database() as database:
        stored = StoredBuild(database, builds.find_build(database, space, id_).id)
        models, terms = stored.models(), stored.terms()
        if not (chosen := models.get(model or next(iter(models)))):
            raise NotFoundError(f"no model is named '{model}'; use one of: {', '.join(models)}")
        ids = np.sort(np.array(stored.with_vector(chosen), int))
        rows = stored.vectors(chosen, range(len(terms)))[ids]
        write_vectors(path, VectorFile([terms[id_].key for id_ in ids], rows, stored.contexts(chosen)))
    out.print(f"Wrote {len(ids):,} vectors of '{chosen.name}' to {path}")


def _print_summary(summary: Mapping[str, Any]) -> None:
    counts = ("documents", "sentences", "tokens", "terms", "multi_word_terms")
    out.print(", ".join(f"{summary[key]:,} {key.replace('_word_', '-word ')}" for key in counts if key in summary))
    for cause, count in summary.get("skipped", {}).items():
        out.print(f"Skipped {count:,} {cause}")
    for problem in summary.get("problems", ()):
        out.print(f"  {problem}")
    for model, count in summary["without_vector"].items():
        if count:
            out.print(f"Terms with no vector in '{model}' (too rare, or absent from an imported file): {count:,}")
    for key, label in (
        ("absent", "Not in the corpus"),
        ("unresolved_decisions", "Decisions kept, but whose terms this build lacks"),
    ):
        if named := summary.get(key):
            out.print(f"{label} ({len(named):,}): {', '.join(named[:_NAMED])}{', …' * (len(named) > _NAMED)}")
    if summary["rankers"]:
        print_table(
            ["relation", "queries", "MAP out of the box", "MAP cross-validated", "kept"],
            (
                (
                    name,
                    r["queries"],
                    r["out_of_the_box"],
                    "too few" if r["cross_validated"] is None else r["cross_validated"],
                    r["kept"],
                )
                for name, r in summary["rankers"].items()
            ),
        )


def main() -> None:
    run(app)
