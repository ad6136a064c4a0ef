"""Score the live service, hold it to its baselines, store the night and report."""

import statistics
import time
from datetime import UTC, datetime
from pathlib import Path

from evaluation.datasets import read_gold
from evaluation.nightly.config import NightlyConfig, likely_reports
from evaluation.nightly.history import record_unscored, recording
from evaluation.nightly.judging import Check, check_latency, judge
from evaluation.nightly.reports import NightReport, write_report
from evaluation.nightly.sheets import ScoreSheet, sheets_of
from evaluation.served import score_service
from termspace import Client, DeadlineError, OverloadedError, TermspaceError, UnavailableError, pb
from termspace.base.settings import load
from termspace.store.database import Database
from termspace.store.evaluations import Evaluation, Status, read_evaluations

__all__ = ["NightlyConfig", "run_night"]

_TIMED_QUERIES = 200
_UNFINISHED = Check("job", "finishes", failure="it has not finished: it is still running, or it was killed")


def run_night(config_file: Path, *, accept: bool = False) -> tuple[NightReport, Path]:
    """However the night ends, the last one's reports do not outlast it. Returns the report and its folder."""
    try:
        config = load(NightlyConfig, config_file)
    except (TermspaceError, OSError) as error:
        folder = likely_reports(config_file)
        if not (folder / "report.json").exists():
            raise
        report = _unscored(error, None, folder)
    else:
        folder = config.out
        write_report(NightReport(config.space or "the service", "unfinished", [_UNFINISHED]), folder)
        try:
            report = _scored(config, accept)
        except (TermspaceError, OSError) as error:
            report = _unscored(error, config, folder)
    write_report(report, folder)
    return report, folder


def _scored(config: NightlyConfig, accept: bool) -> NightReport:
    with Client(config.address, space=config.space) as client:
        space = client.pin()
        datasets = read_gold(config.gold, space.language, config.triples)
        scores = list(score_service(client, datasets, exact=config.exact))
        latency_ms = _latency(client)
    results = [score.row(dataset, ranking) for dataset, ranking, score in scores]
    with Database() as database:
        with recording(database, space.name, config.out) as record:
            baselines = {id_: ScoreSheet.model_validate(stored) for id_, stored in record.baselines().items()}
            judgement = judge(list(sheets_of(space.build, scores)), baselines, config.limits, accept=accept)
            fastest = record.latency()
            checks = [*judgement.checks, check_latency(fastest, latency_ms, config.limits)]
            status: Status = "pass"
            if any(check.failure for check in checks):
                status = "accepted" if accept else "regression"
            run = Evaluation(datetime.now(UTC), status, build=space.build, latency_ms=latency_ms, results=results)
            record.add(run)
            if run.passed:
                record.pin([sheet.model_dump() for sheet in judgement.pinned], replacing=judgement.replaced)
                record.pin_latency(latency_ms if accept or fastest is None else min(fastest, latency_ms))
        return NightReport(space.name, status, checks, judgement.notes, run, read_evaluations(database, space.name))


def _unscored(error: Exception, config: NightlyConfig | None, folder: Path) -> NightReport:
    cause = str(error).encode(errors="replace").decode().replace("\0", "")  # it may quote any file's name or text
    if isinstance(error, UnavailableError | DeadlineError | OverloadedError):
        night = Evaluation(datetime.now(UTC), "unreachable", cause)
        check = Check("service", "answers", failure=cause)
    else:
        night = Evaluation(datetime.now(UTC), "error", cause)
        check = Check("input", "is valid", failure=cause)
    space = config.space if config else None
    return NightReport(space or "the service", night.status, [check], history=record_unscored(night, config, folder))


def _latency(client: Client) -> float:
    """The median, in milliseconds, over the most frequent terms."""
    terms = [term.term for term in client.call(client.stub.Complete, pb.CompleteRequest(limit=_TIMED_QUERIES)).terms]
    times = []
    for term in [result.term for result in client.batch(terms, limit=1) if result.status == pb.STATUS_OK]:
        started = time.perf_counter()
        client.neighbours(term)
        times.append(time.perf_counter() - started)
    return statistics.median(times or [0]) * 1000
