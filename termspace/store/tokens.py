"""Access tokens. Only their hashes are kept."""

import hashlib
import secrets
from typing import NamedTuple

from termspace.errors import InvalidInputError, NotFoundError
from termspace.store.database import Database
from termspace.store.queries import QUERIES


class Token(NamedTuple):
    name: str
    """Its holder, who is recorded as the editor of her decisions."""
    space: str
    may_edit: bool
    revoked: bool


def digest(secret: str) -> bytes:
    """A secret has 256 random bits, so a fast hash is safe."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def create_token(database: Database, name: str, space: str, *, may_edit: bool) -> str:
    secret = f"ts_{secrets.token_urlsafe(32)}"
    token = {"digest": digest(secret), "name": name, "space": space, "may_edit": may_edit}
    with database.change("tokens") as connection:
        if not connection.execute(QUERIES["add_token"], token).fetchone():
            raise InvalidInputError(f"'{name}' already has a token for '{space}'; revoke it first")
    return secret


def revoke_token(database: Database, name: str, space: str) -> None:
    with database.change("tokens") as connection:
        if not connection.execute(QUERIES["revoke_token"], {"name": name, "space": space}).fetchone():
            raise NotFoundError(f"'{name}' has no token for '{space}'; see: termspace token list")


def read_tokens(database: Database) -> dict[bytes, Token]:
    """By digest, revoked ones too."""
    return {key: Token(*token) for key, *token in database.rows("tokens")}
