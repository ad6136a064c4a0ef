import pytest

from termspace import pb
from tests.support import terms


def marked(sentence):
    return [sentence.text[span.start : span.end] for span in sentence.spans]


def test_a_narrower_term_comes_with_the_sentence_that_shows_it(client):
    def hierarchy(term, direction):
        return terms(
            client.call(
                client.stub.Related,
                pb.RelatedRequest(term=term, relation="RELATION_HIERARCHY", direction=direction, limit=3),
            )
        )

    assert "rain" in hierarchy("precipitation", "DIRECTION_NARROWER")
    assert "rain" not in hierarchy("precipitation", "DIRECTION_BROADER")
    assert hierarchy("rain", "DIRECTION_BROADER")[0] == "precipitation"
    answer = client.call(
        client.stub.Explain, pb.ExplainRequest(term="precipitation", related="rain", relation="RELATION_HIERARCHY")
    )
    [pattern] = (pattern for pattern in answer.patterns if pattern.text == "precipitation such as rain")
    assert (pattern.count, marked(pattern.sentence)) == (20, ["precipitation", "rain"])
    assert "rain and other precipitation" in [pattern.text for pattern in answer.patterns]
    assert pattern.sentence.source.startswith("speeches.jsonl#note-")
    assert "one is classed under the other" in [reason.text for reason in answer.reasons]


@pytest.mark.parametrize(
    ("term", "relation", "expected"),
    [
        ("warm", "derivative", "warming"),
        ("warm", "antonym", "cool"),
        ("economy", "derivative", "economic"),
        ("GHG", "synonym", "greenhouse gas"),
        ("gas", "hierarchy", "greenhouse gas"),
    ],
)
def test_each_relation_has_its_own_answer(client, term, relation, expected):
    assert expected in terms(client.related(term, relation, limit=3))


def test_a_frame_grows_from_several_seeds(client):
    def shares(term, *seeds):
        request = pb.RelatedRequest(term=term, seeds=seeds, relation="RELATION_FRAME", limit=100)
        return {candidate.term: candidate.score for candidate in client.call(client.stub.Related, request).candidates}

    both, warm, cool = shares("warm", "cool"), shares("warm"), shares("cool")
    assert not {"warm", "cool"} & set(both)
    assert {next(iter(warm)), next(iter(cool))} <= set(list(both)[:10])
    for term in ("warming", "cooling", *list(both)[:10]):
        assert both[term] == pytest.approx((warm.get(term, 0) + cool.get(term, 0)) / 2, abs=1e-3)


@pytest.mark.parametrize(("term", "variant"), [("GHG", "greenhouse gas"), ("modelling", "modeling")])
def test_variants_are_linked(client, term, variant):
    assert variant in client.call(client.stub.Resolve, pb.ResolveRequest(term=term)).term.variants


@pytest.mark.parametrize("model", ["narrow", "dense"])
def test_multi_word_terms_are_queries_and_candidates(client, model):
    assert client.neighbours("greenhouse gas", model=model).candidates
    assert any(" " in term for term in terms(client.neighbours("job", model=model, limit=500)))


def test_examples_are_whole_varied_and_defining_first(client):
    first = client.call(client.stub.Examples, pb.ExamplesRequest(term="precipitation")).sentences[0]
    assert first.defining
    assert first.text.startswith("Precipitation is the water")
    sentences = client.call(client.stub.Examples, pb.ExamplesRequest(term="job", limit=8)).sentences
    assert len({sentence.source for sentence in sentences}) >= 6
    assert all(
        s.text[0].isupper() and s.text[-1] in ".!?" and marked(s)[0].lower() in ("job", "jobs") for s in sentences
    )


def test_a_concordance_pages_through_every_occurrence(client):
    request, found = pb.ConcordanceRequest(term="tax", limit=33), []
    while not found or request.page_token:
        answer = client.call(client.stub.Concordance, request)
        found += answer.sentences
        request.page_token = answer.next_page_token
    assert len(found) == answer.total
    assert (
        sum(len(s.spans) for s in found)
        == client.call(client.stub.Resolve, pb.ResolveRequest(term="tax")).term.frequency
    )


def test_offsets_count_code_points(client):
    [sentence] = client.call(
        client.stub.Concordance, pb.ConcordanceRequest(term="zeppelin", other="hangar", limit=1)
    ).sentences
    assert marked(sentence) == ["zeppelin", "zeppelin", "hangar"]


def test_collocates_keep_their_side(client):
    answer = client.call(client.stub.Collocates, pb.CollocatesRequest(term="gas"))
    assert (answer.left[0].term, answer.left[0].count >= 40) == ("greenhouse", True)
    assert "greenhouse" not in [collocate.term for collocate in answer.right]


@pytest.mark.parametrize("model", ["narrow", "dense"])
def test_comparison_tells_shared_contexts_from_distinct_ones(client, model):
    answer = client.call(client.stub.Compare, pb.CompareRequest(term="job", other="tax", model=model))
    assert "create _" in [context.text for context in answer.only_term]
    assert "_ credit" in [context.text for context in answer.only_other]
    assert answer.shared
    assert all(context.term_weight > 0 < context.other_weight for context in answer.shared)


def test_thin_evidence_is_flagged(site):
    site.build()
    with site.serve() as service:
        answer = service.client.call(
            service.client.stub.Explain, pb.ExplainRequest(term="rain", related="snow", relation="RELATION_SYNONYM")
        )
    assert answer.candidate.thin_evidence
    assert "“snow” occurs in one document only." in answer.warnings


def test_a_participle_that_is_a_term_is_no_verb(client):
    assert client.call(client.stub.Resolve, pb.ResolveRequest(term="cooling")).term.pos == ["NOUN"]
