"""How our own values travel in the proto's enums and status codes."""

from grpc import StatusCode

from termspace import errors
from termspace.relations import Direction, Relation
from termspace.v1 import termspace_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["TermspaceService"]
DEFAULT_PORT = 50051

RELATION_CODES = {relation: pb.Relation.Value(f"RELATION_{relation.name}") for relation in Relation}
RELATIONS = {code: relation for relation, code in RELATION_CODES.items()}
DIRECTION_CODES = {direction: pb.Direction.Value(f"DIRECTION_{direction.name}") for direction in Direction}
DIRECTIONS = {code: direction for direction, code in DIRECTION_CODES.items()}

ERRORS: dict[StatusCode, type[errors.TermspaceError]] = {
    StatusCode.INVALID_ARGUMENT: errors.InvalidInputError,
    StatusCode.NOT_FOUND: errors.NotFoundError,
    StatusCode.UNAVAILABLE: errors.UnavailableError,
    StatusCode.DEADLINE_EXCEEDED: errors.DeadlineError,
    StatusCode.RESOURCE_EXHAUSTED: errors.OverloadedError,
    StatusCode.UNAUTHENTICATED: errors.UnauthenticatedError,
    StatusCode.PERMISSION_DENIED: errors.ForbiddenError,
}


def status_of(error: errors.TermspaceError) -> StatusCode:
    return next((code for code, kind in ERRORS.items() if isinstance(error, kind)), StatusCode.INTERNAL)
