"""A client's file comes back: its corrections come in, and the editors' work stays."""

import pytest

from termspace import InvalidInputError
from tests.support import ROOT
from tests.termbase.editors import concept, link

HEADER = "ID,English,French,English definition,Subject,Part of\n"
ROWS = {
    "1": "1,rotor blade,pale,An aerofoil.,Wind,rotor\n",
    "2": "2,rotor,rotor,,Wind,\n",
    "3": "3,nacele,nacelle,A housing.,Wind,\n",
    "4": "4,tower,mât,,Wind,\n",
}
TABLE = HEADER + "".join(ROWS.values())
WORK = {
    "id": "3",
    "terms": [{"text": "nacele", "contexts": [{"text": "It turns."}]}, {"text": "gondola"}],
    "notes": [{"text": "Ask the client."}],
}


def without_ids(table):
    return "".join(line.partition(",")[2] for line in table.splitlines(keepends=True))


def texts(found):
    return [term.text for term in found.terms]


def definitions(found):
    return [definition.text for definition in found.definitions]


@pytest.fixture
def ana(editors):
    editors[0].load("client.csv", TABLE)
    return editors[0]


@pytest.mark.parametrize("again", [TABLE, without_ids(TABLE)], ids=["with ids", "without"])
def test_the_same_file_under_another_name_changes_nothing(ana, again):
    ana.edit({"amend": WORK}, {"amend": concept("2", definitions=[{"text": "It spins.", "language": "en"}])})
    ana.edit({"unlink": link("1", "whole", "2")}, {"delete": "4"})
    answer = ana.load("final (2).csv", again)
    assert (answer.source.name, answer.HasField("change"), answer.conflicts) == ("client.csv", False, [])


@pytest.mark.parametrize("keep_ids", [True, False])
def test_a_corrected_typo_renames_the_term_and_keeps_her_work_on_it(ana, keep_ids):
    ana.edit(amend=WORK)
    corrected = TABLE.replace("nacele,nacelle,A housing.", "nacelle,nacelle,The housing.")
    answer = ana.load("v2.csv", corrected if keep_ids else without_ids(corrected))
    found = ana.concept("3")
    assert (answer.created, answer.updated, answer.conflicts) == (0, 1, [])
    assert (texts(found), definitions(found)) == (["nacelle", "nacelle", "gondola"], ["The housing."])
    assert (found.terms[0].contexts[0].text, found.notes[0].text) == ("It turns.", "Ask the client.")


def test_a_typo_in_a_plain_list_is_known_by_its_place(editors):
    ana, _ = editors
    ana.load("list.csv", "English,Subject\nrotor,Wind\nnacele,Wind\ntower,Wind\n")
    ana.load("list.csv", "English,Subject\nrotor,Wind\nnacelle,Wind\ntower,Wind\n")
    assert ana.names() == ["nacelle", "rotor", "tower"]


def test_renumbered_rows_are_known_by_their_terms(ana):
    rows = [f"{int(id_) + 1}{row[1:]}" for id_, row in ROWS.items()]
    answer = ana.load("v2.csv", HEADER + "1,hub,moyeu,,Wind,\n" + "".join(rows))
    assert (answer.created, answer.updated, texts(ana.concept("1"))) == (1, 0, ["rotor blade", "pale"])


def test_another_file_with_the_same_id_fuses_nothing(ana):
    answer = ana.load("client.csv", "ID,English,French\n1,tax,impôt\n2,rotor blade,pale\n7,tower,tour\n8,fee,frais\n")
    assert (answer.HasField("source"), answer.created, answer.unchanged) == (False, 3, 1)
    assert (texts(ana.concept("1")), len(ana.concepts(term="tower"))) == (["rotor blade", "pale"], 2)


def test_her_side_of_a_conflict_stays_unless_she_takes_the_file_s(ana):
    hers = [{"text": "A wing.", "language": "en"}]
    ana.edit(amend=concept("1", subject="Aviation", definitions=hers))
    corrected = TABLE.replace("An aerofoil.,Wind", "A long aerofoil.,Energy")
    preview = ana.load("v2.csv", corrected, dry_run=True)
    assert [(c.in_termbase, c.in_file) for c in preview.conflicts] == [
        ("Aviation", "Energy"),
        ("A wing.", "A long aerofoil."),
    ]
    ana.load("v2.csv", corrected, take_file=[preview.conflicts[0].key], revision=preview.revision)
    assert (ana.concept("1").subject, definitions(ana.concept("1"))) == ("Energy", ["A wing."])
    assert not ana.load("v3.csv", corrected).conflicts


def test_a_row_that_she_deleted_comes_back_only_if_it_changed_and_she_says_so(ana):
    ana.edit(delete="4")
    corrected = TABLE.replace("tower,mât,", "tower,mât,A mast.")
    [conflict] = ana.load("v2.csv", corrected, dry_run=True).conflicts
    assert (conflict.name, conflict.in_termbase) == ("tower", "")
    assert ana.load("v2.csv", corrected, prefer_file=True).created == 1


def test_a_correction_follows_a_concept_that_she_merged(ana):
    ana.edit(merge={"concept": "2", "other": "4"})
    answer = ana.load("v2.csv", TABLE.replace("tower,mât,", "tower,mât,A mast."))
    assert (answer.created, definitions(ana.concept("2"))) == (0, ["A mast."])


