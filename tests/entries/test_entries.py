"""What is proposed, and that what she accepts is exactly what is stored."""

import json

import pytest

from termspace import InvalidInputError, pb
from termspace.errors import ConflictError
from tests.termbase.editors import Editor, concept, empty, link

Part = pb.EntryPart


@pytest.fixture
def ana(water):
    site, service = water
    empty(site)
    return Editor(service.address)


def propose(editor, *terms, to="fr", **fields):
    request = pb.ProposeEntriesRequest(terms=terms, to=to, **fields)
    return editor.client.call(editor.client.entries.ProposeEntries, request)


def accept(editor, *entries, **fields):
    request = pb.AcceptEntriesRequest(entries=entries, editor=editor.name, **fields)
    return editor.client.call(editor.client.entries.AcceptEntries, request)


def entry_for(editor, term, **fields):
    [entry] = propose(editor, term, **fields).entries
    return entry


def part(entry, kind, language="en"):
    return next(one for one in entry.parts if (one.kind, one.language) == (Part.Kind.Value(f"KIND_{kind}"), language))


def texts(found):
    return [term.text for term in found.terms]


def test_an_entry_has_both_languages_with_their_evidence_and_nothing_is_stored(ana):
    entry = entry_for(ana, "Sanitary Sewer")

    assert entry.term == "sanitary sewer"
    definition = part(entry, "DEFINITION").value
    assert definition.text == "a sewer that is designed to collect only the water of houses"
    assert definition.source == "rules.txt"
    assert definition.sentence.text.startswith("Sanitary sewer means")
    assert part(entry, "BROADER").value.text == "sewer"
    equivalent = part(entry, "EQUIVALENT", "fr").value
    assert equivalent.text == "égout sanitaire"
    assert "translations" in equivalent.reasons[0]
    assert part(entry, "DEFINITION", "fr").value.text.endswith("seulement les eaux des maisons")
    assert part(entry, "GENDER", "fr").value.text == "masculine"
    district = part(entry, "CONTEXT").value.text.split("district ")[1][:2]
    assert f"quartier {district} " in part(entry, "CONTEXT", "fr").value.text
    assert part(entry, "CONTEXT").value.text[:60] in part(entry, "CONTEXT", "fr").value.reasons[0]
    assert "“Sanitary sewer means" in part(entry, "DEFINITION", "fr").value.reasons[0]
    assert ana.revision() == 0


def test_only_what_is_likely_is_filled_in(ana):
    entry = entry_for(ana, "pump")
    assert not part(entry, "DEFINITION").HasField("value")
    assert not part(entry, "BROADER").HasField("value")
    assert part(entry, "GENDER", "fr").value.text == "feminine"
    assert "replace the pump" in [one.value.text for one in entry.parts if one.kind == Part.KIND_COLLOCATION]


def test_the_verb_of_a_definition_is_no_collocation(ana):
    collocations = [one for one in entry_for(ana, "sewer").parts if one.kind == Part.KIND_COLLOCATION]
    wordings = [value.text for one in collocations for value in (one.value, *one.alternatives)]
    assert wordings
    assert not any("means" in wording for wording in wordings)


def test_an_acronym_leads_to_its_long_form(ana):
    entry = entry_for(ana, "BOD", to="")
    assert (entry.term, part(entry, "ACRONYM").value.text) == ("biochemical oxygen demand", "BOD")
    assert {one.language for one in entry.parts} == {"en"}
    [stored] = accept(ana, entry).concepts[:1]
    assert [(term.text, term.type) for term in stored.terms] == [(entry.term, ""), ("BOD", "acronym")]


def test_an_entry_completes_the_concept_that_has_only_its_variant(ana):
    ana.edit(create=concept("own", "BOD"))
    entry = entry_for(ana, "biochemical oxygen demand", to="")
    assert "“BOD”" in part(entry, "TERM").value.reasons[-1]
    part(entry, "BROADER").ClearField("value")
    accept(ana, entry)
    assert [(found.id, texts(found)) for found in ana.concepts()] == [("own", ["BOD", "biochemical oxygen demand"])]


