"""The gRPC adapter, with health checks and reflection."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NoReturn

import grpc
from google.protobuf.descriptor import ServiceDescriptor
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2_grpc

from service.api import Api, Caller, bearer
from service.limits import MAX_RECEIVED_BYTES
from service.options import ServeOptions
from termspace.errors import InvalidInputError, TermspaceError
from termspace.wire import ERROR_KEY, SERVICES, status_of

_NAMES = [service.full_name for service in SERVICES]
_THREADS = 16
_LONGEST_MESSAGE = 600  # escaped, it must fit in 8 KB of metadata


def start_grpc(api: Api, options: ServeOptions) -> tuple[grpc.Server, health.HealthServicer]:
    settings = [
        ("grpc.so_reuseport", int(options.workers > 1)),
        ("grpc.max_receive_message_length", MAX_RECEIVED_BYTES),
    ]
    server = grpc.server(ThreadPoolExecutor(_THREADS), options=settings, maximum_concurrent_rpcs=options.max_calls)
    server.add_generic_rpc_handlers([_handlers(api, service) for service in SERVICES])
    checks = health.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    reflection_pb2_grpc.add_ServerReflectionServicer_to_server(_Reflection(api), server)

    def set_health(well: bool) -> None:
        for name in ("", *_NAMES):
            checks.set(
                name, health_pb2.HealthCheckResponse.SERVING if well else health_pb2.HealthCheckResponse.NOT_SERVING
            )

    set_health(not api.catalogue.disk_is_full)
    api.catalogue.on_health = set_health
    address = options.address(options.port)
    try:
        if options.tls:
            certificate, key = (path.read_bytes() for path in options.tls)
            server.add_secure_port(address, grpc.ssl_server_credentials([(key, certificate)]))
        else:
            server.add_insecure_port(address)
    except RuntimeError:
        raise InvalidInputError(f"cannot listen on {address}; choose another --port") from None
    server.start()
    return server, checks


def _handlers(api: Api, service: ServiceDescriptor) -> grpc.GenericRpcHandler:
    handlers: dict[str, Any] = {
        method.name: grpc.unary_stream_rpc_method_handler(partial(_stream, api, method.name))
        if method.server_streaming
        else grpc.unary_unary_rpc_method_handler(partial(_answer, api, method.name))
        for method in service.methods
    }
    return grpc.method_handlers_generic_handler(service.full_name, handlers)


def _answer(api: Api, method: str, request: bytes, context: grpc.ServicerContext) -> bytes:
    try:
        return api.answer(method, request, _caller(context))
    except TermspaceError as error:
        _abort(context, error)


def _stream(api: Api, method: str, request: bytes, context: grpc.ServicerContext) -> Iterator[bytes]:
    try:
        yield from api.stream(method, request, _caller(context))
    except TermspaceError as error:
        _abort(context, error)


def _caller(context: grpc.ServicerContext) -> Caller:
    for key, value in context.invocation_metadata():
        if key == "authorization":
            return Caller(bearer(str(value)), context.time_remaining())
    return Caller("", context.time_remaining())


def _abort(context: grpc.ServicerContext, error: TermspaceError) -> NoReturn:
    context.set_trailing_metadata(((ERROR_KEY, type(error).__name__),))
    context.abort(status_of(error), str(error)[:_LONGEST_MESSAGE])


class _Reflection(reflection.ReflectionServicer):  # type: ignore[misc]
    def __init__(self, api: Api) -> None:
        super().__init__([*_NAMES, health.SERVICE_NAME, reflection.SERVICE_NAME])
        self._api = api

    def ServerReflectionInfo(self, requests: Iterator[Any], context: grpc.ServicerContext) -> Iterator[Any]:  # noqa: N802
        try:
            self._api.check_token(_caller(context).secret)
        except TermspaceError as error:
            _abort(context, error)
        yield from super().ServerReflectionInfo(requests, context)
