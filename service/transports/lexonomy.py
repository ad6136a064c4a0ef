"""The Sketch Engine addresses that Lexonomy calls. It takes strings as HTML text, so we escape them."""

import html
import re
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from service.api import Caller, bearer
from service.transports.cql import phrase_of
from service.transports.gateway import Encoding, Gateway
from termspace import pb
from termspace.errors import InvalidInputError, NotFoundError

Json: TypeAlias = dict[str, Any]

_PAGE = 20
_LAST_PAGE = 49  # one call gives 1,000 entries at most

_escape = partial(html.escape, quote=False)


class _Query:
    def __init__(self, gateway: Gateway, request: Request) -> None:
        self._gateway, self.parameters = gateway, request.query_params
        self._caller = Caller(bearer(request.headers.get("authorization", "")) or self.parameters.get("api_key", ""))
        page = self.parameters.get("fromp") or "1"
        if not (re.fullmatch("[0-9]{1,2}", page) and 1 <= int(page) <= _LAST_PAGE):
            raise InvalidInputError(f"fromp must be a page from 1 to {_LAST_PAGE}")
        self.page = int(page)
        self.needed = self.page * _PAGE + 1
        """The entries up to the end of the page, and one more to tell whether another page follows."""

    async def ask(self, method: str, **fields: Any) -> Any:
        request = getattr(pb, f"{method}Request")(space=self.parameters.get("corpname", ""), **fields)
        answer = await self._gateway.answer(method, request.SerializeToString(), self._caller, Encoding())
        return getattr(pb, f"{method}Response").FromString(answer)

    def paged(self, key: str, entries: Sequence[Json], first_page: int = _PAGE) -> Json:
        end = first_page + (self.page - 1) * _PAGE
        shown = entries[end - _PAGE if self.page > 1 else 0 : end]
        if not shown:
            return {}
        answer: Json = {key: shown}
        if self.page > 1:
            answer["prevlink"] = f"fromp={self.page - 1}"
        if len(entries) > end and self.page < _LAST_PAGE:
            answer["nextlink"] = f"fromp={self.page + 1}"
        return answer


async def _synonyms(query: _Query) -> Json:
    term = query.parameters.get("lemma", "")
    answer = await query.ask("Related", term=term, relation=pb.RELATION_SYNONYM, limit=query.needed)
    words = [{"word": _escape(c.term), "score": c.score, "freq": c.frequency} for c in answer.candidates]
    return query.paged("Words", words)


async def _collocates(query: _Query) -> Json:
    answer = await query.ask("Collocates", term=query.parameters.get("lemma", ""), limit=_PAGE)
    sketched = [collocate for group in answer.groups for collocate in group.collocates]
    items: dict[str, Json] = {}
    wordings = {collocate.term: collocate.wording for collocate in reversed(sketched)}
    for c in sorted([*sketched, *answer.left, *answer.right], key=lambda collocate: -collocate.score):
        item = {"word": _escape(c.term), "cm": _escape(wordings.get(c.term, "")), "score": c.score, "count": c.count}
        items.setdefault(c.term, item)
    return query.paged("Items", list(items.values()), first_page=2 * _PAGE)


async def _examples(query: _Query) -> Json:
    """The best sentences make the first page, and the rest of the concordance follows."""
    by_cql = query.parameters.get("queryselector") == "cqlrow"
    term = phrase_of(query.parameters.get("cql", "")) if by_cql else query.parameters.get("iquery", "")
    best = (await query.ask("Examples", term=term, limit=_PAGE)).sentences
    shown = {(sentence.source, sentence.text) for sentence in best}
    every = (await query.ask("Concordance", term=term, limit=query.needed)).sentences
    rest = [sentence for sentence in every if (sentence.source, sentence.text) not in shown]
    return query.paged("Lines", list(map(_line, [*best, *rest])), first_page=len(best))


async def _definitions(query: _Query) -> Json:
    """The first `q` names the term, after `q` or `aword,`. Our own rules stand in for the filter that follows."""
    [first, *_] = query.parameters.getlist("q") or [""]
    term = phrase_of(re.sub(r"^(a\w+,|q)", "", first))
    answer = await query.ask("Definitions", term=term, limit=query.needed)
    return query.paged("Lines", list(map(_line, answer.sentences)))


def _line(sentence: pb.Sentence) -> Json:
    text, span = sentence.text, sentence.spans[0]
    parts = {"Left": text[: span.start], "Kwic": text[span.start : span.end], "Right": text[span.end :]}
    return {side: [{"str": _escape(part)}] for side, part in parts.items()}


_ADDRESSES = {"thes": _synonyms, "wsketch": _collocates, "first": _examples, "view": _definitions}


def routes(gateway: Gateway) -> list[Route]:
    """Lexonomy appends a path to the address as it was typed, so a trailing slash there doubles ours."""
    return [
        Route(slashes + name, partial(_answer, gateway, address))
        for name, address in _ADDRESSES.items()
        for slashes in ("/", "//")
    ]


async def _answer(gateway: Gateway, address: Callable[[_Query], Awaitable[Json]], request: Request) -> JSONResponse:
    query = _Query(gateway, request)
    await query.ask("ListModels")  # an unknown space is an error, and only an unknown term is an empty result
    try:
        answer = await address(query)
    except NotFoundError:
        answer = {}
    return JSONResponse(answer or {"error": "Empty result"})
