"""From an HTTP request to the API: on a thread, within the limit on calls, and from a page that may."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import contextmanager
from urllib.parse import urlsplit

from starlette.concurrency import iterate_in_threadpool, run_in_threadpool

from service.api import Api, Caller
from service.rpcs import RPCS
from termspace.errors import ForbiddenError, OverloadedError


class Gateway:
    def __init__(self, api: Api, max_calls: int) -> None:
        self._api, self._free = api, max_calls

    async def answer(self, method: str, data: bytes, caller: Caller, headers: Mapping[str, str]) -> bytes:
        with self._admitted(method, headers):
            return await run_in_threadpool(self._api.answer, method, data, caller)

    async def stream(
        self, method: str, data: bytes, caller: Caller, headers: Mapping[str, str]
    ) -> AsyncIterator[bytes]:
        with self._admitted(method, headers):
            async for part in iterate_in_threadpool(self._api.stream(method, data, caller)):
                yield part

    @contextmanager
    def _admitted(self, method: str, headers: Mapping[str, str]) -> Iterator[None]:
        foreign = "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host")
        if foreign and RPCS[method].access.writes:
            raise ForbiddenError("a page on another origin may not change anything")
        if not self._free:
            raise OverloadedError("the service has too many calls in hand; try again shortly")
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1
