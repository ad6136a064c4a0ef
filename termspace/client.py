"""The Python client."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self, TypeVar

import grpc
from google.protobuf.message import Message

from termspace import pb
from termspace.base.spaces import choose_space
from termspace.errors import InvalidInputError, TermspaceError
from termspace.relations.kinds import Relation
from termspace.v1.checking_pb2_grpc import CheckServiceStub
from termspace.v1.entries_pb2_grpc import EntryServiceStub
from termspace.v1.equivalents_pb2_grpc import EquivalentServiceStub
from termspace.v1.extraction_pb2_grpc import ExtractionServiceStub
from termspace.v1.projects_pb2_grpc import ProjectServiceStub
from termspace.v1.termbase_pb2_grpc import TermbaseServiceStub
from termspace.v1.termspace_pb2_grpc import TermspaceServiceStub
from termspace.wire import DEFAULT_PORT, ERROR_KEY, ERRORS, MAX_REQUEST_BYTES, RELATION_CODES

Request = TypeVar("Request", bound=Message)
Response = TypeVar("Response")


class Client:
    """Calls a running service, and raises `TermspaceError`s.

    The defaults come from TERMSPACE_ADDRESS, TERMSPACE_TOKEN and TERMSPACE_CA. An address is `HOST:PORT`, or
    `tls://HOST:PORT`; `ca` is the certificate of a private authority. `space` and `build` go into every
    request that leaves them out. `stub` is the main service's; `checking`, `entries`, `equivalents`, `extraction`,
    `projects` and `termbase` are the others'.

        with Client() as client:
            client.related("warming", "antonym").candidates[0].term
            client.call(client.stub.Examples, pb.ExamplesRequest(term="warming"))
    """

    def __init__(
        self,
        address: str | None = None,
        *,
        space: str | None = None,
        build: int = 0,
        token: str | None = None,
        ca: Path | None = None,
        timeout: float = 600,
    ) -> None:
        self.address = address or os.environ.get("TERMSPACE_ADDRESS") or f"127.0.0.1:{DEFAULT_PORT}"
        self.space, self.build, self._timeout = space, build, timeout
        token = (token or os.environ.get("TERMSPACE_TOKEN", "")).strip()
        if not (token.isascii() and token.isprintable()):
            raise InvalidInputError("the token is malformed; copy it again")
        self._metadata = (("authorization", f"Bearer {token}"),) if token else None
        options = [("grpc.max_reconnect_backoff_ms", 2000)]
        if self.address.startswith("tls://"):
            authority = ca or os.environ.get("TERMSPACE_CA")
            credentials = grpc.ssl_channel_credentials(Path(authority).read_bytes() if authority else None)
            self._channel = grpc.secure_channel(self.address.removeprefix("tls://"), credentials, options)
        else:
            self._channel = grpc.insecure_channel(self.address, options)
        self.stub = TermspaceServiceStub(self._channel)
        self.checking = CheckServiceStub(self._channel)
        self.entries = EntryServiceStub(self._channel)
        self.equivalents = EquivalentServiceStub(self._channel)
        self.extraction = ExtractionServiceStub(self._channel)
        self.projects = ProjectServiceStub(self._channel)
        self.termbase = TermbaseServiceStub(self._channel)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    def pin(self) -> pb.ListSpacesResponse.Space:
        """Keep to the build that is active now, even if another is activated."""
        spaces = {space.name: space for space in self.call(self.stub.ListSpaces, pb.ListSpacesRequest()).spaces}
        space = spaces[choose_space(self.space, spaces)]
        self.space, self.build = space.name, space.build
        return space

    def neighbours(self, term: str, *, model: str = "", limit: int = 20) -> pb.NeighboursResponse:
        return self.call(self.stub.Neighbours, pb.NeighboursRequest(term=term, model=model, limit=limit))

    def related(self, term: str, relation: str, *, limit: int = 20) -> pb.RelatedResponse:
        return self.call(self.stub.Related, pb.RelatedRequest(term=term, relation=_code(relation), limit=limit))

    def all_related(self, term: str, *, limit: int = 20) -> pb.AllRelatedResponse:
        return self.call(self.stub.AllRelated, pb.AllRelatedRequest(term=term, limit=limit))

    def batch(
        self, terms: Sequence[str], *, model: str = "", relation: str = "", limit: int = 20
    ) -> Iterator[pb.BatchResponse.Result]:
        """Candidates for the relation if one is given, or else neighbours."""
        request = pb.BatchRequest(terms=terms, model=model, limit=limit)
        if relation:
            request.relation = _code(relation)
        return (result for part in self.stream(self.stub.Batch, request) for result in part.results)

    def call(self, method: "grpc.UnaryUnaryMultiCallable[Request, Response]", request: Request) -> Response:
        """Any method of a stub that gives one answer."""
        try:
            return method(self._placed(request), timeout=self._timeout, metadata=self._metadata)
        except grpc.RpcError as error:
            raise self._translated(error, request) from None

    def stream(
        self, method: "grpc.UnaryStreamMultiCallable[Request, Response]", request: Request
    ) -> Iterator[Response]:
        """Any method of a stub that streams."""
        try:
            yield from method(self._placed(request), timeout=self._timeout, metadata=self._metadata)
        except grpc.RpcError as error:
            raise self._translated(error, request) from None

    def _placed(self, request: Request) -> Request:
        defaults = {
            name: value
            for name in ("space", "build")
            if (value := getattr(self, name)) and not getattr(request, name, True)
        }
        if not defaults:
            return request
        placed = type(request)(**defaults)
        placed.MergeFrom(request)
        return placed

    def _translated(self, error: grpc.RpcError, request: Message) -> TermspaceError:
        message = error.details() or error.code().name
        from_service = any(entry.key == ERROR_KEY for entry in error.trailing_metadata() or ())
        if error.code() == grpc.StatusCode.UNAVAILABLE and not from_service:
            message = f"no service answers at {self.address}; start one with: termspace serve ({message[-120:]})"
        if error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED and request.ByteSize() > MAX_REQUEST_BYTES:
            # Far past our limit, gRPC itself refuses the request, and calls that an overload.
            return InvalidInputError("a request may have 16 MB; send less at a time")
        return ERRORS.get(error.code(), TermspaceError)(message)


def _code(relation: str) -> "pb.Relation.ValueType":
    if relation not in RELATION_CODES:
        raise InvalidInputError(f"unknown relation {relation!r}; use one of {', '.join(Relation)}")
    return RELATION_CODES[Relation(relation)]
