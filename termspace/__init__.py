"""Related terms from a specialised corpus. Only the names in `__all__` are public."""

from termspace import pb
from termspace.client import Client
from termspace.errors import (
    ConflictError,
    DeadlineError,
    ForbiddenError,
    InvalidInputError,
    NotFoundError,
    OverloadedError,
    TermspaceError,
    UnauthenticatedError,
    UnavailableError,
)

__all__ = [
    "Client",
    "ConflictError",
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
