import json

from tests.support import terms

ACCEPT = {"term": "rain", "related": "snow", "relation": "RELATION_SYNONYM", "verdict": "VERDICT_ACCEPTED"}


def test_connect_json_answers_as_grpc_does(service):
    status, answer = service.connect("Related", {"term": "Jobs", "relation": "RELATION_SYNONYM"})
    assert (status, [c["term"] for c in answer["candidates"]]) == (200, terms(service.client.related("job", "synonym")))
    assert service.connect("Related", {"term": "qqq", "relation": "RELATION_SYNONYM"})[1]["code"] == "not_found"
    assert service.connect("Neighbours", {"term": "job", "limt": 3})[1]["code"] == "invalid_argument"


def test_lexonomy_gets_its_three_shapes_escaped(service):
    def get(path):
        status, _, body = service.http(f"{path}&corpname=speeches&username=me&api_key=&format=json")
        assert status == 200
        return json.loads(body)

    assert [word["word"] for word in get("thes?lemma=job")["Words"]] == terms(service.client.related("job", "synonym"))
    assert get("wsketch?lemma=greenhouse&structured=0")["Items"][0]["word"] == "gas"
    line = get("first?iquery=hangar&viewmode=sen")["Lines"][0]
    assert line["Kwic"] == [{"str": "hangar"}]
    assert "&lt;script&gt;" in line["Left"][0]["str"]
    assert get("thes?lemma=qqq") == {"error": "Empty result"}
    status, _, body = service.http("thes?lemma=job&corpname=%3Cb%3E")
    assert (status, b"<b>" in body) == (404, False)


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
