"""Related terms from a specialised corpus. Only the names in `__all__` are public."""

from termspace.client import Client
from termspace.errors import (
    DeadlineError,
    ForbiddenError,
    InvalidInputError,
    NotFoundError,
    OverloadedError,
    TermspaceError,
    UnauthenticatedError,
    UnavailableError,
)
from termspace.v1 import termspace_pb2 as pb

__all__ = [
    "Client",
    "DeadlineError",
    "ForbiddenError",
    "InvalidInputError",
    "NotFoundError",
    "OverloadedError",
    "TermspaceError",
    "UnauthenticatedError",
    "UnavailableError",
    "pb",
]
