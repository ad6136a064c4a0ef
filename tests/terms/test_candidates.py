"""Term candidates: what is proposed, how it is listed, and what verdicts do."""

import csv
import io
import json

import openpyxl
import pytest

from termspace import Client, InvalidInputError, NotFoundError, pb
from termspace.errors import ConflictError
from termspace.store.database import Database
from termspace.store.termbase.edit import Edit
from termspace.store.termbase.turns import writing
from termspace.termbase.changes import Action, Author
from termspace.termbase.model import ConceptTerm
from termspace.termbase.sifting import Sifted, reject
from termspace.terms.paging import list_candidates
from tests.released import restore_released
from tests.support import eventually
from tests.termbase.editors import Editor

PUMPS = [
    "The heat pump draws warmth from the ground, and {} households in Oslo use one.",
    "A scroll compressor can raise the pressure of the refrigerant in {} seconds.",
    "Most heat pumps need a buffer tank, as {} installers told Ingrid Halvorsen.",
    "The coefficient of performance (COP) was measured on {} days.",
    "A high COP lowers the bill for {} people.",
    "The compressor speed falls at night, and the heat loss was low on {} days.",
    "Any loss of heat shows within {} weeks, as heat loss is costly.",
    "Their compressor speed was steady for {} hours.",
    "=Glycol protects the ground loop in {} gardens, where the ground-loop lies deep.",
]
BOILERS = [
    "The condensing boiler sends flue gas past a heat exchanger in {} houses.",
    "Flue gas leaves the condensing boiler after {} minutes.",
]
ONCE = "A thermostatic expansion valve meters the refrigerant."
GLOSSARY = """sump means a pit in which condensate collects;

unit of last resort means the heater that runs when all others fail. (appoint)

Board means the Board of Heating Inspectors.

emitter includes a radiator, a stove and a fan coil;

4.4 Heat output

Most boilers are a kind of vessel that heats water for a house.

Some households use a stove at night.

Subsection 4 applies, and subsection 5 hereby replaces subsection 6.

Each WSC label names the water source chiller.

The installer must drain the pit on the 30th, and the 30th pit on the 1st."""
Filter = pb.TermCandidateFilter


def write_corpus(site, folder, **kinds):
    documents = [
        {"id": f"{kind}-{n}", "kind": kind, "text": " ".join(line.format(n) for line in lines)}
        for kind, lines in kinds.items()
        for n in range(2, 14)
    ]
    site.write(f"{folder}/notes.jsonl", "\n".join(map(json.dumps, documents)))


@pytest.fixture(scope="module")
def served(new_site):
    site = new_site()
    write_corpus(site, "corpus", pumps=PUMPS, boilers=BOILERS)
    site.write("corpus/valves.txt", ONCE)
    site.write("corpus/glossary.txt", GLOSSARY)
    write_corpus(site, "boilers", boilers=BOILERS)
    site.build(space="heating", annotation=None)
    site.build(space="boilers", annotation=None, corpus={"paths": ["boilers"]})
    with site.serve() as service:
        service.site = site
        yield service


@pytest.fixture
def client(served):
    with Client(served.address, space="heating") as client:
        yield client
        for candidate in listed(client, state=Filter.STATE_SETTLED).values():
            client.call(client.extraction.UndoSift, pb.UndoSiftRequest(sifting=candidate.sifting))


def listed(client, reference="", **wanted):
    request = pb.ListTermCandidatesRequest(filter=Filter(**wanted), reference=reference, sentences=True)
    return {candidate.term: candidate for candidate in list_candidates(client, request).terms}


def sift(client, verdict, *terms, **fields):
    request = pb.SiftRequest(terms=terms, verdict=f"VERDICT_{verdict}", editor="ana", **fields)
    return client.call(client.extraction.Sift, request)


def run(served, program, *arguments):
    return served.site.run(program, *arguments, "--space", "heating", "--address", served.address)


def test_terms_are_likely_and_everyday_words_are_not(client):
    likely = listed(client, likely=True)
    assert {"heat pump", "scroll compressor", "refrigerant", "flue gas", "coefficient of performance"} <= likely.keys()
    assert not {"people", "night", "day", "tell", "pump draw"} & likely.keys()


