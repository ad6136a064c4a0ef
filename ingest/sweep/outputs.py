"""What a sweep leaves behind: its table, its report, and the winning models as a configuration."""

import csv
import re
from pathlib import Path

import tomli_w

from evaluation.reports import embedded, plot, render
from ingest.config import Config
from ingest.sweep.analysis import Results, Winner
from termspace.tables import as_text


def write_outputs(results: Results, config: Config, folder: Path) -> list[Path]:
    table, report, best = (folder / name for name in ("results.csv", "report.html", "best.toml"))
    with table.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(as_text, [*results.keys, *results.datasets]))
        for settings, scores in zip(results.settings, results.scores.round(5).tolist(), strict=True):
            writer.writerow([*(settings.get(key, "") for key in results.keys), *scores])
    winners = results.winners()
    best.write_text(configuration := _configuration(results, winners, config), encoding="utf-8")
    chart = embedded(svg) if (svg := window_plot(results)) else ""
    page = render(
        "ingest.sweep",
        "sweep.html",
        space=config.space,
        results=results,
        winners=winners,
        chart=chart,
        configuration=configuration,
    )
    report.write_text(page, encoding="utf-8")
    return [table, report, best]


def window_plot(results: Results) -> bytes | None:
    """The 2016 paper's Figure 1."""
    panels = {
        kind: {
            name: {window: float(scores[column]) for window, scores in means.items()}
            for column, name in enumerate(results.datasets)
        }
        for kind in results.kinds
        if (means := results.means_by_setting(kind).get("window"))
    }
    measures = {outcome.measure for outcome in results.outcomes[0].values()}
    return plot(panels, "window size", "mean MAP" if measures == {"map"} else "mean score") if panels else None


def _configuration(results: Results, winners: dict[str, Winner], config: Config) -> str:
    """The best model across tasks comes first, so that it answers by default."""
    names = {results.by_mean_rank()[0]: "overall"}
    notes = ["overall: the best mean rank across the datasets"]
    for dataset, (model, maximum, held_out) in winners.items():
        name = names.setdefault(model, f"best-{re.sub(r'[^a-z0-9]+', '-', dataset.lower())[:40]}-{model + 1}")
        estimate = "too few items to hold any out" if held_out is None else f"{held_out:.3f} held out"
        notes.append(f"{name}: {' '.join(dataset.split())} {maximum:.3f} at best, {estimate}")
    kept = config.model_dump(mode="json", exclude_unset=True, exclude_none=True, exclude={"models", "sweep"})
    models = {name: results.settings[model] for model, name in names.items()}
    return "".join(f"# {note}\n" for note in notes) + "\n" + tomli_w.dumps(kept | {"models": models})
