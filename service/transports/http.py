"""All HTTP routes, and the guards around them."""

from html import escape
from pathlib import Path
from typing import cast

from grpc import StatusCode
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from service.api import Api, bearer
from service.observing import metrics
from service.options import ServeOptions
from service.transports import lexonomy
from service.transports.connect import ConnectApp
from service.transports.gateway import Gateway
from termspace.errors import DiskFullError, TermspaceError
from termspace.wire import SERVICES, status_of

_STATIC = Path(__file__).parents[1] / "workbench"
_PAGE_HEADERS = {"Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'", "Cache-Control": "no-cache"}
_HTTP_STATUS = {
    StatusCode.INVALID_ARGUMENT: 400,
    StatusCode.UNAUTHENTICATED: 401,
    StatusCode.PERMISSION_DENIED: 403,
    StatusCode.NOT_FOUND: 404,
    StatusCode.ABORTED: 409,
    StatusCode.RESOURCE_EXHAUSTED: 429,
    StatusCode.UNAVAILABLE: 503,
    StatusCode.DEADLINE_EXCEEDED: 504,
}


class _Revalidated(StaticFiles):
    """Without this, a browser would mix old and new modules after an upgrade."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def web_app(api: Api, options: ServeOptions) -> Starlette:
    gateway = Gateway(api, options.max_calls)
    services = [ConnectApp(gateway, service) for service in SERVICES]

    async def health(_: Request) -> Response:
        if api.catalogue.disk_is_full:
            raise DiskFullError()
        return PlainTextResponse("ok\n" if api.catalogue.view.active else "ok, but there is no space yet\n")

    def prometheus(request: Request) -> Response:
        api.check_token(bearer(request.headers.get("authorization", "")))
        return Response(metrics(), media_type=CONTENT_TYPE_LATEST)

    async def page(_: Request) -> Response:
        return FileResponse(_STATIC / "index.html", headers=_PAGE_HEADERS)

    routes = [
        Route("/", page),
        Mount("/static", _Revalidated(directory=_STATIC)),
        Route("/healthz", health),
        Route("/metrics", prometheus),
        *lexonomy.routes(gateway),
        *(Mount(service.path, cast(ASGIApp, service)) for service in services),
    ]
    cors = Middleware(
        CORSMiddleware,
        allow_origins=options.origins,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        expose_headers=["grpc-status", "grpc-message"],
    )

    def known_hosts(app: ASGIApp) -> ASGIApp:
        """Without tokens, a stranger's page could reach loopback by pointing its own name there."""
        local = TrustedHostMiddleware(app, ["localhost", "127.0.0.1", "[::1]", options.host], www_redirect=False)

        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            unguarded = options.without_tokens or api.catalogue.has_tokens
            await (app if unguarded else local)(scope, receive, send)

        return guarded

    return Starlette(
        routes=routes, middleware=[Middleware(known_hosts), cors], exception_handlers={TermspaceError: _refusal}
    )


async def _refusal(_: Request, error: Exception) -> Response:
    status = status_of(error) if isinstance(error, TermspaceError) else StatusCode.INTERNAL
    return JSONResponse({"error": escape(str(error), quote=False)}, _HTTP_STATUS.get(status, 500))
