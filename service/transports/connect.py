"""Every RPC of a service as Connect and gRPC-Web."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

from connectrpc.code import Code
from connectrpc.compat import google_protobuf_binary_codec, google_protobuf_json_codec
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from protobuf.wkt import Struct

from service.api import Caller, bearer
from service.limits import MAX_RECEIVED_BYTES
from service.transports.gateway import Gateway
from termspace import pb
from termspace.errors import NotFoundError, TermspaceError
from termspace.wire import status_of


class ConnectApp(ConnectASGIApplication[Gateway]):
    def __init__(self, gateway: Gateway, service: ServiceDescriptor) -> None:
        self._name = service.full_name
        super().__init__(
            service=gateway,
            endpoints=lambda _: {
                f"{self.path}/{method.name}": _endpoint(gateway, method) for method in service.methods
            },
            read_max_bytes=MAX_RECEIVED_BYTES,
            # A misspelt field is an error, not a silent default.
            codecs=[google_protobuf_binary_codec(), google_protobuf_json_codec(ignore_unknown_fields=False)],
        )

    @property
    def path(self) -> str:
        return f"/{self._name}"


def _endpoint(gateway: Gateway, method: MethodDescriptor) -> Any:
    info = MethodInfo(
        name=method.name,
        service_name=method.containing_service.full_name,
        input=getattr(pb, method.input_type.name),
        output=getattr(pb, method.output_type.name),
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.SERVER_STREAM if method.server_streaming else StreamType.UNARY,
    )

    async def answer(request: Any, context: RequestContext[Any, Any]) -> Any:
        with _translated():
            return info.output.FromString(
                await gateway.answer(
                    method.name, request.SerializeToString(), _caller(context), context.request_headers
                )
            )

    async def stream(request: Any, context: RequestContext[Any, Any]) -> AsyncIterator[Any]:
        with _translated():
            async for part in gateway.stream(
                method.name, request.SerializeToString(), _caller(context), context.request_headers
            ):
                yield info.output.FromString(part)

    return Endpoint.server_stream(info, stream) if method.server_streaming else Endpoint.unary(info, answer)


def _caller(context: RequestContext[Any, Any]) -> Caller:
    timeout = context.timeout_ms
    return Caller(bearer(context.request_headers.get("authorization", "")), None if timeout is None else timeout / 1000)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except TermspaceError as error:
        raise ConnectError(Code[status_of(error).name], str(error), _details(error)) from None


def _details(error: TermspaceError) -> list[Struct]:
    if not isinstance(error, NotFoundError):
        return []
    return [Struct.from_python({"cause": error.cause, "suggestions": list(error.suggestions)})]
