"""A default build of a small corpus, with the real pretrained vectors."""

import numpy as np
import pytest

from ingest.tagging import pipelines
from termspace import InvalidInputError, NotFoundError, pb
from termspace.relations.features import FEATURES, Columns
from termspace.relations.kinds import Relation
from termspace.relations.queries import candidates_of
from tests.support import sql, terms, toy_text
from training.building import facts_of

# The corpus uses all of these alike, so only the general language can tell them apart.
WORDS = "pollutant contaminant violin onion doctor physician hammer tiger begin beginning commence commencement BOD bod"
TEXT = "\n\n".join(
    [
        *(f"We saw the {word} again on day {day}." for word in WORDS.split() for day in range(6)),
        *(f"We saw the {word} again." for word in ("surgeon", "zorblat", "tiger hammer")),
        *(f"We saw the {word} tank again." for word in ("doctor", "physician", "onion")),
    ]
)
ENTRIES = ["doctor tank", "physician tank", "onion tank", "cello", "baby tiger", "qwzzrt"]
TABLES = {"models": None, "vocabulary": {"min_count": 2, "phrases": 0}, "termbase": {"paths": ["terms.txt"]}}


@pytest.fixture(scope="module")
def small(new_site):
    site = new_site()
    site.write("terms.txt", "\n".join(ENTRIES))
    site.build(TEXT, **TABLES)
    return site


@pytest.fixture(scope="module")
def client(small):
    with small.serve() as service:
        small.run("termspace", "import", "terms.txt", "--address", service.address)
        yield service.client


def test_the_default_neighbours_and_the_synonyms_know_the_general_language(client):
    answer = client.neighbours("pollutant")
    assert (answer.model, terms(answer)[0]) == ("blend", "contaminant")
    assert terms(client.related("physician", "synonym"))[0] == "doctor"
    assert answer.basis == "This rests on 6 occurrences and the general language."


def test_a_word_that_is_too_rare_for_the_vocabulary_has_its_general_vector(client):
    answer = client.neighbours("surgeon")
    assert (answer.on_request, set(terms(answer)[:2])) == (True, {"doctor", "physician"})
    assert answer.basis == "This rests on 1 occurrence and the general language."
    assert client.neighbours("zorblat").basis == "This rests on 1 occurrence."


def test_a_term_of_the_termbase_alone_is_answered_from_its_words(client):
    assert terms(client.neighbours("cello"))[0] == "violin"
    answer = client.related("baby tiger", "hierarchy")
    assert (terms(answer)[0], answer.candidates[0].direction) == ("tiger", pb.DIRECTION_BROADER)
    assert (
        answer.basis == "It is not in the corpus. This rests on the words “baby” and “tiger” and the general language."
    )


def test_no_vector_is_invented(client):
    with pytest.raises(NotFoundError, match="knows none of its words"):
        client.neighbours("qwzzrt")
    statuses = [result.status for result in client.batch(["baby tiger", "qwzzrt", "onion cub"])]
    assert statuses == [pb.STATUS_OK, pb.STATUS_NO_VECTOR, pb.STATUS_UNKNOWN]


def test_each_feature_of_the_general_language_prefers_its_pair(small):
    facts = facts_of(small.make(**TABLES))
    ids = {term.key: id_ for id_, term in enumerate(facts.terms)}
    cases = dict.fromkeys(
        (name for name in Columns(facts.state.models).features if FEATURES[name].needs == "general"),
        ("physician", "doctor", "onion"),
    )
    cases["general swap"] = ("physician tank", "doctor tank", "onion tank")
    cases["near its kin in general"] = ("beginning", "commence", "onion")
    cases["kin near its kin in general"] = ("beginning", "commencement", "onion")
    del cases["general twin"]  # the large English table gives every word a vector of its own
    for name, (query, more, less) in cases.items():
        candidates = candidates_of(facts, [ids[query]])
        values = dict(zip(candidates.ids.tolist(), FEATURES[name].values(candidates).tolist(), strict=True))
        assert values[ids[more]] > values[ids[less]], name


def test_a_language_without_vectors_builds_and_says_what_it_lacks(site):
    build = site.make(toy_text(sentences=100), language="sw", models=None)
    assert build.models[0].name == "narrow"
    assert "none are known for 'sw'" in " ".join(build.summary.warnings)
    assert len(build.lists[f"related:{Relation.SYNONYM}"][0])


def test_a_machine_without_a_network_builds_and_says_what_it_lacks(site, tmp_path, monkeypatch):
    async def unreachable(*_):
        raise pipelines.UnavailableError("no network")

    models = {"general": {"kind": "general"}, "narrow": {"kind": "bow"}}
    with monkeypatch.context() as patch:
        patch.setattr(pipelines, "user_cache_path", lambda *_, **__: tmp_path)
        patch.setattr(pipelines, "_download", unreachable)
        assert "en_core_web_lg cannot be fetched" in site.make(models=models).summary.warnings[0]
        site.build(models=models)
    site.build(models=models)
    assert sql(site.dsn, "SELECT name FROM models WHERE name = 'general'")


def test_imported_vectors_can_stand_for_the_general_language(site):
    site.write("vectors.txt", "rain 1 0\ncoal 1 0.1\nsnow 0 1\n")
    models = {
        "blend": {"kind": "blend", "corpus_share": 0.1},
        "narrow": {"kind": "bow"},
        "file": {"kind": "imported", "path": "vectors.txt", "role": "general"},
    }
    build = site.make(models=models, vocabulary={"phrases": 0})
    keys = [term.key for term in build.terms]
    cosines = build.models[0].vectors.similar_to(range(len(keys)))
    assert keys[np.argmax(cosines[keys.index("rain")])] == "coal"
    for term, stored in build.lists["blend"].items():  # most terms have no vector in the file
        assert stored["score"].max(initial=0) == pytest.approx(cosines[term].max(initial=0), abs=1e-5)
        assert stored["score"] == pytest.approx(cosines[term, stored["term"]], abs=1e-5)


def test_a_pipeline_without_vectors_is_named(site):
    for pipeline, cause in (("en_core_web_sm", "has no word vectors"), ("no_such_pipeline", "no installed spaCy")):
        with pytest.raises(InvalidInputError, match=cause):
            site.make(models={"general": {"kind": "general", "pipeline": pipeline}})
