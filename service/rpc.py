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
    MANAGE = auto()
    """One who may manage all projects, and never such a page. Its query finds the space, which may have no build."""

    @property
    def writes(self) -> bool:
        return self in (Access.EDIT, Access.MANAGE)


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
