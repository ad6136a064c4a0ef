"""Builds with a real encoder, though a small one."""

import numpy as np
import pytest

from ingest import encoder
from ingest.encoder import Encoder, EncoderSettings
from termspace import InvalidInputError, pb
from tests.support import terms

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
WORDS = ["sofa", "pencil", "violin", "couch", "doctor", "river", "onion", "physician", "hammer", "cloud", "tiger"]


@pytest.fixture(scope="module", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("encoded")
        patch.setattr(encoder, "user_cache_path", lambda *_, **__: folder)
        yield


@pytest.fixture(scope="module")
def client(new_site):
    """The corpus uses all the words alike, so only the encoder can tell them apart."""
    site = new_site()
    text = "\n\n".join(f"We saw the {word} again on day {day}." for word in WORDS for day in range(12))
    site.build(text, encoder={"model": MODEL}, vocabulary={"phrases": 0})
    with site.serve() as service:
        yield service.client


@pytest.mark.parametrize(("term", "synonym"), [("sofa", "couch"), ("physician", "doctor")])
def test_the_encoder_finds_a_synonym_that_the_corpus_cannot(client, term, synonym):
    assert terms(client.related(term, "synonym"))[0] == synonym
    request = pb.ExplainRequest(term=term, related=synonym, relation=pb.RELATION_SYNONYM)
    explained = client.call(client.stub.Explain, request)
    assert "means much the same in general language" in [reason.text for reason in explained.reasons]
    assert explained.candidate.score == pytest.approx(client.related(term, "synonym").candidates[0].score, rel=1e-3)


def test_a_phrase_is_answered_without_the_model(client):
    answer = client.related("saw the sofa", "frame")
    assert answer.on_request
    assert answer.candidates


def test_the_encoder_is_no_model_to_choose(client):
    assert [model.name for model in client.call(client.stub.ListModels, pb.ListModelsRequest()).models] == ["narrow"]


def test_a_text_is_encoded_once(monkeypatch):
    model = Encoder.of(EncoderSettings(model=MODEL))
    first = model.embed(["blade", "rotor hub", "blade"])
    np.testing.assert_allclose(np.linalg.norm(first, axis=1), 1, atol=1e-5)
    monkeypatch.delattr(encoder, "_load")
    np.testing.assert_array_equal(model.embed(["rotor hub", "blade"]), first[1:])


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(InvalidInputError, match=r"encoder\.model: cannot load"):
        Encoder.of(EncoderSettings(model=str(tmp_path))).embed(["blade"])
