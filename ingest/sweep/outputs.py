"""What a sweep leaves behind: its table, its report, and the winning models as a configuration."""

import csv
import re
import textwrap
from pathlib import Path

import tomli_w

from evaluation.reports import embedded, plot, render
from ingest.config import Config
from ingest.sweep.analysis import Results
from termspace.base.tables import as_text

CAUTION = (
    "The models of best.toml replace the default ones, and the sweep did not score the rankers that draw on them. "
    "Related terms may get worse: compare termspace-eval run before and after building it."
)
_MEANINGS = {
    "QSYN": "near-synonyms",
    "ANTI": "antonyms",
    "HYP": "broader and narrower terms",
    "DRV": "derivatives, such as pollute and pollution",
    "SETS": "terms of one semantic frame",
    "NN": "nouns: their synonyms, antonyms and hierarchy",
    "VV": "verbs: their synonyms, antonyms and hierarchy",
    "JJ": "adjectives: their synonyms, antonyms and hierarchy",
}
_BENCHMARKS = {
    "spearman": "people's ratings, by rank correlation",
    "pearson": "people's ratings, by linear correlation",
    "accuracy": "questions answered rightly",
    "purity": "words clustered into their categories",
}


def write_outputs(results: Results, config: Config, folder: Path) -> list[Path]:
    table, report, best = (folder / name for name in ("results.csv", "report.html", "best.toml"))
    _write_table(results, table)
    configuration = _configuration(results, config)
    best.write_text(configuration, encoding="utf-8")
    page = render(
        "ingest.sweep",
        "sweep.html",
        space=config.space,
        results=results,
        meanings={name: _meaning(name, outcome.measure) for name, outcome in results.outcomes[0].items()},
        chart=embedded(svg) if (svg := window_plot(results)) else "",
        caution=CAUTION,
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


def _meaning(dataset: str, measure: str) -> str:
    """Names that clash begin with their file's."""
    return _MEANINGS.get(dataset.rpartition(":")[2], "") if measure == "map" else _BENCHMARKS.get(measure, "")


def _write_table(results: Results, path: Path) -> None:
    further = [f"{name} {column}" for column in ("coverage", "on the same items") for name in results.datasets]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(as_text, [*results.keys, *results.datasets, *further]))
        for settings, outcomes, scores in zip(results.settings, results.outcomes, results.scores.tolist(), strict=True):
            values = [outcome.value for outcome in outcomes.values()]
            coverages = [outcome.coverage for outcome in outcomes.values()]
            figures = (round(figure, 5) for figure in (*values, *coverages, *scores))
            writer.writerow([*(settings.get(key, "") for key in results.keys), *figures])


def _configuration(results: Results, config: Config) -> str:
    """The best model across tasks comes first, so that it answers by default."""
    names = {results.by_mean_rank()[0]: "overall"}
    notes = [*textwrap.wrap(CAUTION, 110), "", "overall: the best mean rank across the datasets"]
    for dataset, winner in results.winners.items():
        if winner is None:
            continue
        label = re.sub(r"[^a-z0-9]+", "-", dataset.lower())[:40]
        name = names.setdefault(winner.model, f"best-{label}-{winner.model + 1}")
        estimate = "too few items to hold any out" if winner.held_out is None else f"{winner.held_out:.3f} held out"
        notes.append(f"{name}: {' '.join(dataset.split())} {winner.maximum:.3f} at best, {estimate}")
    kept = config.model_dump(mode="json", exclude_unset=True, exclude_none=True, exclude={"models", "sweep"})
    models = {name: results.settings[model] for model, name in names.items()}
    return "".join(f"# {note}".rstrip() + "\n" for note in notes) + "\n" + tomli_w.dumps(kept | {"models": models})
