"""Access tokens. Only their hashes are kept."""

import hashlib
import secrets
from typing import NamedTuple

from termspace.errors import InvalidInputError, NotFoundError
from termspace.store.builds.listing import BuildInfo
from termspace.store.database import Database
from termspace.store.queries import QUERIES


class Scope(NamedTuple):
    """One space; one termbase with all of its spaces; or everything, with the right to manage projects."""

    space: str = ""
    termbase: str = ""
    everything: bool = False

    def covers(self, build: BuildInfo) -> bool:
        return self.everything or build.space == self.space or build.termbase == self.termbase

    def __str__(self) -> str:
        if self.everything:
            return "all projects"
        return f"the space '{self.space}'" if self.space else f"the termbase '{self.termbase}'"


class Token(NamedTuple):
    name: str
    """Its holder, who is recorded as the editor of her decisions."""
    scope: Scope
    may_edit: bool
    revoked: bool


def digest(secret: str) -> bytes:
    """A secret has 256 random bits, so a fast hash is safe."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def create_token(database: Database, name: str, scope: Scope, *, may_edit: bool) -> str:
    secret = f"ts_{secrets.token_urlsafe(32)}"
    token = {"digest": digest(secret), "name": name, "may_edit": may_edit, **scope._asdict()}
    with database.change("tokens") as connection:
        if not connection.execute(QUERIES["add_token"], token).fetchone():
            raise InvalidInputError(f"'{name}' already has a token for {scope}; revoke it first")
    return secret


def revoke_token(database: Database, name: str, scope: Scope) -> None:
    with database.change("tokens") as connection:
        if not connection.execute(QUERIES["revoke_token"], {"name": name, **scope._asdict()}).fetchone():
            raise NotFoundError(f"'{name}' has no token for {scope}; see: termspace token list")


def read_tokens(database: Database) -> dict[bytes, Token]:
    """By digest, revoked ones too."""
    return {
        key: Token(name, Scope(space, termbase, everything), may_edit, revoked)
        for key, name, space, termbase, everything, may_edit, revoked in database.rows("tokens")
    }
