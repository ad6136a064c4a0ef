"""Say who may use the service."""

from collections.abc import Iterable
from typing import Annotated

from typer import Argument, Option, Typer

from termspace.base.command import Space, err, new_app, out, print_table
from termspace.base.spaces import choose_space
from termspace.errors import InvalidInputError, NotFoundError
from termspace.language.dictionary import is_valid
from termspace.store import tokens
from termspace.store.builds.listing import list_builds
from termspace.store.database import Database

app = Typer()
token = new_app("Make, list and revoke access tokens. These commands reach the database directly.")
app.add_typer(token, name="token")

Holder = Annotated[str, Argument(help="Who holds it. Her decisions are recorded under this name.")]
Termbase = Annotated[str | None, Option(help="For all the spaces that share this termbase, instead of one.")]
Manage = Annotated[bool, Option("--manage", help="For every space, and to start projects, upload and build.")]


@token.command()
def create(
    name: Holder,
    space: Space = None,
    termbase: Termbase = None,
    manage: Manage = False,
    edit: Annotated[bool, Option("--edit", help="It may record decisions too.")] = False,
) -> None:
    """Print a new token. From then on every call needs one."""
    if not is_valid(name):
        raise InvalidInputError("give the holder a short name")
    with Database() as database:
        scope = _scope(database, space, termbase, manage)
        out.print(tokens.create_token(database, name, scope, may_edit=edit or manage))
    err.print("Keep it now: it cannot be shown again.")


@token.command()
def revoke(name: Holder, space: Space = None, termbase: Termbase = None, manage: Manage = False) -> None:
    """Revoke a token at once, on every replica."""
    with Database() as database:
        tokens.revoke_token(database, name, _scope(database, space, termbase, manage))
    out.print(f"Revoked the token of '{name}'.")


@token.command("list")
def list_tokens() -> None:
    """List the tokens' holders."""
    with Database() as database:
        print_tokens(tokens.read_tokens(database).values())


def print_tokens(listed: Iterable[tokens.Token]) -> None:
    print_table(
        ["name", "space", "may", ""],
        ((t.name, t.scope.space or t.scope, _right(t), "revoked" * t.revoked) for t in listed),
    )


def _right(held: tokens.Token) -> str:
    if held.scope.everything:
        return "manage"
    return "edit" if held.may_edit else "read"


def _scope(database: Database, space: str | None, termbase: str | None, manage: bool) -> tokens.Scope:
    if bool(space) + bool(termbase) + manage > 1:
        raise InvalidInputError("give only one of --space, --termbase and --manage")
    if manage:
        return tokens.Scope(everything=True)
    builds = list_builds(database)
    if not termbase:
        return tokens.Scope(space=choose_space(space, {build.space for build in builds}))
    # A termbase's tokens can be revoked after its last space has left it.
    held = (token.scope.termbase for token in tokens.read_tokens(database).values())
    known = {*(build.termbase for build in builds), *held} - {""}
    if termbase not in known:
        raise NotFoundError(f"no termbase is named {termbase[:63]!r}; use one of: {', '.join(sorted(known))}")
    return tokens.Scope(termbase=termbase)
