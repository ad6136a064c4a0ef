"""What every RPC must declare. Nothing here has a default, so that nothing can be forgotten."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from service.call import Call


class Access(Enum):
    ANYONE = auto()
    """Any caller whom the service admits. The request names no space."""
    READ = auto()
    """One who may read the request's space."""
    EDIT = auto()
    """One who may edit its termbase too, and never a page on another origin."""

    @property
    def writes(self) -> bool:
        return self is Access.EDIT


class Caching(Enum):
    NEVER = auto()
    BUILD = auto()
    """The answer holds until a build or a token changes."""
    TERMBASE = auto()
    """It also depends on the space's termbase."""


class Rpc(NamedTuple):
    answer: Callable[[Call, Any], Any]
    access: Access
    caching: Caching
