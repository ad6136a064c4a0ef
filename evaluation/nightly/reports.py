"""The nightly job's files: report.html, report.json and junit.xml."""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from evaluation.nightly.judging import Check
from evaluation.nightly.sheets import DEFAULT_MODEL
from evaluation.reports import Lines, embedded, plot, render
from evaluation.scoring import remark
from termspace.store.evaluations import Evaluation
from termspace.termbase.model import printable


class NightReport(NamedTuple):
    space: str
    status: str
    checks: Sequence[Check]
    notes: Sequence[str] = ()
    run: Evaluation | None = None
    """This night, if it has scores."""
    history: Sequence[Evaluation] = ()

    @property
    def failed(self) -> list[Check]:
        return [check for check in self.checks if check.failure]


def write_report(report: NightReport, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    lines = trends(report.history)
    chart = embedded(plot(lines, "run", "score")) if lines else ""
    page = render("evaluation", "nightly.html", **report._asdict(), failed=report.failed, chart=chart, remark=remark)
    (folder / "report.html").write_text(page, encoding="utf-8")
    (folder / "report.json").write_text(json.dumps(_summary(report), ensure_ascii=False, indent=1), encoding="utf-8")
    _junit(report).write(folder / "junit.xml", encoding="utf-8", xml_declaration=True)


def trends(history: Sequence[Evaluation]) -> dict[str, Lines]:
    """By dataset. A line has a gap (NaN) at each run that did not score it.

    Where the default model has had several names, it also gets a line of its own across them.
    """
    numbers = range(1, len(history) + 1)
    panels = defaultdict[str, dict[str, dict[float, float]]](dict)
    defaults = defaultdict[str, dict[int, str]](dict)
    for number, run in zip(numbers, history, strict=True):
        for row in (row for row in run.results if row["main"]):
            line = panels[row["dataset"]].setdefault(row["ranking"], dict.fromkeys(numbers, math.nan))
            line[number] = row["value"] if row["covered"] else math.nan
            defaults[row["dataset"]].setdefault(number, row["ranking"])
    for dataset, names in defaults.items():
        if len(set(names.values())) > 1:
            lines = panels[dataset]
            lines[DEFAULT_MODEL] = {run: lines[names[run]][run] if run in names else math.nan for run in numbers}
    return dict(panels)


def _summary(report: NightReport) -> dict[str, Any]:
    summary: dict[str, Any] = {"space": report.space, "status": report.status}
    if run := report.run:
        summary.update(build=run.build, run_at=run.run_at.isoformat(), latency_ms=run.latency_ms, results=run.results)
    return summary | {"checks": [check._asdict() for check in report.checks], "notes": report.notes}


def _junit(report: NightReport) -> "ElementTree.ElementTree[Any]":
    counts = {"tests": str(len(report.checks)), "failures": str(len(report.failed))}
    suite = ElementTree.Element("testsuite", counts, name=printable(f"termspace {report.space}"))
    for check in report.checks:
        case = ElementTree.SubElement(suite, "testcase", classname=printable(check.dataset), name=check.name)
        if check.failure:
            ElementTree.SubElement(case, "failure", message=printable(f"{check.dataset}: {check.failure}"))
    if report.notes:
        ElementTree.SubElement(suite, "system-out").text = "\n".join(map(printable, report.notes))
    return ElementTree.ElementTree(suite)
