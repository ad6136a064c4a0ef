"""Phrases that are no terms get their vectors on request."""

import numpy as np
import pytest

from service.builds.catalogue import Catalogue
from service.builds.phrases import Phrase
from termspace import NotFoundError, pb
from termspace.store.database import Database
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
                made, stored = Phrase(snapshot, text, matches).row(model), snapshot.vectors(model).rows[[term]]
                np.testing.assert_allclose(made.toarray(), stored.toarray(), atol=1e-5)


def test_a_phrase_with_five_occurrences_is_answered_and_says_how(client):
    answer = related(client, "Freezing  fog", limit=5)
    assert (answer.term, answer.on_request, set(terms(answer))) == ("Freezing fog", True, WEATHER)
    assert terms(related(client, "freezing fog", limit=60))[:5] == terms(answer)
    assert related(client, "rain", seeds=["freezing fog"]).on_request
    assert not related(client, "rain").on_request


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
    request = pb.BatchRequest(terms=["freezing fog", "rain", "brown lignite"], relation=pb.RELATION_SYNONYM)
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
        ("brown lignite", r"too rare \(frequency 4\)"),
        ("the", "stop word"),
        ("in the", "not a known multi-word term"),
        ("freezing *", "not a known multi-word term"),
    ],
)
def test_no_vector_is_invented(client, text, cause):
    with pytest.raises(NotFoundError, match=cause):
        related(client, text)