def test_another_meaning_of_an_acronym_is_not_completed(ana):
    ana.edit(create=concept("board", "board of directors", "BOD"))
    assert entry_for(ana, "biochemical oxygen demand", to="").concept == ""


def test_several_corrected_entries_are_one_change_that_can_be_undone(ana):
    narrow, broad = propose(ana, "sanitary sewer", "sewer").entries
    part(narrow, "DEFINITION", "fr").ClearField("value")
    part(broad, "BROADER").ClearField("value")
    context = part(narrow, "CONTEXT")
    context.value.text = "The sanitary sewer is closed."

    change = accept(ana, narrow, broad, request_id="once").change

    assert accept(ana, narrow, broad, request_id="once").change.id == change.id == ana.revision()
    stored, parent = ana.concepts()
    assert (texts(stored), texts(parent)) == (["sanitary sewer", "égout sanitaire"], ["sewer", "égout"])
    assert [(one.language, one.source) for one in stored.definitions] == [("en", "rules.txt")]
    assert [one.text for one in stored.terms[0].contexts] == [context.value.text]
    assert (stored.terms[1].part_of_speech, stored.terms[1].gender) == ("noun", "masculine")
    assert [(one.kind, one.target) for one in stored.links] == [(pb.LINK_KIND_BROADER, parent.id)]
    ana.undo(change.id)
    assert ana.concepts() == []


def test_a_broader_term_gets_its_own_entry_later(ana):
    narrow, broad = propose(ana, "sanitary sewer", "sewer").entries
    accept(ana, narrow)
    accept(ana, broad)
    definitions = [(found.name, len(found.definitions)) for found in ana.concepts()]
    assert definitions == [("pipe", 0), ("sanitary sewer", 2), ("sewer", 2)]
    assert not accept(ana, entry_for(ana, "sanitary sewer")).HasField("change")


def test_her_work_is_shown_and_stays(ana):
    definition = pb.Concept.Passage(text="A drain for houses.", language="en")
    ana.edit(
        {"create": concept("own", "Sanitary Sewers", "fr:égout domestique", definitions=[definition])},
        {"create": concept("drain", "drain")},
        {"link": link("own", "broader", "drain")},
    )
    entry = entry_for(ana, "sanitary sewer")
    assert entry.concept == "own"
    shown = [one.value.text for one in entry.parts if one.stored]
    assert shown == ["Sanitary Sewers", "A drain for houses.", "drain", "égout domestique"]

    accept(ana, entry)

    stored = ana.concept("own")
    assert (texts(stored), list(stored.definitions)) == (["Sanitary Sewers", "égout domestique"], [definition])
    assert (len(stored.terms[0].contexts), len(stored.links), len(ana.concepts())) == (1, 1, 2)


def test_a_rejected_term_does_not_come_back_unannounced(ana):
    for space, term in (("en", "sewer"), ("fr", "égout sanitaire")):
        request = pb.SiftRequest(space=space, terms=[term], verdict=pb.VERDICT_REJECTED)
        ana.client.call(ana.client.extraction.Sift, request)
    entry = entry_for(ana, "sanitary sewer")
    broader = part(entry, "BROADER")
    assert "sewer" not in [value.text for value in (broader.value, *broader.alternatives)]
    assert "rejected" in part(entry, "EQUIVALENT", "fr").value.reasons[-1]


def test_an_approved_concept_stays_approved(ana):
    ana.edit({"create": concept("own", "pump")}, {"review": {"concept": "own", "state": "REVIEW_STATE_APPROVED"}})
    accept(ana, entry_for(ana, "pump"))
    stored = ana.concept("own")
    assert (texts(stored), stored.state) == (["pump", "pompe"], pb.REVIEW_STATE_APPROVED)


@pytest.mark.parametrize("broader", ["sanitary sewer", "sewer"])
def test_a_broader_concept_that_goes_against_the_termbase_is_refused(ana, broader):
    narrow, broad = propose(ana, "sanitary sewer", "sewer").entries
    change = accept(ana, narrow).change
    part(broad, "BROADER").value.text = broader
    with pytest.raises(InvalidInputError, match="from the entry for 'sewer'"):
        accept(ana, broad)
    assert ana.revision() == change.id


