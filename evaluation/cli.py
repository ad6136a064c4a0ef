"""The `termspace-eval` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from evaluation import fetching
from evaluation.datasets import read_gold
from evaluation.equivalents import score_equivalents
from evaluation.nightly import run_night
from evaluation.scoring import remark
from evaluation.served import score_service
from termspace import Client
from termspace.base.command import Address, Json, Space, err, new_app, out, print_data, print_table, run

_EXIT_STATUSES = {"pass": 0, "accepted": 0, "error": 1, "regression": 3, "unreachable": 4}
"""2 is for a bad command line."""

app = new_app("Score a running service against gold files.")
app.command("equivalents")(score_equivalents)


@app.command("run")
def score(
    gold: Annotated[list[Path], Option(metavar="FILE...", help="One or more gold files.")],
    more: Annotated[list[Path] | None, Argument(hidden=True)] = None,
    space: Space = None,
    triples: Annotated[Path | None, Option(help="Verb-noun counts, for selectional preference.")] = None,
    exact: Annotated[bool, Option("--exact", help="Look gold words up by their exact form.")] = False,
    multiply: Annotated[bool, Option("--multiply", help="Solve analogies by 3CosMul, not 3CosAdd.")] = False,
    address: Address = None,
    json: Json = False,
) -> None:
    """Score every model, and the rankers. The table has the main measures, and the JSON all of them."""
    with Client(address, space=space) as client:
        datasets = read_gold([*gold, *(more or ())], client.pin().language, triples)
        scores = score_service(client, datasets, exact=exact, multiply=multiply, main_only=not json)
        rows = [score.row(dataset, ranking) for dataset, ranking, score in scores]
    if json:
        return print_data({"space": client.space, "build": client.build, "results": rows})
    return print_table(
        ["dataset", "ranking", "measure", "value", "95% interval", "strict", "covered", ""],
        (
            (
                r["dataset"],
                r["ranking"],
                r["measure"],
                r["value"] if r["covered"] else "-",
                f"{r['low']:.3f} to {r['high']:.3f}",
                r["strict"],
                f"{r['covered']}/{r['total']}",
                remark(r),
            )
            for r in rows
        ),
    )


@app.command()
def nightly(
    config_file: Annotated[Path, Option("--config")],
    accept: Annotated[bool, Option("--accept", help="Take this run as the baseline, whatever it scores.")] = False,
) -> None:
    """Score, store, compare and report. Exits with 0 for a pass, 3 for a regression and 4 if unreachable."""
    report, folder = run_night(config_file, accept=accept)
    if report.run is None:
        err.print(f"error: {report.failed[0].failure}")
    else:
        for line in (*report.notes, *(f"{check.dataset}: {check.failure}" for check in report.failed)):
            out.print(line)
        out.print(f"Build {report.run.build} of '{report.space}': {report.status}. See {folder / 'report.html'}")
    raise Exit(_EXIT_STATUSES[report.status])


@app.command()
def fetch(
    name: Annotated[str, Argument(help=", ".join(fetching.SOURCES))],
    folder: Annotated[Path, Option("--out", help="The folder to put it in.")] = Path("gold"),
    mirror: Annotated[str, Option(help="Another server with the same paths.")] = fetching.HOST,
) -> None:
    """Download an open gold dataset, and check it against its checksum."""
    for path in fetching.fetch(name, folder, mirror):
        out.print(str(path))
    err.print(f"Credit: {fetching.SOURCES[name]['credit']}")


def main() -> None:
    run(app)
