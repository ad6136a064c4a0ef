"""Run the service."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option, Typer

from service.options import DEFAULT_MEGABYTES, ServeOptions
from termspace.errors import InvalidInputError
from termspace.wire import DEFAULT_PORT

app = Typer()


@app.command()
def serve(
    port: Annotated[int, Option(min=0, max=65535, help="For gRPC. 0 takes a free one.")] = DEFAULT_PORT,
    http_port: Annotated[
        int | None, Option(min=0, max=65535, help="8642 by default, or a free one if that is busy.")
    ] = None,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    workers: Annotated[int, Option(min=1, help="Processes.")] = 1,
    max_calls: Annotated[int, Option(min=1, help="Calls in hand for each process and port; more are refused.")] = 128,
    memory: Annotated[
        int, Option(min=1, help="Megabytes for loaded builds. Those that were used least lately make room.")
    ] = DEFAULT_MEGABYTES,
    tls_cert: Annotated[Path | None, Option(help="A PEM certificate, for both ports.")] = None,
    tls_key: Annotated[Path | None, Option(help="Its key.")] = None,
    allow_origin: Annotated[
        list[str] | None, Option(help="A web origin whose pages may read. May be repeated.")
    ] = None,
    without_tokens: Annotated[
        bool, Option("--without-tokens", help="Allow other machines in while there is no token.")
    ] = False,
    builds: Annotated[
        bool, Option(help="Run the workbench's builds here. Otherwise they wait for: ingest worker")
    ] = True,
    log_level: Annotated[Literal["debug", "info", "warning"], Option(help="debug logs every call.")] = "info",
) -> None:
    """Serve gRPC, HTTP and the workbench."""
    from service.server import serving

    if bool(tls_cert) != bool(tls_key):
        raise InvalidInputError("give both --tls-cert and --tls-key")
    serving.serve(
        ServeOptions(
            host=host,
            port=port,
            http_port=http_port,
            workers=workers,
            max_calls=max_calls,
            megabytes=memory,
            tls=(tls_cert, tls_key) if tls_cert and tls_key else None,
            origins=tuple(origin.rstrip("/").lower() for origin in allow_origin or ()),
            without_tokens=without_tokens,
            builds=builds,
            log_level=log_level,
        )
    )