def test_an_equivalent_brings_its_own_concept_only_if_that_has_no_term_in_this_language(ana):
    ana.edit(
        {"create": concept("pump", "pump")},
        {"create": concept("pompe", "fr:pompe")},
        {"create": concept("drain", "drain", "fr:égout")},
    )
    pump, sewer = propose(ana, "pump", "sewer").entries
    joined = part(pump, "EQUIVALENT", "fr")
    assert not joined.stored
    assert "accepting joins" in joined.value.reasons[-1]
    assert "stays another concept" in part(sewer, "EQUIVALENT", "fr").value.reasons[-1]
    part(sewer, "BROADER").ClearField("value")
    accept(ana, pump, sewer)
    assert [texts(found) for found in ana.concepts()] == [["drain", "égout"], ["pump", "pompe"], ["sewer", "égout"]]


def test_another_equivalent_comes_with_its_own_parts(ana):
    assert "conduite" in part(entry_for(ana, "sanitary sewer", equivalent="égout"), "DEFINITION", "fr").value.text
    for unattested in ("motopompe", "pompe P*"):
        typed = entry_for(ana, "pump", equivalent=unattested)
        assert [one.value.text for one in typed.parts if one.language == "fr"] == [unattested]


def test_a_colleagues_definition_since_the_proposal_is_a_conflict(ana, water):
    ana.edit(create=concept("sewer", "sewer"))
    proposed = propose(ana, "sewer")
    definition = pb.Concept.Passage(text="A drain.", language="en")
    Editor(water[1].address, "ben").edit(amend=pb.Concept(id="sewer", definitions=[definition]))
    with pytest.raises(ConflictError):
        accept(ana, *proposed.entries, revision=proposed.revision)


def test_a_term_with_a_problem_does_not_stop_the_others(ana):
    ana.edit({"create": concept("one", "pump")}, {"create": concept("two", "pump")})
    entries = propose(ana, "zeppelin", "pump", "se*er", "sewer").entries
    assert [(bool(entry.problem), bool(entry.parts)) for entry in entries] == [(True, False)] * 3 + [(False, True)]
    accept(ana, entry_for(ana, "pump", concept="two"))
    assert [texts(ana.concept(id_)) for id_ in ("one", "two")] == [["pump"], ["pump", "pompe"]]


@pytest.mark.parametrize(("kind", "language"), [("TERM", "en"), ("EQUIVALENT", "fr")])
def test_parts_without_their_term_are_refused_with_the_whole_request(ana, kind, language):
    good, bad = propose(ana, "pump", "sewer").entries
    part(bad, kind, language).ClearField("value")
    with pytest.raises(InvalidInputError):
        accept(ana, good, bad)
    assert ana.concepts() == []


def test_the_waiting_terms_begin_with_the_accepted_and_their_pages_join_up(ana):
    ana.edit(create=concept("tank", "tank"))
    whole = [entry.term for entry in propose(ana, to="", limit=4).entries]
    assert whole[0] == "tank"
    first = propose(ana, to="", limit=2)
    accept(ana, *first.entries)
    second = propose(ana, to="", limit=2, page_token=first.next_page_token)
    assert [entry.term for entry in (*first.entries, *second.entries)] == whole
    assert set(whole[:2]).isdisjoint(entry.term for entry in propose(ana, to="").entries)


def test_the_command_stores_only_when_told_to(ana, water):
    site, service = water
    command = ("termspace", "propose", "effluent", "pump", "--to", "fr", "--space", "en", "--address", service.address)
    assert [entry["term"] for entry in json.loads(site.run(*command, "--json"))["entries"]] == ["effluent", "pump"]
    assert "definition: wastewater that is deposited" in site.run(*command)
    assert ana.revision() == 0
    assert "termspace undo" in site.run(*command, "--accept")
    assert {"effluent", "pump"} <= set(ana.names())
