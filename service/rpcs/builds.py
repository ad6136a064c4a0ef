"""What there is: spaces, builds, models and terms."""

from service.call import Call
from service.limits import page_size
from service.messages import MATCHES, term_message
from termspace import pb
from termspace.store.builds.listing import read_summaries

_MOST_BUILDS = 100
_NAMED_IN_A_SUMMARY = 100


def list_spaces(call: Call, _: pb.ListSpacesRequest) -> pb.ListSpacesResponse:
    visible = call.view.visible(call.token).values()
    return pb.ListSpacesResponse(
        spaces=[
            pb.ListSpacesResponse.Space(
                name=b.space, language=b.language, build=b.id, termbase=b.termbase, preliminary=b.preliminary
            )
            for b in visible
        ]
    )


def list_builds(call: Call, _: pb.ListBuildsRequest) -> pb.ListBuildsResponse:
    response = pb.ListBuildsResponse()
    builds = [build for build in call.view.builds.values() if build.space == call.space][:_MOST_BUILDS]
    summaries = read_summaries(call.catalogue.database, builds)
    for build in builds:
        if build.id not in summaries:  # pruned meanwhile
            continue
        summary = summaries[build.id].as_json()
        message = response.builds.add(id=build.id, active=build.active, preliminary=build.preliminary)
        message.create_time.FromDatetime(build.created_at)
        message.summary.update(
            {key: v[:_NAMED_IN_A_SUMMARY] if isinstance(v, list) else v for key, v in summary.items()}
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


def resolve(call: Call, request: pb.ResolveRequest) -> pb.ResolveResponse:
    snapshot = call.snapshot(request.build)
    term, how = snapshot.dictionary.resolve(request.term)
    return pb.ResolveResponse(build=snapshot.id, term=term_message(term, snapshot.terms), match=MATCHES[how])


def complete(call: Call, request: pb.CompleteRequest) -> pb.CompleteResponse:
    snapshot = call.snapshot(request.build)
    ids = snapshot.dictionary.complete(request.prefix, page_size(request.limit))
    return pb.CompleteResponse(build=snapshot.id, terms=[term_message(id_, snapshot.terms) for id_ in ids])
