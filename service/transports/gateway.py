"""From an HTTP request to the API: from a caller who may, on a thread, and within the limit on calls."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import contextmanager
from urllib.parse import urlsplit

from starlette.concurrency import iterate_in_threadpool, run_in_threadpool

from service.api import Api, Caller
from service.rpcs import RPCS
from termspace.errors import ForbiddenError, OverloadedError


class Encoding:
    """Between a body and a serialised message. In this one they are the same."""

    def read(self, body: bytes) -> bytes:
        return body

    def write(self, answer: bytes) -> bytes:
        return answer


class Gateway:
    def __init__(self, api: Api, max_calls: int) -> None:
        self._api, self._free = api, max_calls

    def admit(self, method: str, caller: Caller, headers: Mapping[str, str]) -> None:
        """Refuse whom the headers alone rule out."""
        foreign = "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host")
        if foreign and RPCS[method].access.writes:
            raise ForbiddenError("a page on another origin may not change anything")
        self._api.check_rights(method, caller)
        self._check_load()

    async def answer(self, method: str, body: bytes, caller: Caller, encoding: Encoding) -> bytes:
        with self._in_hand():
            return await run_in_threadpool(
                lambda: encoding.write(self._api.answer(method, encoding.read(body), caller))
            )

    async def stream(self, method: str, body: bytes, caller: Caller, encoding: Encoding) -> AsyncIterator[bytes]:
        def parts() -> Iterator[bytes]:
            yield from map(encoding.write, self._api.stream(method, encoding.read(body), caller))

        with self._in_hand():
            async for part in iterate_in_threadpool(parts()):
                yield part

    @contextmanager
    def _in_hand(self) -> Iterator[None]:
        self._check_load()
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1

    def _check_load(self) -> None:
        if not self._free:
            raise OverloadedError("the service has too many calls in hand; try again shortly")
