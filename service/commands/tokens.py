"""Say who may use the service."""

from typing import Annotated

from typer import Argument, Option, Typer

from service.dictionary import is_valid
from termspace.command import Space, err, new_app, out, print_table
from termspace.errors import InvalidInputError, NotFoundError
from termspace.spaces import choose_space
from termspace.store import tokens
from termspace.store.builds import list_builds
from termspace.store.database import Database

app = Typer()
token = new_app("Make, list and revoke access tokens. These commands reach the database directly.")
app.add_typer(token, name="token")

Holder = Annotated[str, Argument(help="Who holds it. Her decisions are recorded under this name.")]
Termbase = Annotated[str | None, Option(help="For all the spaces that share this termbase, instead of one.")]


@token.command()
def create(
    name: Holder,
    space: Space = None,
    termbase: Termbase = None,
    edit: Annotated[bool, Option("--edit", help="It may record decisions too.")] = False,
) -> None:
    """Print a new token. From then on every call needs one."""
    if not is_valid(name):
        raise InvalidInputError("give the holder a short name")
    with Database() as database:
        out.print(tokens.create_token(database, name, _scope(database, space, termbase), may_edit=edit))
    err.print("Keep it now: it cannot be shown again.")


@token.command()
def revoke(name: Holder, space: Space = None, termbase: Termbase = None) -> None:
    """Revoke a token at once, on every replica."""
    with Database() as database:
        scope = tokens.Scope(termbase=termbase) if termbase and not space else _scope(database, space, termbase)
        tokens.revoke_token(database, name, scope)
    out.print(f"Revoked the token of '{name}'.")


@token.command("list")
def list_tokens() -> None:
    """List the tokens' holders."""
    with Database() as database:
        listed = tokens.read_tokens(database).values()
    print_table(
        ["name", "space", "may", ""],
        ((t.name, t.scope.space or t.scope, "edit" if t.may_edit else "read", "revoked" * t.revoked) for t in listed),
    )


def _scope(database: Database, space: str | None, termbase: str | None) -> tokens.Scope:
    builds = list_builds(database)
    if not termbase:
        return tokens.Scope(space=choose_space(space, {build.space for build in builds}))
    if space:
        raise InvalidInputError("give --space or --termbase, not both")
    if termbase not in (known := {build.termbase for build in builds}):
        raise NotFoundError(f"no termbase is named {termbase[:63]!r}; use one of: {', '.join(sorted(known))}")
    return tokens.Scope(termbase=termbase)
