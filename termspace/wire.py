"""How our own values travel in the proto's enums and status codes."""

from grpc import StatusCode

from termspace import errors, pb
from termspace.relations.kinds import Direction, Relation
from termspace.v1 import (
    checking_pb2,
    entries_pb2,
    equivalents_pb2,
    extraction_pb2,
    projects_pb2,
    termbase_pb2,
    termspace_pb2,
)

SERVICES = [
    service
    for module in (
        termspace_pb2,
        checking_pb2,
        entries_pb2,
        equivalents_pb2,
        extraction_pb2,
        projects_pb2,
        termbase_pb2,
    )
    for service in module.DESCRIPTOR.services_by_name.values()
]
METHODS = {method.name: method for service in SERVICES for method in service.methods}
DEFAULT_PORT = 50051
ERROR_KEY = "termspace-error"
"""In the trailing metadata of every error that the service itself reports, with the name of its class."""

RELATION_CODES = {relation: pb.Relation.Value(f"RELATION_{relation.name}") for relation in Relation}
RELATIONS = {code: relation for relation, code in RELATION_CODES.items()}
DIRECTION_CODES = {direction: pb.Direction.Value(f"DIRECTION_{direction.name}") for direction in Direction}
DIRECTIONS = {code: direction for direction, code in DIRECTION_CODES.items()}

ERRORS: dict[StatusCode, type[errors.TermspaceError]] = {
    StatusCode.INVALID_ARGUMENT: errors.InvalidInputError,
    StatusCode.NOT_FOUND: errors.NotFoundError,
    StatusCode.ABORTED: errors.ConflictError,
    StatusCode.UNAVAILABLE: errors.UnavailableError,
    StatusCode.DEADLINE_EXCEEDED: errors.DeadlineError,
    StatusCode.RESOURCE_EXHAUSTED: errors.OverloadedError,
    StatusCode.UNAUTHENTICATED: errors.UnauthenticatedError,
    StatusCode.PERMISSION_DENIED: errors.ForbiddenError,
}


def status_of(error: errors.TermspaceError) -> StatusCode:
    return next((code for code, kind in ERRORS.items() if isinstance(error, kind)), StatusCode.INTERNAL)


MAX_REQUEST_BYTES = 16 * 2**20

MAX_PAGE = 1000
MAX_ENTRIES = 25
"""Proposed in one answer, each with its evidence."""