def test_a_term_that_occurs_once_counts(client):
    assert listed(client, likely=True)["thermostatic expansion valve"].frequency == 1


def test_an_accepted_name_is_listed_with_the_accepted_terms(client):
    sifting = client.call(client.extraction.Sift, pb.SiftRequest(terms=["Oslo"], verdict=pb.VERDICT_ACCEPTED)).sifting
    accepted = listed(client, state=Filter.STATE_ACCEPTED)
    client.call(client.extraction.UndoSift, pb.UndoSiftRequest(sifting=sifting))
    assert "Oslo" in accepted


def test_what_the_documents_define_is_listed_however_rare(served, client):
    defined = listed(client, defined=True)
    assert set(defined) == {"sump", "unit of last resort", "Board", "emitter"}
    assert defined["unit of last resort"].likely
    assert defined["sump"].reasons[0] == "defined in the documents"
    assert not listed(client)["heat pump"].defined
    assert [
        term["term"] for term in json.loads(run(served, "termspace", "terms", "--defined", "--json"))["terms"]
    ] == list(defined)


def test_an_acronym_joins_its_long_form_without_brackets(client):
    assert "WSC" in [variant.term for variant in listed(client)["water source chiller"].variants]


@pytest.mark.parametrize(
    ("term", "related", "pattern"),
    [("sump", "pit", "sump : pit"), ("emitter", "stove", "emitter : stove, …")],
)
def test_a_definition_is_evidence_for_the_hierarchy(client, term, related, pattern):
    request = pb.ExplainRequest(term=term, related=related, relation=pb.RELATION_HIERARCHY)
    answer = client.call(client.stub.Explain, request)
    assert pattern in [found.text for found in answer.patterns]
    assert answer.candidate.direction == (pb.DIRECTION_BROADER if term == "sump" else pb.DIRECTION_NARROWER)


def test_legal_wording_is_unlikely(client):
    assert not [term for term in listed(client, likely=True) if "subsection" in term.lower()]


def test_an_ordinal_is_no_candidate(client):
    assert not [term for term in (*listed(client), *listed(client, names=True)) if "30th" in term]


def test_names_are_set_apart(client):
    assert {"Oslo", "Ingrid Halvorsen"} <= listed(client, names=True).keys() - listed(client).keys()


@pytest.mark.parametrize(
    ("head", "variant", "kind"),
    [
        ("heat pump", "heat pumps", "INFLECTION"),
        ("coefficient of performance", "COP", "ACRONYM"),
        ("heat loss", "loss of heat", "REORDERING"),
        ("ground loop", "ground-loop", "SPELLING"),
    ],
)
def test_variants_are_typed_under_one_head(client, head, variant, kind):
    found = listed(client)
    [candidate] = (c for c in found.values() if head in c.forms)
    assert variant.lower() in candidate.forms
    kinds = {v.term: pb.TermCandidate.Variant.Kind.Name(v.kind) for v in candidate.variants}
    assert f"KIND_{kind}" in (kinds.get(variant), kinds.get(head))


def test_a_candidate_has_its_counts_reasons_and_a_sentence(client):
    pump = listed(client)["heat pump"]
    assert (pump.frequency, pump.documents, pump.words, pump.pos) == (24, 12, 2, "NOUN")
    assert "occurs 24 times, in 12 documents" in pump.reasons
    [span] = pump.sentence.spans
    assert pump.sentence.text[span.start : span.end] in pump.forms


@pytest.mark.parametrize(
    ("wanted", "holds"),
    [
        ({"min_words": 2}, lambda c: c.words >= 2),
        ({"max_words": 1}, lambda c: c.words == 1),
        ({"pos": ["verb"]}, lambda c: c.pos == "VERB"),
        ({"min_frequency": 2, "max_frequency": 12}, lambda c: 2 <= c.frequency <= 12),
        ({"contains": "COMPRÉS"}, lambda c: any("compres" in form for form in c.forms)),
        ({"likely": True}, lambda c: c.likely),
    ],
)
def test_a_filter_keeps_exactly_what_it_names(client, wanted, holds):
    everything = listed(client)
    kept = list(listed(client, **wanted))
    assert 0 < len(kept) < len(everything)
    assert kept == [term for term, candidate in everything.items() if holds(candidate)]


