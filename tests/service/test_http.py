import gzip
import html
import json
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from service.transports.cql import phrase_of
from termspace import InvalidInputError, pb
from termspace.store.database import Database
from termspace.store.tokens import Scope, create_token
from tests.support import terms

ACCEPT = {"term": "rain", "related": "snow", "relation": "RELATION_SYNONYM", "verdict": "VERDICT_ACCEPTED"}


def test_connect_json_answers_as_grpc_does(service):
    status, answer = service.connect("Related", {"term": "Jobs", "relation": "RELATION_SYNONYM"})
    assert (status, [c["term"] for c in answer["candidates"]]) == (200, terms(service.client.related("job", "synonym")))
    assert service.connect("Related", {"term": "qqq", "relation": "RELATION_SYNONYM"})[1]["code"] == "not_found"
    assert service.connect("Neighbours", {"term": "job", "limt": 3})[1]["code"] == "invalid_argument"


def lexonomy(service, path, **parameters):
    query = urlencode(parameters | {"corpname": "speeches", "username": "me", "api_key": "", "format": "json"}, True)
    status, _, body = service.http(f"{path}?{query}")
    assert status == 200, body
    return json.loads(body)


def text_of(line):
    return "".join(line[side][0]["str"] for side in ("Left", "Kwic", "Right"))


def test_lexonomy_gets_its_three_shapes_escaped(service):
    words = lexonomy(service, "thes", lemma="job")["Words"]
    assert [word["word"] for word in words] == terms(service.client.related("job", "synonym"))
    assert lexonomy(service, "wsketch", lemma="greenhouse", structured=0)["Items"][0]["word"] == "gas"
    line = lexonomy(service, "first", iquery="hangar", viewmode="sen")["Lines"][0]
    assert line["Kwic"] == [{"str": "hangar"}]
    assert "&lt;script&gt;" in line["Left"][0]["str"]
    assert lexonomy(service, "thes", lemma="qqq") == {"error": "Empty result"}
    status, _, body = service.http("thes?lemma=job&corpname=%3Cb%3E")
    assert (status, b"<b>" in body) == (404, False)


def test_lexonomy_gets_apostrophes_as_they_are(service):
    lines = lexonomy(service, "first", iquery="let's *")["Lines"]
    assert any("'s " in line["Kwic"][0]["str"] for line in lines)
    assert "&#" not in "".join(map(text_of, lines))


def test_lexonomy_pages_through_every_sentence(service):
    pages = [lexonomy(service, "first", iquery="deficit")]
    while "nextlink" in pages[-1]:
        pages.append(lexonomy(service, "first", iquery="deficit", **dict(parse_qsl(pages[-1]["nextlink"]))))
    every = service.client.call(service.client.stub.Concordance, pb.ConcordanceRequest(term="deficit", limit=1000))
    shown = [html.unescape(text_of(line)) for page in pages for line in page["Lines"]]
    assert sorted(shown) == sorted(sentence.text for sentence in every.sentences)
    assert [page.get("prevlink") for page in pages[:2]] == [None, "fromp=1"]


def test_lexonomy_gets_definitions_and_may_end_its_address_in_a_slash(service):
    term = 'aword,[lc="precipitation"|lemma_lc="precipitation"]'
    answer = lexonomy(service, "view", q=[term, 'P0 0>0 1 [ws(".*", "definitions", ".*")]'])
    assert text_of(answer["Lines"][0]).startswith("Precipitation is the water")
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{service.url}/thes?lemma=job") as answer:
        assert json.load(answer)["Words"]


def test_lexonomy_may_ask_in_simple_cql(service):
    lines = lexonomy(service, "first", queryselector="cqlrow", cql='[lemma="heavy"] [] "suc.*"')["Lines"]
    assert lines[0]["Kwic"] == [{"str": "Heavy precipitation such"}]


@pytest.mark.parametrize(
    ("query", "phrase"),
    [('[word="U\\.S\\."][ lemma = "law" ]', "U.S. law"), ('"(?i)wind" [] ".*ing"', "wind * *ing")],
)
def test_simple_cql_is_a_phrase(query, phrase):
    assert phrase_of(query) == phrase


@pytest.mark.parametrize("query", ['[tag="N.*"]', '"a|b"', '[lc="a"|lc="b"]', '"a" []{1,2} "b"', '[lemma!="a"]', '"a'])
def test_other_cql_is_refused_and_not_guessed_at(query):
    with pytest.raises(InvalidInputError, match="only simple CQL"):
        phrase_of(query)


def test_other_origins_may_read_if_allowed_and_never_decide(site):
    site.build()
    with site.serve("--allow-origin", "https://editor.example/") as service:
        for origin, allowed in (
            ("https://editor.example", "https://editor.example"),
            ("https://stranger.example", None),
            ("null", None),
        ):
            assert service.http("thes?lemma=rain", origin=origin)[1]["access-control-allow-origin"] == allowed
            assert service.connect("Decide", ACCEPT, origin=origin)[0] == 403
        assert (
            service.http(
                "termspace.v1.TermspaceService/Decide", ACCEPT, host="rebound.example", origin="http://rebound.example"
            )[0]
            == 400
        )
        assert service.connect("ListDecisions", {}) == (200, {})
        assert service.connect("Decide", ACCEPT, origin=service.url.rstrip("/"))[0] == 200


def test_a_caller_without_rights_is_refused_before_her_request_is_read(site):
    site.build()
    with Database(site.dsn) as database:
        reader = create_token(database, "reader", Scope("toy"), may_edit=False)
    with site.serve("--no-builds") as service:
        for method, token, status in (("Similarities", "", 401), ("Decide", reader, 403)):
            with closing(HTTPConnection(urlsplit(service.url).netloc, timeout=20)) as connection:
                connection.putrequest("POST", f"/termspace.v1.TermspaceService/{method}")
                headers = {
                    "Content-Type": "application/json",
                    "Content-Length": 4000,
                    "Authorization": f"Bearer {token}",
                }
                for header in headers.items():
                    connection.putheader(*header)
                connection.endheaders()  # and no body follows
                assert connection.getresponse().status == status


def test_the_port_answers_while_a_request_is_being_parsed(service):
    body = gzip.compress(json.dumps({"pairs": [{}] * 400_000}).encode())
    with ThreadPoolExecutor(1) as thread:
        started = time.monotonic()
        slow = thread.submit(service.connect, "Similarities", body, content_encoding="gzip")
        waits = []
        while not slow.done():
            asked = time.monotonic()
            assert service.http("healthz")[0] == 200
            waits.append(time.monotonic() - asked)
        assert max(waits) < (time.monotonic() - started) / 2
    assert "20,000 pairs" in slow.result()[1]["message"]


@pytest.mark.parametrize("body", [b"{", b"\xff", b"[" * 100_000, b'{"limit": "many"}', b"3"], ids=range(5))
def test_malformed_json_is_the_callers_fault(service, body):
    assert service.connect("Neighbours", body)[1]["code"] == "invalid_argument"
