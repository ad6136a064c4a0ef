"""Phrases that are no terms get their vectors on request."""

import numpy as np
import pytest

from service.builds.catalogue import Catalogue
from termspace import NotFoundError, pb
from termspace.relations.kinds import Relation
from termspace.store.database import Database
from termspace.vectors.on_request import Phrase
from tests.support import terms, toy_text

RARE = ["The clouds freezing fog falls in the year 1{}.", "The burns brown lignite powers in the year 2{}."]
MODELS = {
    "narrow": {"kind": "bow"},
    "wide": {"kind": "bow", "window": 3, "direction": "left+right", "weighting": "mi", "contexts": 40},
    "reduced": {"kind": "bow", "reduce": "svd", "dimensions": 12},
}
WEATHER = {"rain", "snow", "hail", "sleet", "drizzle"}


@pytest.fixture(scope="module")
def toy(new_site):
    site = new_site()
    lines = [RARE[0].format(n) for n in range(5)] + [RARE[1].format(n) for n in range(4)]
    lines += [f"Far off, the forests of the oak {n} grows from a birch, so it is." for n in range(8)]
    site.write("corpus/text.jsonl", "\n".join(f'{{"text": "{line}"}}' for line in toy_text().split("\n\n") + lines))
    site.build(vocabulary={"size": 50, "phrases": 0}, models=MODELS)
    return site


@pytest.fixture(scope="module")
def client(toy):
    with toy.serve() as service:
        yield service.client


def related(client, term, **fields):
    return client.call(client.stub.Related, pb.RelatedRequest(term=term, relation=pb.RELATION_SYNONYM, **fields))


def test_a_term_s_sentences_give_its_stored_rows(toy):
    with Database(toy.dsn) as database:
        catalogue = Catalogue(database)
        catalogue.refresh()
        snapshot = catalogue.snapshot(catalogue.view.active["toy"])
        for text in ("oak", "birch", "forests"):
            _, term, matches = snapshot.corpus().find(text)
            for model in (model for model in snapshot.ranked_by.values() if model.sparse):
                made = Phrase(snapshot.corpus(), snapshot.loaded_model, text, matches).row(model.name)
                stored = snapshot.vectors(model).rows[[term]]
                np.testing.assert_allclose(made.toarray(), stored.toarray(), atol=1e-5)


def test_a_phrase_is_answered_and_says_how(client):
    answer = related(client, "Freezing  fog", limit=5)
    assert (answer.term, answer.on_request, set(terms(answer))) == ("Freezing fog", True, WEATHER)
    assert terms(related(client, "freezing fog", limit=60))[:5] == terms(answer)
    assert related(client, "rain", seeds=["freezing fog"]).on_request
    assert answer.basis == "This rests on 5 occurrences."
    assert (related(client, "rain").on_request, related(client, "rain").basis) == (False, "")


def test_one_call_gives_the_first_page_of_every_relation(client):
    for term in ("rain", "freezing fog"):
        lists = client.all_related(term, limit=3).lists
        assert list(lists) == [client.related(term, relation, limit=3) for relation in Relation]


def test_compare_and_graph_take_a_phrase(client):
    compared = client.call(client.stub.Compare, pb.CompareRequest(term="brown lignite", other="coal"))
    assert {context.text for context in compared.shared} >= {"burns _", "_ powers"}
    for kind in pb.GraphRequest.Kind.values():
        graph = client.call(client.stub.Graph, pb.GraphRequest(term="freezing fog", kind=kind, k=5))
        assert graph.nodes[0].term == "freezing fog"
        assert {"rain", "snow"} <= {node.term for node in graph.nodes[1:]} <= WEATHER


def test_no_list_and_no_graph_has_a_neighbour_of_no_similarity(client):
    for model in MODELS:
        answer = client.neighbours("rain", model=model, limit=100)
        assert len(answer.candidates) < 49
        assert min(candidate.score for candidate in answer.candidates) > 0
    graph = client.call(client.stub.Graph, pb.GraphRequest(term="rain", kind="KIND_SYMMETRIC", k=20, depth=2))
    assert min(edge.score for edge in graph.edges) > 0


@pytest.mark.parametrize("model", MODELS)
def test_it_has_neighbours_in_every_model(client, model):
    answer = client.neighbours("freezing fog", model=model, limit=3)
    assert answer.on_request
    assert set(terms(answer)) <= WEATHER


def test_explain_and_batch_agree_with_related(client):
    first = related(client, "freezing fog").candidates[0]
    request = pb.ExplainRequest(term="freezing fog", related=first.term, relation=pb.RELATION_SYNONYM)
    explained = client.call(client.stub.Explain, request)
    assert (explained.candidate, explained.on_request, bool(explained.reasons)) == (first, True, True)
    request = pb.BatchRequest(terms=["freezing fog", "rain", "purple fog"], relation=pb.RELATION_SYNONYM)
    [results] = [part.results for part in client.stream(client.stub.Batch, request)]
    assert [(result.status == pb.STATUS_OK, result.on_request) for result in results] == [
        (True, True),
        (True, False),
        (False, False),
    ]
    assert results[0].candidates[0] == first


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fog freezing", "is not in the corpus"),
        ("purple fog", "is not in the corpus"),
        ("the", "stop word"),
        ("in the", "not a known multi-word term"),
        ("freezing *", "not a known multi-word term"),
    ],
)
def test_no_vector_is_invented(client, text, cause):
    with pytest.raises(NotFoundError, match=cause):
        related(client, text)
