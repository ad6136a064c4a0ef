"""Every RPC of a service as Connect and gRPC-Web.

One event loop serves the whole port, and JSON can take seconds to parse. So a caller is admitted before her request
is read, and messages are parsed and written on the call's own thread.
"""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from connectrpc.code import Code
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf import json_format
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from protobuf.wkt import Struct

from service.api import Caller, bearer
from service.limits import MAX_RECEIVED_BYTES
from service.transports.gateway import Encoding, Gateway
from termspace import pb
from termspace.errors import InvalidInputError, NotFoundError, TermspaceError
from termspace.wire import MAX_REQUEST_BYTES, status_of

_MAX_JSON_BYTES = 2 * MAX_REQUEST_BYTES
"""Room for the largest request, with its bytes in base64."""

_LONGEST_CAUSE = 300


class ConnectApp(ConnectASGIApplication[Gateway]):
    def __init__(self, gateway: Gateway, service: ServiceDescriptor) -> None:
        self._name = service.full_name
        super().__init__(
            service=gateway,
            endpoints=lambda _: {
                f"{self.path}/{method.name}": _endpoint(gateway, method) for method in service.methods
            },
            interceptors=[_Admission(gateway)],
            read_max_bytes=MAX_RECEIVED_BYTES,
            codecs=[_DeferringCodec("proto"), _DeferringCodec("json")],
        )

    @property
    def path(self) -> str:
        return f"/{self._name}"


class _Admission:
    """connectrpc runs it on the headers alone."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def on_start(self, context: RequestContext[Any, Any]) -> None:
        with _translated():
            self._gateway.admit(context.method.name, _caller(context), context.request_headers)

    async def on_end(self, token: None, context: RequestContext[Any, Any], error: Exception | None, /) -> None:
        pass


class _Body(NamedTuple):
    data: bytes
    is_json: bool


class _DeferringCodec:
    """It passes bytes through, since connectrpc calls it on the event loop."""

    def __init__(self, name: str) -> None:
        self._name = name

    def name(self) -> str:
        return self._name

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> Any:
        return _Body(bytes(data), self._name == "json")

    def encode(self, message: bytes) -> bytes:
        return message


class _JsonEncoding(Encoding):
    def __init__(self, method: MethodInfo[Any, Any]) -> None:
        self._method = method

    def read(self, body: bytes) -> bytes:
        if len(body) > _MAX_JSON_BYTES:
            raise InvalidInputError("a request may have 16 MB, or 32 MB as JSON; send less at a time")
        try:
            request = json_format.Parse(body, self._method.input())  # a misspelt field is an error
        except (json_format.ParseError, ValueError) as error:
            cause = str(error)[:_LONGEST_CAUSE]
            raise InvalidInputError(f"the request is not a valid {self._method.name}Request: {cause}") from None
        return bytes(request.SerializeToString())

    def write(self, answer: bytes) -> bytes:
        return json_format.MessageToJson(self._method.output.FromString(answer)).encode()


def _endpoint(gateway: Gateway, method: MethodDescriptor) -> Any:
    info = MethodInfo(
        name=method.name,
        service_name=method.containing_service.full_name,
        input=getattr(pb, method.input_type.name),
        output=getattr(pb, method.output_type.name),
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.SERVER_STREAM if method.server_streaming else StreamType.UNARY,
    )

    def encoding(body: _Body) -> Encoding:
        return _JsonEncoding(info) if body.is_json else Encoding()

    async def answer(body: _Body, context: RequestContext[Any, Any]) -> bytes:
        with _translated():
            return await gateway.answer(method.name, body.data, _caller(context), encoding(body))

    async def stream(body: _Body, context: RequestContext[Any, Any]) -> AsyncIterator[bytes]:
        with _translated():
            async for part in gateway.stream(method.name, body.data, _caller(context), encoding(body)):
                yield part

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
