"""The `termspace-eval` command."""

import json as json_module
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from evaluation import fetching
from evaluation.datasets import read_gold
from evaluation.nightly import Check, NightlyConfig, compare, measure
from evaluation.reports import write_nightly
from evaluation.served import score_service
from termspace import Client, DeadlineError, OverloadedError, UnavailableError
from termspace.command import Address, Json, Space, err, new_app, out, print_table, run
from termspace.settings import load
from termspace.store.database import Database
from termspace.store.evaluations import add_evaluation, last_good_evaluation, read_evaluations

REGRESSION, UNREACHABLE = 3, 4
"""Exit statuses. 1 is for bad input, and 2 for a bad command line."""

app = new_app("Score a running service against gold files.")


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
        return print(
            json_module.dumps(
                {"space": client.space, "build": client.build, "results": rows}, ensure_ascii=False, indent=1
            )
        )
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
                f"{r['learnt']} learnt queries left out" * bool(r["learnt"]),
            )
            for r in rows
        ),
    )


@app.command()
def nightly(
    config_file: Annotated[Path, Option("--config")],
    accept: Annotated[bool, Option("--accept", help="Take this run as the good one, whatever it scores.")] = False,
) -> None:
    """Score, store, compare and report. Exits with 0 for a pass, 3 for a regression and 4 if unreachable."""
    config = load(NightlyConfig, config_file)
    try:
        with Client(config.address, space=config.space) as client:
            tonight, space = measure(client, config), client.space or ""
    except (UnavailableError, DeadlineError, OverloadedError) as error:
        write_nightly(
            config.out,
            config.space or "the service",
            "unreachable",
            [Check("service", "answers", failure=str(error))],
            [],
        )
        err.print(f"error: {error}")
        raise Exit(UNREACHABLE) from None
    with Database() as database:
        checks = compare(last_good_evaluation(database, space), tonight, config.limits)
        failed = [check for check in checks if check.failure]
        tonight = tonight._replace(passed=accept or not failed)
        earlier = read_evaluations(database, space)
        add_evaluation(database, space, tonight)
    status = "pass" if not failed else "accepted" if accept else "regression"
    write_nightly(config.out, space, status, checks, [*earlier, tonight])
    for check in failed:
        out.print(f"{check.dataset}: {check.failure}")
    out.print(f"Build {tonight.build} of '{space}': {status}. See {config.out / 'report.html'}")
    raise Exit(0 if tonight.passed else REGRESSION)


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