def test_dropped_rows_are_reported_and_kept_and_a_missing_column_deletes_nothing(ana):
    answer = ana.load("v2.csv", "ID,English\n1,rotor blade\n3,nacele\n4,tower\n")
    assert ([entry.name for entry in answer.dropped], answer.HasField("change")) == (["rotor"], False)
    ana.load("v3.csv", TABLE.replace("A housing.", ""))
    assert definitions(ana.concept("3")) == []


def test_synonyms_go_only_if_the_file_has_a_place_for_them(editors):
    ana, _ = editors
    ana.load("v1.csv", "ID,English,English synonyms\n1,blade,vane\n2,rotor,\n")
    assert not ana.load("v2.csv", "ID,English\n1,blade\n2,rotor\n").HasField("change")
    ana.load("v3.csv", "ID,English,English synonyms\n1,blade,\n2,rotor,\n")
    assert texts(ana.concept("1")) == ["blade"]


def test_a_stopgap_that_many_rows_share_makes_them_no_versions_of_each_other(editors):
    ana, _ = editors

    def table(words):
        return "English,French\n" + "".join(f"{word},à traduire\n" for word in words.split())

    ana.load("wind.csv", table("blade rotor tower hub"))
    assert ana.load("water.csv", table("weir sluice dam pump")).created == 4
    answer = ana.load("wind.csv", table("blade rotor tower nacelle"))
    assert (answer.created, [entry.name for entry in answer.dropped]) == (1, ["hub"])


def test_a_list_of_its_terms_takes_nothing_from_an_entry(editors):
    ana, _ = editors
    ana.load("client.csv", "English,French\nblade; vane,pale\nrotor,rotor\n")
    assert not ana.load("list.txt", "blade\nrotor\n").HasField("change")


def test_her_work_does_not_become_the_client_s_by_coming_back_in_an_export(ana):
    ana.edit({"amend": WORK}, {"link": link("3", "whole", "4")})
    ana.load("returned.tbx", ana.export("tbx").replace(b"An aerofoil.", b"A long aerofoil."))
    assert definitions(ana.concept("1")) == ["A long aerofoil."]
    assert not ana.load("client.csv", TABLE.replace("An aerofoil.", "A long aerofoil.")).HasField("change")


def test_a_link_that_she_rejected_is_a_conflict(ana):
    ana.decide("tower", "rotor", "broader", "rejected")
    answer = ana.load("v2.csv", TABLE.replace("mât,,Wind,", "mât,,Wind,rotor"))
    assert [(c.in_termbase, c.in_file) for c in answer.conflicts] == [("rejected", "'tower' is part of 'rotor'")]
    assert not ana.concept("4").links


def test_she_can_name_the_source_or_bring_a_file_in_as_new(ana):
    [source] = ana.load("v2.csv", TABLE, dry_run=True).sources
    assert ana.load("v2.csv", HEADER + "4,pylon,pylône,,Wind,\n", source=source.id).updated == 1
    assert ana.load("v3.csv", TABLE, as_new=True).created == len(ROWS)


def test_undoing_an_import_takes_back_what_its_source_said(ana):
    corrected = TABLE.replace("A housing.", "The housing.")
    ana.undo(ana.load("v2.csv", corrected).change.id)
    assert ana.load("v2.csv", corrected).updated == 1


def test_a_preview_lists_every_loss_first(editors):
    ana, _ = editors
    rows = [f"{number},term {number},Definition.\n" for number in range(450)]
    ana.load("v1.csv", "ID,English,Definition\n" + "".join(rows))
    rows = [row.replace("Definition.", "Changed." if at < 220 else "") for at, row in enumerate(rows)]
    entries = ana.load("v2.csv", "ID,English,Definition\n" + "".join(rows), dry_run=True).entries
    assert [entry.loses for entry in entries] == [True] * 230 + [False] * 200


def test_how_a_source_is_read_is_remembered(editors):
    ana, _ = editors
    ana.load("v1.csv", "hive,ruche\nswarm,essaim\n", languages=["en", "fr"])
    assert ana.load("v2.csv", "hive,ruche\nswarm,essaim\ndrone,faux bourdon\n").created == 1
    assert [term.language for term in ana.concepts(term="drone")[0].terms] == ["en", "fr"]


def test_weblate_s_files_for_two_languages_do_not_get_mixed(editors):
    ana, _ = editors
    given = []
    for name in ("weblate-fr.tbx", "weblate-es.tbx"):
        ana.load(name, (ROOT / "tests/cases/tools" / name).read_bytes())
        given += [set(texts(found)) for found in ana.concepts()]
    stored = [set(texts(found)) for found in ana.concepts()]
    assert all(any(terms <= now for now in stored) for terms in given)
    assert not any({"hive", "gâteau de cire"} <= terms for terms in stored)
    assert sum(len(terms) - 1 for terms in stored) == 4


@pytest.mark.parametrize(
    ("row", "message"),
    [("hub," + "word " * 250_000, "1 MB"), ("x" * 1001 + ",", "1,000 characters")],
    ids=["definition", "term"],
)
def test_an_import_obeys_the_limits_of_an_edit(ana, row, message):
    with pytest.raises(InvalidInputError, match=message):
        ana.load("large.csv", f"English,Definition\n{row}\n")
    assert len(ana.concepts()) == len(ROWS)


def test_each_of_many_cycles_in_a_file_loses_one_link(editors):
    rows = (f"{a}{n},{b}{n},broader\n" for n in range(50) for a, b in ("ab", "bc", "ca"))
    answer = editors[0].load("loops.csv", "term,related,relation\n" + "".join(rows))
    assert (answer.links_added, len(answer.warnings)) == (100, 50)
