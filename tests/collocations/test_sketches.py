import json

import pytest

from termspace import InvalidInputError, pb
from tests.collocations.tagged import serve_tagged


@pytest.fixture(scope="module")
def tagged(new_site):
    with serve_tagged(new_site()) as service:
        yield service


def sketch(service, term, space="en"):
    answer = service.client.call(service.client.stub.Collocates, pb.CollocatesRequest(space=space, term=term))
    return {
        pb.GrammaticalRelation.Name(group.relation)[21:]: {c.wording: c.count for c in group.collocates}
        for group in answer.groups
    }


def marked(service, **fields):
    answer = service.client.call(service.client.stub.Concordance, pb.ConcordanceRequest(space="en", **fields))
    return answer, [[s.text[span.start : span.end] for span in s.spans] for s in answer.sentences]


def test_a_noun_s_collocates_are_grouped_by_grammar_in_their_usual_wording(tagged):
    assert sketch(tagged, "effluent") == {
        "OBJECT_OF": {"deposit acutely lethal effluent": 3, "effluent must be sampled": 1},
        "SUBJECT_OF": {"effluent flows": 2},
        "MODIFIERS": {"acutely lethal effluent": 2},
        "MODIFIES": {"effluent temperature": 1},
        "PREPOSITIONAL": {"volume of effluent": 1},
        "AND_OR": {"effluent or sludge": 1},
    }


def test_a_noun_before_its_acronym_is_a_collocate_and_a_reference_is_not(tagged):
    assert sketch(tagged, "limit") == {"PREPOSITIONAL": {"limit of oxygen": 1}}


def test_french_has_its_own_word_order(tagged):
    assert sketch(tagged, "effluent", "fr") == {
        "OBJECT_OF": {"rejeter un effluent": 1},
        "MODIFIERS": {"effluent toxique": 1},
        "PREPOSITIONAL": {"débit de l'effluent": 1, "effluent de papeterie": 1},
    }


def test_a_verb_an_adjective_and_any_phrase_have_sketches(tagged):
    assert sketch(tagged, "deposit")["OBJECTS"] == {"deposit acutely lethal effluent": 3}
    assert sketch(tagged, "lethal") == {"MODIFIERS": {"acutely lethal": 2}, "MODIFIES": {"lethal effluent": 2}}
    assert sketch(tagged, "lethal effluent")["OBJECT_OF"] == {"deposit acutely lethal effluent": 2}


def test_a_collocate_leads_to_just_the_sentences_that_were_counted(tagged):
    answer, spans = marked(tagged, term="effluent", other="deposit", relation=pb.GRAMMATICAL_RELATION_OBJECT_OF)
    assert (answer.total, spans) == (3, [["deposits", "effluent"], *[["deposit", "effluent"]] * 2])
    assert marked(tagged, term="effluent", other="deposit")[0].total == 4
    with pytest.raises(InvalidInputError, match="as other"):
        marked(tagged, term="effluent", relation=pb.GRAMMATICAL_RELATION_OBJECT_OF)


def test_lines_sort_by_either_side_and_their_pages_join_up(tagged):
    def neighbours(order, **fields):
        answer, _ = marked(tagged, term="effluent", order=order, **fields)
        sides = [(s.text[: s.spans[0].start].split(), s.text[s.spans[0].end :].split()) for s in answer.sentences]
        words = [before[-1:] if order == "ORDER_LEFT" else after[:1] for before, after in sides]
        return ["".join(word).lower() for word in words], answer.next_page_token

    before = ["deposit", "lethal", "lethal", "near", "of", "some", "the", "the", "the", "the", ""]
    assert neighbours("ORDER_LEFT") == (before, "")
    first, token = neighbours("ORDER_RIGHT", limit=4)
    rest, _ = neighbours("ORDER_RIGHT", page_token=token)
    assert first + rest == ["described", "flows", "flows", "must", "or", "rises", "temperature", *[""] * 4]


def test_the_commands_and_lexonomy_give_them(tagged):
    def run(*arguments):
        return tagged.site.run("termspace", *arguments, "--space", "en", "--address", tagged.address)

    assert "object of" in run("collocates", "effluent")
    assert {line.index("effluent") for line in run("concordance", "effluent", "--sort", "left").splitlines()[1:4]} == {
        40
    }
    items = json.loads(tagged.http("wsketch?corpname=en&lemma=effluent")[2])["Items"]
    assert ("flow", "effluent flows") in [(item["word"], item["cm"]) for item in items]
