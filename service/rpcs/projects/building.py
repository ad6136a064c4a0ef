"""Start, stop and roll back builds."""

from service.call import Call
from termspace import pb
from termspace.store.builds import listing as builds
from termspace.store.projects import jobs


def start_build(call: Call, request: pb.StartBuildRequest) -> pb.StartBuildResponse:
    jobs.queue_build(call.catalogue.database, request.space)
    return pb.StartBuildResponse()


def cancel_build(call: Call, request: pb.CancelBuildRequest) -> pb.CancelBuildResponse:
    jobs.cancel_builds(call.catalogue.database, request.space)
    return pb.CancelBuildResponse()


def activate_build(call: Call, request: pb.ActivateBuildRequest) -> pb.ActivateBuildResponse:
    database = call.catalogue.database
    chosen = builds.find_build(database, request.space or None, request.build)
    builds.activate(database, chosen.space, chosen.id)
    call.catalogue.refresh()
    return pb.ActivateBuildResponse()
