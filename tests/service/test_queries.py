import json
import unicodedata

import grpc
import numpy as np
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from hypothesis import given
from hypothesis import strategies as st

from termspace import InvalidInputError, NotFoundError, pb
from tests.support import terms

MODELS = ["narrow", "dense"]


def vector(client, model, term):
    [answer] = client.stream(client.stub.Vectors, pb.VectorsRequest(model=model, terms=[term]))
    row = np.zeros(answer.dimensions)
    row[list(answer.indices) or slice(None)] = answer.values
    return row


def pages(client, method, request, count):
    found = []
    while len(found) < count:
        answer = client.call(method, request)
        found += terms(answer)
        if not answer.next_page_token:
            break
        request.page_token = answer.next_page_token
    return found[:count]


@pytest.mark.parametrize(
    ("typed", "term", "match"),
    [
        ("job", "job", pb.MATCH_EXACT),
        (" Job ", "job", pb.MATCH_NORMALISED),
        ("Jobs", "job", pb.MATCH_INFLECTED),
        ("GHGs", "GHG", pb.MATCH_INFLECTED),
        (unicodedata.normalize("NFD", "cafés"), "cafés", pb.MATCH_NORMALISED),
        ("cafes", "cafés", pb.MATCH_FOLDED),
        ("Greenhouse\xa0gas", "greenhouse gas", pb.MATCH_NORMALISED),
        ("warming", "warming", pb.MATCH_EXACT),
        ("warm", "warm", pb.MATCH_EXACT),
    ],
)
def test_terms_resolve_as_people_type_them(client, typed, term, match):
    answer = client.neighbours(typed)
    assert (answer.term, answer.match) == (term, match)


@pytest.mark.parametrize(
    ("typed", "message", "status"),
    [
        ("econmy", "not in the corpus. Did you mean: economy", pb.STATUS_UNKNOWN),
        ("the", "stop word", pb.STATUS_STOP_WORD),
        ("banana|pizza|coffee", "not in", pb.STATUS_UNKNOWN),
        ("hermit", "no context was counted", pb.STATUS_NO_VECTOR),
    ],
)
def test_a_missing_term_says_why(client, typed, message, status):
    with pytest.raises(NotFoundError, match=message):
        client.neighbours(typed)
    assert [result.status for result in client.batch(["job", typed, "tax"])] == [pb.STATUS_OK, status, pb.STATUS_OK]


def test_a_word_that_is_too_rare_for_the_vocabulary_is_answered_on_request(client):
    assert client.neighbours("tranquility").on_request
    assert [result.status for result in client.batch(["tranquility"])] == [pb.STATUS_OK]
    [ranked] = client.call(client.stub.Rank, pb.RankRequest(queries=[{"term": "tranquility"}])).results
    assert ranked.status == pb.STATUS_TOO_RARE


def test_a_term_without_context_is_nobodys_neighbour(client):
    everything = pages(client, client.stub.Neighbours, pb.NeighboursRequest(term="job", limit=1000), 5000)
    assert len(everything) == len(set(everything)) > 1100
    assert not {"hermit", "Hermit", "job"} & set(everything)


@pytest.mark.parametrize("term", ["x" * 20_000, "", " ", "a\0b"])
def test_an_impossible_term_gets_a_short_refusal(client, term):
    with pytest.raises(InvalidInputError) as refusal:
        client.neighbours(term)
    assert len(str(refusal.value)) < 100


def test_limits_are_stated(client):
    with pytest.raises(InvalidInputError, match="1000 at most"):
        client.neighbours("job", limit=1001)
    with pytest.raises(InvalidInputError, match="100,000 terms"):
        list(client.batch(["job"] * 100_001))
    with pytest.raises(NotFoundError, match="narrow, dense"):
        client.neighbours("job", model="x" * 20_000)


def test_an_answer_over_4_mb_streams(client):
    results = list(client.batch(["job", "tax"] * 2500, limit=50))
    assert sum(result.ByteSize() for result in results) > 4 * 2**20
    assert [result.term for result in results] == ["job", "tax"] * 2500


@pytest.mark.parametrize("model", MODELS)
def test_a_filter_still_fills_the_page(client, model):
    request = pb.NeighboursRequest(term="job", model=model, filter=pb.Filter(pos=["adv"], min_frequency=12))
    answer = client.call(client.stub.Neighbours, request)
    assert len(answer.candidates) == 20
    assert all(
        "ADV" in client.call(client.stub.Resolve, pb.ResolveRequest(term=c.term)).term.pos and c.frequency >= 12
        for c in answer.candidates
    )


