"""Self-contained HTML reports, and the nightly job's files."""

import base64
import io
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from evaluation.nightly import Check
from termspace.store.evaluations import Evaluation
from termspace.termbase.model import printable

Lines = Mapping[str, Mapping[float, float]]
"""Each line's points, by its name."""


def render(package: str, template: str, **values: Any) -> str:
    loader = ChoiceLoader([PackageLoader(package), PackageLoader("evaluation")])
    return (
        Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
        .get_template(template)
        .render(values)
    )


def plot(panels: Mapping[str, Lines], x_label: str, y_label: str) -> bytes:
    """Line charts side by side, as SVG."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    columns, rows = min(len(panels), 4), -(-len(panels) // 4)
    size = (3.0, 2.4) if columns > 2 else (5.5, 3.6)
    with rc_context({"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9}):
        figure = Figure(figsize=(size[0] * columns + 1.2, size[1] * rows), layout="constrained")
        names, handles = list(dict.fromkeys(name for lines in panels.values() for name in lines)), {}
        for place, (title, lines) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(rows, columns, place, title=title, xlabel=x_label, ylabel=y_label)
            for name, points in lines.items():
                style = names.index(name)
                [handles[name]] = axes.plot(
                    *zip(*sorted(points.items()), strict=True),
                    color=f"C{style}",
                    marker="osD^v"[style % 5],
                    markersize=3,
                )
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(axis="y", alpha=0.3)
        figure.legend(handles.values(), handles.keys(), loc="outside right upper", frameon=False)
        figure.savefig(
            data := io.BytesIO(), format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )
    return data.getvalue()


def embedded(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"


def write_nightly(
    folder: Path, space: str, status: str, checks: Sequence[Check], history: Sequence[Evaluation]
) -> None:
    """The last of `history` is this run. It is empty where the service could not be reached."""
    folder.mkdir(parents=True, exist_ok=True)
    run, trends = history[-1] if history else None, dict[str, dict[str, dict[float, float]]]()
    for number, past in enumerate(history, 1):
        for row in (row for row in past.results if row["main"] and row["covered"]):
            trends.setdefault(row["dataset"], {}).setdefault(row["ranking"], {})[number] = row["value"]
    chart = embedded(plot(trends, "run", "score")) if trends else ""
    page = render(
        "evaluation", "nightly.html", space=space, status=status, run=run, checks=checks, history=history, chart=chart
    )
    measured = (
        {"build": run.build, "run_at": run.run_at.isoformat(), "latency_ms": run.latency_ms, "results": run.results}
        if run
        else {}
    )
    summary = {"space": space, "status": status, **measured, "checks": [check._asdict() for check in checks]}
    (folder / "report.html").write_text(page, encoding="utf-8")
    (folder / "report.json").write_text(json.dumps(summary, ensure_ascii=False, indent=1), encoding="utf-8")
    _junit(space, checks).write(folder / "junit.xml", encoding="utf-8", xml_declaration=True)


def _junit(space: str, checks: Sequence[Check]) -> "ElementTree.ElementTree[Any]":
    failures = sum(bool(check.failure) for check in checks)
    suite = ElementTree.Element("testsuite", name=f"termspace {space}", tests=str(len(checks)), failures=str(failures))
    for check in checks:
        case = ElementTree.SubElement(suite, "testcase", classname=printable(check.dataset), name=check.name)
        if check.failure:
            ElementTree.SubElement(case, "failure", message=printable(f"{check.dataset}: {check.failure}"))
    return ElementTree.ElementTree(suite)