def test_metadata_chooses_the_candidates_and_their_sentences(client):
    found = listed(client, where=["kind=boilers"])
    assert "flue gas" in found
    assert "heat pump" not in found
    assert "boilers" in found["heat"].sentence.source


def test_what_another_space_uses_as_much_sinks(client):
    before, after = listed(client), listed(client, reference="boilers")
    assert not after["flue gas"].likely
    assert after["heat pump"].score == before["heat pump"].score
    assert after["heat pump"].reasons[0] == "not found in the space 'boilers'"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"filter": Filter(min_words=3, max_words=2)}, "more than max_words"),
        ({"filter": Filter(pos=["noun phrase"])}, "pos must be one of"),
        ({"reference": "heating"}, "the space itself"),
        ({"page_token": "next"}, "page_token is malformed"),
    ],
)
def test_a_bad_request_names_its_fault(client, fields, message):
    with pytest.raises(InvalidInputError, match=message):
        client.call(client.extraction.ListTermCandidates, pb.ListTermCandidatesRequest(**fields))


def test_accepting_makes_one_concept_and_undoing_removes_it(served, client):
    editor = Editor(served.address, space="heating")
    answer = sift(client, "ACCEPTED", "Heat Pumps", "heat pump", request_id="once")
    assert sift(client, "ACCEPTED", "Heat Pumps", "heat pump", request_id="once") == answer
    assert editor.names() == list(listed(client, state=Filter.STATE_IN_TERMBASE)) == ["heat pump"]
    editor.undo(answer.sifting)
    assert editor.names() == []
    assert "heat pump" in listed(client, state=Filter.STATE_OPEN)


def test_a_term_that_is_rejected_after_all_is_not_delivered(served, client):
    editor = Editor(served.address, space="heating")
    sift(client, "ACCEPTED", "buffer tank")
    rejection = sift(client, "REJECTED", "buffer tank")
    assert (editor.names(), listed(client)["buffer tank"].likely) == ([], False)
    client.call(client.extraction.UndoSift, pb.UndoSiftRequest(sifting=rejection.sifting))
    assert editor.names() == ["buffer tank"]


def test_rejecting_a_term_that_was_worked_on_names_the_work(served, client):
    editor = Editor(served.address, space="heating")
    [accepted] = sift(client, "ACCEPTED", "buffer tank").terms
    defined = editor.edit(amend={"id": accepted.concept, "definitions": [{"text": "It stores heat."}]})
    with pytest.raises(ConflictError, match="'buffer tank' has a definition"):
        sift(client, "REJECTED", "buffer tank")
    rejection = sift(client, "REJECTED", "buffer tank", discard_work=True)
    assert editor.names() == []
    editor.undo(rejection.sifting)
    assert editor.concept(accepted.concept).definitions
    editor.undo(defined.id)


def test_an_approval_is_work_too(served, client):
    editor = Editor(served.address, space="heating")
    [accepted] = sift(client, "ACCEPTED", "buffer tank").terms
    approved = editor.edit(review={"concept": accepted.concept, "state": "REVIEW_STATE_APPROVED"})
    with pytest.raises(ConflictError, match="'buffer tank' has a review"):
        sift(client, "REJECTED", "buffer tank")
    editor.undo(approved.id)


def test_variants_stay_rejected_though_an_earlier_build_listed_them_under_another_head(served, client):
    earlier = Sifted(ConceptTerm(text="vanished head", language="en"), ("flue gases", "COP"))
    with Database(served.site.dsn) as database, writing(database, "heating") as connection:
        edit = Edit(connection, "heating", Author("ana"))
        reject(edit, [earlier], discard_work=False)
        edit.record(Action.EDIT, "Rejected")
    rejected = eventually(lambda: listed(client, state=Filter.STATE_REJECTED))
    assert set(rejected) == {"flue gas", "coefficient of performance"}


def test_a_sifting_with_one_unknown_term_records_nothing(client):
    with pytest.raises(NotFoundError, match="'zeppelin' is no term candidate"):
        sift(client, "ACCEPTED", "heat pump", "zeppelin")
    assert not listed(client, state=Filter.STATE_SETTLED)