@given(
    size=st.integers(7, 70),
    source=st.sampled_from([*MODELS, pb.RELATION_SYNONYM, pb.RELATION_HIERARCHY]),
    term=st.sampled_from(["job", "tax", "new"]),
    floor=st.sampled_from([0, 40]),
)
def test_pages_join_up_and_agree_with_ranks(client, size, source, term, floor):
    ranking, wanted = {"model" if source in MODELS else "relation": source}, pb.Filter(min_frequency=floor)
    method, kind = (
        (client.stub.Neighbours, pb.NeighboursRequest) if source in MODELS else (client.stub.Related, pb.RelatedRequest)
    )
    answer = client.call(method, kind(term=term, limit=100, filter=wanted, **ranking))
    whole, scores = terms(answer), [candidate.score for candidate in answer.candidates]
    assert pages(client, method, kind(term=term, limit=size, filter=wanted, **ranking), 100) == whole
    [result] = client.call(
        client.stub.Rank, pb.RankRequest(queries=[{"term": term, "targets": whole}], filter=wanted, **ranking)
    ).results
    assert sorted(result.ranks) == list(range(1, 101))
    # pgvector and numpy round the last bit differently, so they may order a tie either way.
    assert [scores[rank - 1] for rank in result.ranks] == pytest.approx(scores, rel=0, abs=3e-7)


@pytest.mark.parametrize("model", MODELS)
def test_seeds_similarities_and_prototypes_follow_the_vectors(client, model):
    job, tax, war = (vector(client, model, term) for term in ("job", "tax", "war"))
    request = pb.NeighboursRequest(term="job", positive=["tax"], negative=["war"], model=model)
    first, query = client.call(client.stub.Neighbours, request).candidates[0], job + tax - war
    assert first.score == pytest.approx(vector(client, model, first.term) @ query / np.linalg.norm(query), abs=1e-5)

    pairs = [{"term": "job", "other": "tax"}, {"term": "job", "other": "the"}]
    known, stopped = client.call(
        client.stub.Similarities, pb.SimilaritiesRequest(model=model, pairs=pairs)
    ).similarities
    assert (known.score, stopped.status, stopped.score) == (pytest.approx(job @ tax, abs=1e-5), pb.STATUS_STOP_WORD, 0)

    answer = client.call(
        client.stub.Prototype, pb.PrototypeRequest(model=model, members=["job", "tax", "qqq"], terms=["war", "job"])
    )
    assert list(answer.members) == ["job", "tax"]
    assert answer.similarities[0].score == pytest.approx(war @ (job + tax) / np.linalg.norm(job + tax), abs=1e-5)


@pytest.mark.parametrize("model", MODELS)
def test_the_three_graphs(client, model):
    def around(term, kind):
        return {
            n.term
            for n in client.call(client.stub.Graph, pb.GraphRequest(term=term, model=model, kind=kind, k=5)).nodes[1:]
        }

    everyone = pages(client, client.stub.Neighbours, pb.NeighboursRequest(term="job", model=model, limit=1000), 5000)
    outward = set(everyone[:5])
    inward = {result.term for result in client.batch(everyone, model=model, limit=5) if "job" in terms(result)}
    assert around("job", "KIND_DIRECTED") == outward
    assert around("job", "KIND_SYMMETRIC") == outward | inward
    assert around("job", "KIND_MUTUAL") == outward & inward


def test_completion_finds_beginnings_inner_words_and_slips(client):
    def complete(prefix):
        return [term.term for term in client.call(client.stub.Complete, pb.CompleteRequest(prefix=prefix)).terms]

    assert complete("Econom")[0] == "economy"
    assert complete("gas")[0] == "gas"
    assert "greenhouse gas" in complete("gas")
    assert complete("econmoy") == ["economy"]


def test_health_is_served(service):
    with grpc.insecure_channel(service.address) as channel:
        assert (
            health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest()).status
            == health_pb2.HealthCheckResponse.SERVING
        )


@pytest.mark.parametrize("flag", ["--port", "--http-port"])
def test_a_second_server_on_a_busy_port_exits(speeches, service, flag):
    busy = (service.address if flag == "--port" else service.url).rstrip("/").rpartition(":")[2]
    assert f"choose another {flag}" in speeches.run(
        "termspace", "serve", "--port", 0, flag, busy, "--workers", 2, status=1
    )


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("spaces", "speeches"),
        ("models", "log-simple-ll"),
        ("complete econ", "economy"),
        ("neighbours Jobs", "job (inflected match)"),
        ("related precipitation --relation hierarchy --direction narrower", "rain"),
        ("analogy good better new --model dense", "score"),
        ("graph job", "job"),
        ("explain precipitation rain --relation hierarchy", "precipitation such as rain"),
        ("compare job tax", "both"),
        ("collocates greenhouse", "gas"),
        ("examples precipitation", "is the water"),
        ("concordance rain snow", "20 sentences"),
    ],
)
def test_commands(speeches, service, command, expected):
    assert expected in speeches.run("termspace", *command.split(), "--address", service.address)


def test_json_is_the_response_message(speeches, service):
    answer = json.loads(
        speeches.run("termspace", "neighbours", "jobs", "--limit", 3, "--json", "--address", service.address)
    )
    assert answer["term"] == "job"
    assert [candidate["term"] for candidate in answer["candidates"]] == terms(service.client.neighbours("job", limit=3))
