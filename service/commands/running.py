"""Run the service, and say who may use it."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from service.dictionary import is_valid
from service.options import ServeOptions
from termspace.command import Space, err, new_app, out, print_table
from termspace.errors import InvalidInputError
from termspace.spaces import choose_space
from termspace.store import tokens
from termspace.store.builds import list_builds
from termspace.store.database import Database
from termspace.wire import DEFAULT_PORT

app = Typer()
token = new_app("Make, list and revoke access tokens. These commands reach the database directly.")
app.add_typer(token, name="token")

Holder = Annotated[str, Argument(help="Who holds it. Her decisions are recorded under this name.")]


@app.command()
def serve(
    port: Annotated[int, Option(min=0, max=65535, help="For gRPC. 0 takes a free one.")] = DEFAULT_PORT,
    http_port: Annotated[
        int | None, Option(min=0, max=65535, help="8642 by default, or a free one if that is busy.")
    ] = None,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    workers: Annotated[int, Option(min=1, help="Processes.")] = 1,
    max_calls: Annotated[int, Option(min=1, help="Calls in hand for each process and port; more are refused.")] = 128,
    tls_cert: Annotated[Path | None, Option(help="A PEM certificate, for both ports.")] = None,
    tls_key: Annotated[Path | None, Option(help="Its key.")] = None,
    allow_origin: Annotated[
        list[str] | None, Option(help="A web origin whose pages may read. May be repeated.")
    ] = None,
    without_tokens: Annotated[
        bool, Option("--without-tokens", help="Allow other machines in while there is no token.")
    ] = False,
    log_level: Annotated[Literal["debug", "info", "warning"], Option(help="debug logs every call.")] = "info",
) -> None:
    """Serve gRPC, HTTP and the workbench."""
    from service import serving

    if bool(tls_cert) != bool(tls_key):
        raise InvalidInputError("give both --tls-cert and --tls-key")
    serving.serve(
        ServeOptions(
            host=host,
            port=port,
            http_port=http_port,
            workers=workers,
            max_calls=max_calls,
            tls=(tls_cert, tls_key) if tls_cert and tls_key else None,
            origins=tuple(origin.rstrip("/").lower() for origin in allow_origin or ()),
            without_tokens=without_tokens,
            log_level=log_level,
        )
    )


@token.command()
def create(
    name: Holder,
    space: Space = None,
    edit: Annotated[bool, Option("--edit", help="It may record decisions too.")] = False,
) -> None:
    """Print a new token. From then on every call needs one."""
    if not is_valid(name):
        raise InvalidInputError("give the holder a short name")
    with Database() as database:
        out.print(tokens.create_token(database, name, _space(database, space), may_edit=edit))
    err.print("Keep it now: it cannot be shown again.")


@token.command()
def revoke(name: Holder, space: Space = None) -> None:
    """Revoke a token at once, on every replica."""
    with Database() as database:
        tokens.revoke_token(database, name, _space(database, space))
    out.print(f"Revoked the token of '{name}'.")


@token.command("list")
def list_tokens() -> None:
    """List the tokens' holders."""
    with Database() as database:
        listed = tokens.read_tokens(database).values()
    print_table(
        ["name", "space", "may", ""],
        ((t.name, t.space, "edit" if t.may_edit else "read", "revoked" * t.revoked) for t in listed),
    )


def _space(database: Database, name: str | None) -> str:
    return choose_space(name, {build.space for build in list_builds(database)})
