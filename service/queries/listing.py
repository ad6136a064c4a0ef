"""What there is: spaces, builds, models, nightly runs and terms."""

from service.call import Call
from service.limits import page_size
from service.messages import MATCHES, term_message
from termspace.store.evaluations import read_evaluations
from termspace.v1 import termspace_pb2 as pb

_MOST_BUILDS = 100
_NAMED_IN_A_SUMMARY = 100


def list_spaces(call: Call, _: pb.ListSpacesRequest) -> pb.ListSpacesResponse:
    visible = (build for name, build in call.view.active.items() if not call.token or call.token.space == name)
    return pb.ListSpacesResponse(
        spaces=[pb.ListSpacesResponse.Space(name=b.space, language=b.language, build=b.id) for b in visible]
    )


def list_builds(call: Call, _: pb.ListBuildsRequest) -> pb.ListBuildsResponse:
    response = pb.ListBuildsResponse()
    for build in [build for build in call.view.builds.values() if build.space == call.space][:_MOST_BUILDS]:
        message = response.builds.add(id=build.id, active=build.active)
        message.create_time.FromDatetime(build.created_at)
        message.summary.update(
            {key: v[:_NAMED_IN_A_SUMMARY] if isinstance(v, list) else v for key, v in build.summary.items()}
        )
    return response


def list_models(call: Call, request: pb.ListModelsRequest) -> pb.ListModelsResponse:
    snapshot = call.snapshot(request.build)
    response = pb.ListModelsResponse(build=snapshot.id)
    for model in snapshot.models.values():
        response.models.add(name=model.name, dimensions=model.dimensions, sparse=model.sparse).settings.update(
            model.settings
        )
    return response


def list_evaluations(call: Call, _: pb.ListEvaluationsRequest) -> pb.ListEvaluationsResponse:
    response = pb.ListEvaluationsResponse()
    for run in read_evaluations(call.catalogue.database, call.space):
        message = response.runs.add(build=run.build, passed=run.passed, latency_ms=run.latency_ms)
        message.run_time.FromDatetime(run.run_at)
        for row in run.results:
            if row["main"]:
                message.scores.add(**{key: row[key] for key in ("dataset", "ranking", "measure", "value")})
    return response


def resolve(call: Call, request: pb.ResolveRequest) -> pb.ResolveResponse:
    snapshot = call.snapshot(request.build)
    term, how = snapshot.dictionary.resolve(request.term)
    return pb.ResolveResponse(build=snapshot.id, term=term_message(term, snapshot.terms), match=MATCHES[how])


def complete(call: Call, request: pb.CompleteRequest) -> pb.CompleteResponse:
    snapshot = call.snapshot(request.build)
    ids = snapshot.dictionary.complete(request.prefix, page_size(request.limit))
    return pb.CompleteResponse(build=snapshot.id, terms=[term_message(id_, snapshot.terms) for id_ in ids])
