"""The history of nightly runs."""

from service.call import Call
from termspace import pb
from termspace.store.evaluations import read_evaluations


def list_evaluations(call: Call, _: pb.ListEvaluationsRequest) -> pb.ListEvaluationsResponse:
    response = pb.ListEvaluationsResponse()
    for run in read_evaluations(call.catalogue.database, call.space):
        message = response.runs.add(build=run.build, passed=run.passed, status=run.status, latency_ms=run.latency_ms)
        message.run_time.FromDatetime(run.run_at)
        for row in run.results:
            if row["main"]:
                message.scores.add(**{key: row[key] for key in ("dataset", "ranking", "measure", "value")})
    return response
