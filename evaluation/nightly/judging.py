"""Hold a run to its baselines, and say which of them it moves."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from evaluation.measures import chance_of_no_loss
from evaluation.nightly.config import Limits
from evaluation.nightly.sheets import DEFAULT_MODEL, ScoreSheet, SheetComparison
from evaluation.scoring import STATISTICS

_MOVERS = 5


class Check(NamedTuple):
    dataset: str
    name: str
    before: float | None = None
    after: float | None = None
    """Both are over the items that the baseline and this run have in common."""
    failure: str = ""
    movers: Sequence[tuple[str, float]] = ()
    """The items that changed most, and by how much."""


@dataclass
class Judgement:
    checks: list[Check] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    pinned: list[ScoreSheet] = field(default_factory=list)
    replaced: set[int] = field(default_factory=set)
    """The new baselines and those that go, should the run pass or be accepted."""


def judge(
    sheets: Sequence[ScoreSheet], baselines: Mapping[int, ScoreSheet], limits: Limits, *, accept: bool = False
) -> Judgement:
    """A sheet is held to the baseline of every version of its gold, so that editing the gold forgives no fall."""
    judgement = Judgement()
    datasets = {sheet.dataset for sheet in sheets}
    for sheet in sheets:
        comparisons = {
            id_: SheetComparison(old, sheet) for id_, old in baselines.items() if _applies(old, sheet, datasets)
        }
        checks = {id_: list(_compare(comparison, limits)) for id_, comparison in comparisons.items()}
        replaced = {id_ for id_, one in comparisons.items() if one.asks_it_all and (accept or one.no_worse)}
        if accept:
            replaced |= {id_ for id_, some in checks.items() if any(check.failure for check in some)}
        judgement.replaced |= replaced
        if sheet.total and not any(one.same_gold for id_, one in comparisons.items() if id_ not in replaced):
            judgement.pinned.append(sheet)
        if sheet.ranking == DEFAULT_MODEL:  # under an unchanged name, it has had these checks already
            renamed = (checks[id_] for id_, one in comparisons.items() if one.baseline.model != sheet.model)
            judgement.checks += _gravest([check for some in renamed for check in some])
        else:
            found = _gravest([check for some in checks.values() for check in some])
            judgement.checks += _with_floor(sheet, found, list(comparisons.values()))
        judgement.notes += _notes(sheet, list(comparisons.values()))
    for id_, old in _of_absent_models(sheets, baselines).items():
        judgement.notes.append(f"The model '{old.ranking}' has a baseline, but is not in this build.")
        if accept:
            judgement.replaced.add(id_)
    judgement.notes = list(dict.fromkeys(judgement.notes))
    if not any(sheet.covered for sheet in sheets):
        judgement.checks.append(Check("gold", "coverage", after=0, failure="the build covers none of it"))
    return judgement


def check_latency(baseline: float | None, tonight: float, limits: Limits) -> Check:
    check = Check("service", "latency in ms", baseline, tonight)
    if baseline is not None and tonight > max(baseline * limits.latency_factor, limits.latency_floor_ms):
        return check._replace(failure=f"the median query took {tonight:.2f} ms, up from {baseline:.2f}")
    return check


def _applies(baseline: ScoreSheet, sheet: ScoreSheet, datasets: set[str]) -> bool:
    """A dataset that has only changed its name, as its file did, keeps its baselines."""
    if (baseline.ranking, baseline.measure) != (sheet.ranking, sheet.measure):
        return False
    if baseline.dataset in datasets:
        return baseline.dataset == sheet.dataset
    return baseline.gold == sheet.gold


def _compare(comparison: SheetComparison, limits: Limits) -> Iterator[Check]:
    sheet = comparison.tonight
    label = f"{DEFAULT_MODEL} ({sheet.model})" if sheet.ranking == DEFAULT_MODEL else sheet.ranking
    since = f"since build {comparison.baseline.build}"
    if comparison.scores:
        name = f"{label} {sheet.measure}"
        was, now = comparison.scores
        failure = ""
        if was - now > limits.score:
            chance = chance_of_no_loss(STATISTICS[sheet.statistic], *comparison.tables)
            if chance <= limits.significance:
                evidence = f"on {len(comparison.shared)} items (p = {chance:.3f})"
                failure = f"{name} fell from {was:.3f} to {now:.3f} {evidence} {since}"
        yield Check(sheet.dataset, name, was, now, failure, _movers(comparison))
    if comparison.coverages:
        name = f"{label} coverage"
        was, now = comparison.coverages
        failure = f"{name} fell from {was:.1%} to {now:.1%} {since}" if was - now > limits.coverage else ""
        yield Check(sheet.dataset, name, was, now, failure)


def _movers(comparison: SheetComparison) -> list[tuple[str, float]]:
    before, after = comparison.tables
    changes = after[:, -1] - before[:, -1]
    largest = np.argsort(-np.abs(changes), kind="stable")[:_MOVERS]
    return [(comparison.shared[place], float(changes[place])) for place in largest if abs(changes[place]) > 1e-4]


def _gravest(checks: Sequence[Check]) -> list[Check]:
    """One of each name: a failure if there is one, and else the check against the latest baseline."""
    failures_last = sorted(checks, key=lambda check: bool(check.failure))
    return list({check.name: check for check in failures_last}.values())


def _with_floor(sheet: ScoreSheet, checks: list[Check], comparisons: Sequence[SheetComparison]) -> list[Check]:
    """Covering nothing fails even without a baseline, until it has been accepted on this very gold."""
    accepted = any(one.same_gold and not one.baseline.covered for one in comparisons)
    if sheet.total and not sheet.covered and not accepted:
        failure = f"{sheet.ranking} covers none of the {sheet.total:,} items; is the gold for this space?"
        return [Check(sheet.dataset, f"{sheet.ranking} coverage", after=0, failure=failure)]
    value = STATISTICS[sheet.statistic](np.array(list(sheet.items.values()))) if sheet.items else 0.0
    return checks or [Check(sheet.dataset, f"{sheet.ranking} {sheet.measure}", after=value)]


def _notes(sheet: ScoreSheet, comparisons: Sequence[SheetComparison]) -> Iterator[str]:
    if not sheet.total:
        yield f"{sheet.dataset}: {sheet.ranking} learnt from every query, and was not scored."
    elif not comparisons:
        if sheet.ranking == DEFAULT_MODEL:  # which every known dataset has
            yield f"{sheet.dataset} has no baseline yet."
    elif not any(one.same_gold for one in comparisons):
        closest = max(comparisons, key=lambda one: len(one.unchanged))
        cause = "the gold changed"
        if sheet.learnt != closest.baseline.learnt:
            cause = f"other queries were learnt, or {cause}"
        alike = len(closest.unchanged)
        yield f"{sheet.dataset}: {cause}; only the {alike:,} items that are as before were compared."


def _of_absent_models(sheets: Sequence[ScoreSheet], baselines: Mapping[int, ScoreSheet]) -> dict[int, ScoreSheet]:
    datasets = {sheet.dataset for sheet in sheets}
    rankings = {sheet.ranking for sheet in sheets}
    return {id_: old for id_, old in baselines.items() if old.dataset in datasets and old.ranking not in rankings}
