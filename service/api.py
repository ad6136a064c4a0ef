"""The one way in for every transport: access, deadlines, the answer cache, errors and metrics."""

import logging
import time
from collections.abc import Iterator
from contextvars import Context
from typing import Any, NamedTuple

from google.protobuf.message import DecodeError

from service.builds.catalogue import Catalogue
from service.builds.view import Answer, View
from service.call import Call, readable_space
from service.limits import MAX_ANSWER_BYTES, MAX_SECONDS
from service.observing import observe
from service.rpc import Access, Caching
from service.rpcs import RPCS
from termspace import pb
from termspace.base.deadline import deadline
from termspace.errors import (
    DiskFullError,
    ForbiddenError,
    InvalidInputError,
    TermspaceError,
    UnauthenticatedError,
    UnavailableError,
)
from termspace.store.builds.reading import PrunedError
from termspace.store.tokens import Token, digest
from termspace.wire import MAX_REQUEST_BYTES, status_of

_log = logging.getLogger(__name__)

_REQUESTS = {name: getattr(pb, f"{name}Request") for name in RPCS}


class Caller(NamedTuple):
    secret: str = ""
    seconds: float | None = None
    """How long it will wait."""


class Api:
    """Requests and answers are serialised messages. Only `TermspaceError`s come out, fit to be shown."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue

    def answer(self, method: str, data: bytes, caller: Caller) -> bytes:
        started, context = time.monotonic(), Context()  # so that its deadline ends with the call
        try:
            try:
                answer = context.run(self._answer, method, data, caller, started)
            except PrunedError:  # another build has become active meanwhile
                self.catalogue.refresh()
                answer = context.run(self._answer, method, data, caller, started)
        except Exception as error:
            raise self._reported(method, error, started) from None
        observe(method, "OK", started)
        return answer

    def stream(self, method: str, data: bytes, caller: Caller) -> Iterator[bytes]:
        started, context = time.monotonic(), Context()  # each part may be asked for by another thread
        try:
            view = self.catalogue.view
            context.run(_set_deadline, caller, started)
            parts = RPCS[method].answer(*self._admit(method, data, view, _token(view, caller.secret)))
            while (part := context.run(next, parts, None)) is not None:
                yield part.SerializeToString()
        except Exception as error:
            raise self._reported(method, error, started) from None
        observe(method, "OK", started)

    def check_token(self, secret: str) -> None:
        """For what belongs to no space."""
        _token(self.catalogue.view, secret)

    def check_rights(self, method: str, caller: Caller) -> None:
        """As far as they can be told without the request, so that a transport need not read it."""
        started = time.monotonic()
        try:
            _check_access(RPCS[method].access, _token(self.catalogue.view, caller.secret))
        except TermspaceError as error:
            raise self._reported(method, error, started) from None

    def _answer(self, method: str, data: bytes, caller: Caller, started: float) -> bytes:
        view = self.catalogue.view
        token = _token(view, caller.secret)
        question = (method, token.scope if token else None, data)
        if (known := view.recall(question)) is not None:
            return known
        _set_deadline(caller, started)
        rpc = RPCS[method]
        call, request = self._admit(method, data, view, token)
        termbase = call.termbase if rpc.caching is Caching.TERMBASE else ""
        generation = view.generation(termbase)  # before the answer, or an edit meanwhile would be missed
        made: bytes = rpc.answer(call, request).SerializeToString()
        if len(made) > MAX_ANSWER_BYTES:
            raise InvalidInputError("the answer would pass 4 MB; ask for less at a time")
        if rpc.caching is not Caching.NEVER:
            view.remember(question, Answer(made, termbase, generation))
        return made

    def _admit(self, method: str, data: bytes, view: View, token: Token | None) -> tuple[Call, Any]:
        access = RPCS[method].access
        _check_access(access, token)
        if len(data) > MAX_REQUEST_BYTES:
            raise InvalidInputError(f"a request may have 16 MB, not {len(data) / 2**20:,.1f}; send less at a time")
        try:
            request = _REQUESTS[method].FromString(data)
        except DecodeError:
            raise InvalidInputError(f"the request is not a valid {method}Request") from None
        if access in (Access.ANYONE, Access.MANAGE):
            return Call(self.catalogue, view, "", token), request
        return Call(self.catalogue, view, readable_space(view, token, request.space), token), request

    def _reported(self, method: str, error: Exception, started: float) -> TermspaceError:
        if isinstance(error, DiskFullError):
            self.catalogue.report_disk(full=True)
            shown: TermspaceError = error
        elif isinstance(error, UnavailableError):  # the driver's words name hosts and roles
            _log.warning("database unavailable", extra={"method": method, "cause": str(error)})
            shown = UnavailableError("the database is unavailable; try again shortly")
        elif isinstance(error, TermspaceError):
            shown = error
        else:
            _log.error("unexpected error", extra={"method": method}, exc_info=error)
            shown = TermspaceError("internal error; the service's log has the cause")
        observe(method, status_of(shown).name, started)
        return shown


def bearer(header: str) -> str:
    """The secret in an Authorization header."""
    scheme, _, secret = header.partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def _token(view: View, secret: str) -> Token | None:
    """Once any token has been made, every call needs one: revoking the last opens nothing."""
    if not view.tokens:
        return None
    if not secret:
        raise UnauthenticatedError(
            "this service needs a token; set TERMSPACE_TOKEN, or send Authorization: Bearer TOKEN"
        )
    token = view.tokens.get(digest(secret))
    if token is None or token.revoked:
        raise UnauthenticatedError("the token is unknown or revoked; ask for a new one")
    return token


def _check_access(access: Access, token: Token | None) -> None:
    if access is Access.MANAGE and token and not token.scope.everything:
        raise ForbiddenError("this token may not manage projects; make one with: termspace token create --manage")
    if access is Access.EDIT and token and not token.may_edit:
        raise ForbiddenError("this token may only read; ask for one that may edit")


def _set_deadline(caller: Caller, started: float) -> None:
    deadline.set(started + (MAX_SECONDS if caller.seconds is None else min(caller.seconds, MAX_SECONDS)))
