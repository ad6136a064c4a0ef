"""What a query knows of its caller, and how it pages."""

import re
from typing import NamedTuple

from service.builds.catalogue import Catalogue
from service.builds.snapshot import Snapshot
from service.builds.view import View
from termspace.base.spaces import choose_space
from termspace.errors import ForbiddenError, InvalidInputError, NotFoundError
from termspace.store.builds.listing import BuildInfo
from termspace.store.tokens import Token


class Call(NamedTuple):
    catalogue: Catalogue
    view: View
    space: str
    """One that exists and that the caller may read."""
    token: Token | None

    @property
    def active(self) -> BuildInfo:
        return self.view.active[self.space]

    @property
    def termbase(self) -> str:
        return self.active.termbase

    @property
    def generation(self) -> int:
        """Rises whenever the termbase may have changed."""
        return self.view.generation(self.termbase)

    def snapshot(self, build: int = 0) -> Snapshot:
        found = self.view.builds.get(build) if build else self.active
        if found is None or found.space != self.space:
            raise NotFoundError(f"the space '{self.space}' has no build {build}; it may have been pruned")
        snapshot = self.catalogue.snapshot(found)
        manages = not self.token or self.token.scope.everything
        if found.id < self.active.id and not manages and self._quotes_dropped_files(snapshot):
            raise ForbiddenError(f"build {build} has documents that were taken out since; ask again without naming it")
        return snapshot

    def _quotes_dropped_files(self, older: Snapshot) -> bool:
        """A file that is taken out of a configuration's corpus stays in older builds, so that a rollback is whole."""
        current = self.active.corpus
        return older.part(("has files beyond", current), lambda: older.stored_corpus.has_files_beyond(current))


def readable_space(view: View, token: Token | None, name: str) -> str:
    """The space that a caller means. To a token's holder, an unknown one is as forbidden as another's."""
    visible = view.visible(token)
    if token and not token.scope.everything and name and name not in visible and name != token.scope.space:
        raise ForbiddenError(f"this token is for {token.scope} only")
    return choose_space(name, visible)


def page_token(build: int, position: int) -> str:
    return f"{build}-{position}"


def read_page_token(token: str, build: int = 0) -> tuple[int, int]:
    """The build and the position at which to go on."""
    if not token:
        return build, 0
    if not (parts := re.fullmatch(r"([0-9]{1,10})-([0-9]{1,10})", token)):
        raise InvalidInputError("page_token is malformed; send the previous page's next_page_token")
    return int(parts[1]), int(parts[2])
