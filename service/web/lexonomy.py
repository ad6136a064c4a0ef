"""The three Sketch Engine addresses that Lexonomy calls. It takes strings as HTML, so we escape them."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from service.api import Caller, bearer
from service.web.gateway import Gateway
from termspace import pb
from termspace.errors import NotFoundError

_ENTRIES = 20


class Address(NamedTuple):
    method: str
    parameter: str
    fields: dict[str, Any]
    key: str
    entries: Callable[[Any], list[dict[str, Any]]]


def _words(answer: pb.RelatedResponse) -> list[dict[str, Any]]:
    return [{"word": escape(c.term), "score": c.score, "freq": c.frequency} for c in answer.candidates]


def _items(answer: pb.CollocatesResponse) -> list[dict[str, Any]]:
    collocates = sorted([*answer.left, *answer.right], key=lambda collocate: -collocate.score)
    strongest = {collocate.term: collocate for collocate in reversed(collocates)}
    return [{"word": escape(c.term), "score": c.score, "count": c.count} for c in collocates if strongest[c.term] is c]


def _lines(answer: pb.ExamplesResponse) -> list[dict[str, Any]]:
    def line(text: str, span: pb.Sentence.Span) -> dict[str, Any]:
        parts = {"Left": text[: span.start], "Kwic": text[span.start : span.end], "Right": text[span.end :]}
        return {side: [{"str": escape(part)}] for side, part in parts.items()}

    return [line(sentence.text, sentence.spans[0]) for sentence in answer.sentences]


_ADDRESSES = {
    "/thes": Address("Related", "lemma", {"relation": pb.RELATION_SYNONYM}, "Words", _words),
    "/wsketch": Address("Collocates", "lemma", {}, "Items", _items),
    "/first": Address("Examples", "iquery", {}, "Lines", _lines),
}


def routes(gateway: Gateway) -> list[Route]:
    return [Route(path, partial(_answer, gateway, address)) for path, address in _ADDRESSES.items()]


async def _answer(gateway: Gateway, address: Address, request: Request) -> JSONResponse:
    query, headers = request.query_params, request.headers
    caller = Caller(bearer(headers.get("authorization", "")) or query.get("api_key", ""))
    space = query.get("corpname", "")
    # An unknown space is an error, and only an unknown term is an empty result.
    await gateway.answer("ListModels", pb.ListModelsRequest(space=space).SerializeToString(), caller, headers)
    asked = getattr(pb, f"{address.method}Request")(
        space=space, term=query.get(address.parameter, ""), limit=_ENTRIES, **address.fields
    )
    try:
        answer = await gateway.answer(address.method, asked.SerializeToString(), caller, headers)
        entries = address.entries(getattr(pb, f"{address.method}Response").FromString(answer))
    except NotFoundError:
        entries = []
    return JSONResponse({address.key: entries} if entries else {"error": "Empty result"})