def test_verdicts_move_the_candidates_that_are_like_them(client):
    before = listed(client)
    sift(client, "ACCEPTED", "condensing boiler", "flue gas")
    sift(client, "REJECTED", "scroll compressor", "compressor")
    after = listed(client)
    assert after["compressor speed"].score < before["compressor speed"].score
    assert after["boiler"].score > before["boiler"].score


def test_pages_join_up_whatever_is_decided_meanwhile(client):
    everything = list(listed(client))
    request = pb.ListTermCandidatesRequest(filter=Filter(state=Filter.STATE_OPEN), limit=5)
    first = client.call(client.extraction.ListTermCandidates, request)
    sift(client, "REJECTED", *everything[:3])
    request.page_token = first.next_page_token
    second = client.call(client.extraction.ListTermCandidates, request)
    assert [candidate.term for candidate in (*first.terms, *second.terms)] == everything[:10]


def test_the_command_lists_and_exports_the_same_candidates(served, client):
    terms = [row["term"] for row in json.loads(run(served, "termspace", "terms", "--limit", 5000, "--json"))["terms"]]
    assert terms == list(listed(client))
    for name in ("terms.csv", "terms.xlsx"):
        run(served, "termspace", "terms", "--out", name)
    table = list(csv.DictReader(io.StringIO((served.site.folder / "terms.csv").read_text("utf-8-sig"))))
    sheet = openpyxl.load_workbook(served.site.folder / "terms.xlsx").active
    assert [row["term"] for row in table] == [cell.value for cell in sheet["A"][1:]] == terms
    assert any(row["sentence"].startswith("'=Glycol") for row in table)
    assert {cell.data_type for cell in sheet["L"] if cell.value.startswith("=")} == {"s"}


@pytest.mark.parametrize(
    "saved", ["heat pump\nflue gas\nzeppelin\n", "Gold list\n\nTERM;note\nHeat pump;a\n\nflue gas;b\nzeppelin;c\n"]
)
def test_extraction_is_scored_against_a_list_of_terms(served, client, saved):
    served.site.write("gold.csv", saved)
    results = json.loads(run(served, "termspace-eval", "run", "--gold", "gold.csv", "--json"))["results"]
    values = {row["measure"]: row["value"] for row in results}
    offered = len({form for candidate in listed(client, likely=True).values() for form in candidate.forms})
    expected = {"F1": 4 / (3 + offered), "precision": 2 / offered, "recall": 2 / 3}
    assert {name: values[name] for name in expected} == pytest.approx(expected, abs=1e-3)


def test_the_night_fails_when_extraction_loses_its_terms(site):
    write_corpus(site, "corpus", pumps=PUMPS, boilers=BOILERS)
    write_corpus(site, "boilers", boilers=BOILERS)
    site.write("gold.txt", "heat pump\nscroll compressor\nrefrigerant\nbuffer tank\nglycol\nflue gas\n")
    site.build(annotation=None)
    with site.serve() as service:
        site.write("nightly.toml", f'space = "toy"\naddress = "{service.address}"\ngold = ["gold.txt"]\n')
        site.run("termspace-eval", "nightly", "--config", "nightly.toml")
        site.build(annotation=None, corpus={"paths": ["boilers"]})
        assert "coverage" in site.run("termspace-eval", "nightly", "--config", "nightly.toml", status=3).lower()


def test_french_terms_run_across_their_prepositions_and_articles(site):
    lines = [
        "La qualité de l'air est bonne dans {} villes.",
        "Les gaz à effet de serre sont mesurés dans {} régions.",
        "On surveille la qualité de l'air depuis {} ans, et une meilleure qualité de l'air protège chacun.",
    ]
    write_corpus(site, "corpus", notes=lines)
    build = site.make(language="fr", annotation=None)
    assert {"qualité de l'air", "gaz à effet de serre"} <= {term.key for term in build.terms}


def test_an_old_build_says_how_to_get_candidates(site):
    token = restore_released(site.dsn)["reader"]
    with (
        site.serve() as service,
        Client(service.address, token=token) as client,
        pytest.raises(NotFoundError, match="run: ingest build"),
    ):
        listed(client)
