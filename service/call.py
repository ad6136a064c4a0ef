"""What a query knows of its caller, and how it pages."""

import re
from typing import NamedTuple

from service.catalogue import Catalogue, View
from service.snapshot import Snapshot
from termspace.errors import InvalidInputError, NotFoundError
from termspace.store.tokens import Token


class Call(NamedTuple):
    catalogue: Catalogue
    view: View
    space: str
    """One that exists and that the caller may read."""
    token: Token | None

    def snapshot(self, build: int = 0) -> Snapshot:
        found = self.view.builds.get(build) if build else self.view.active[self.space]
        if found is None or found.space != self.space:
            raise NotFoundError(f"the space '{self.space}' has no build {build}; it may have been pruned")
        return self.catalogue.snapshot(found)


def page_token(build: int, position: int) -> str:
    return f"{build}-{position}"


def read_page_token(token: str, build: int = 0) -> tuple[int, int]:
    """The build and the position at which to go on."""
    if not token:
        return build, 0
    if not (parts := re.fullmatch(r"([0-9]{1,10})-([0-9]{1,10})", token)):
        raise InvalidInputError("page_token is malformed; send the previous page's next_page_token")
    return int(parts[1]), int(parts[2])
