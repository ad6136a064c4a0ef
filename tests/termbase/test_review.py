"""Review states, comments, exports of a part, and what a review should look at."""

import pytest

from termspace import ConflictError, InvalidInputError, pb
from termspace.termbase.formats import FORMATS, read_concepts
from tests.termbase.editors import concept, link

SHEET = "ID,Subject,English,French,Part of\n1,Rotor,blade,pale,rotor\n2,Rotor,rotor,rotor,\n3,Tower,mast,mât,\n"


def mark(id_, state):
    return {"review": {"concept": id_, "state": f"REVIEW_STATE_{state.upper()}"}}


def comment(id_, text):
    return {"comment": {"concept": id_, "text": text}}


def review_of(editor, id_):
    found = editor.concept(id_)
    return pb.ReviewState.Name(found.state)[13:].lower(), [(each.editor, each.text) for each in found.comments]


def test_a_review_outlasts_edits_and_imports_and_can_be_undone(editors):
    ana, ben = editors
    ana.load("client.csv", SHEET)
    read_before = ana.concept("1")
    approval = ben.edit(mark("1", "approved"))
    ben.edit(comment("1", "Ask about vane."))
    read_before.subject = "Blades"
    ana.edit(replace=read_before, revision=read_before.revision)
    ana.load("client-2.csv", SHEET.replace("pale", "pâle"))
    assert review_of(ana, "1") == ("approved", [("ben", "Ask about vane.")])
    assert [ana.names(state=f"REVIEW_STATE_{state}") for state in ("DRAFT", "APPROVED")] == [
        ["mast", "rotor"],
        ["blade"],
    ]
    assert ana.names(commented=True) == ["blade"]

    ben.undo(approval.id)
    removal = ana.edit(remove_comments={"concept": "1"})
    assert review_of(ana, "1") == ("draft", [])
    ana.undo(removal.id)
    assert review_of(ana, "1") == ("draft", [("ben", "Ask about vane.")])


def test_nobody_approves_what_she_has_not_seen(editors):
    ana, ben = editors
    seen = ana.edit(create=concept("c1", "blade")).id
    ben.edit(amend={"id": "c1", "subject": "Knives"})
    with pytest.raises(ConflictError, match="Knives"):
        ana.edit(mark("c1", "approved"), revision=seen)


def test_a_merge_has_the_earlier_state_and_all_comments(editors):
    ana, _ = editors
    ana.edit({"create": concept("c1", "blade")}, {"create": concept("c2", "vane")})
    ana.edit(mark("c1", "approved"), mark("c2", "reviewed"), comment("c2", "Same as blade?"))
    ana.edit(merge={"concept": "c1", "other": "c2"})
    assert review_of(ana, "c1") == ("reviewed", [("ana", "Same as blade?")])


def test_a_comment_is_in_no_export_and_no_summary(editors):
    ana, _ = editors
    ana.load("client.csv", SHEET)
    before = {format_: ana.export(format_, "entries") for format_ in FORMATS if format_ not in ("xlsx", "docx")}
    assert ana.edit(comment("1", "The client is wrong.")).summary == "Commented on 'blade'"
    assert {format_: ana.export(format_, "entries") for format_ in before} == before


def test_an_export_is_limited_by_subject_and_state(editors):
    def exported(layout="entries", **limits):
        request = pb.ExportRequest(format="csv", layout=layout, **limits)
        data = b"".join(part.data for part in ana.client.stream(ana.client.stub.Export, request))
        return {each.terms[0].text: len(each.links) for each in read_concepts(data, "out.csv", ["en"])}

    ana, _ = editors
    ana.load("client.csv", SHEET + "4,Tower,flange,bride,mast\n")
    with pytest.raises(InvalidInputError, match="no concept is approved"):
        exported(states=["approved"])
    ana.edit(mark("1", "approved"), mark("3", "reviewed"))
    assert exported(subjects=["rotor"]) == {"blade": 1, "rotor": 1}
    assert exported("pairs", subjects=["Tower"]).keys() == {"flange", "mast"}
    assert exported(states=["approved", "reviewed"]) == {"blade": 0, "mast": 0}
    assert exported(states=["draft"], subjects=["Rotor"]) == {"rotor": 0}


def test_near_duplicates_are_listed_until_they_are_linked(editors):
    ana, _ = editors
    texts = ["half-halt", "half halt", "holding tank", "holding tanks", "PM 2.5", "PM 25", "new", "news", "C", "C++"]
    ana.edit(*({"create": concept(f"c{number}", text)} for number, text in enumerate(texts)))
    tanks = "'holding tank' and 'holding tanks' (en) are nearly the same, in two concepts"
    assert ana.findings("NEAR_DUPLICATE") == [
        "'half-halt' and 'half halt' (en) are nearly the same, in two concepts",
        tanks,
    ]
    ana.edit(link=link("c1", "cross_reference", "c0"))
    assert ana.findings("NEAR_DUPLICATE") == [tanks]


def test_a_definition_that_one_language_lacks(editors):
    ana, _ = editors
    rows = [
        "blade,pale,It turns.,,",
        "mast,mât,It stands.,Il tient.,",
        "hub,,It joins.,,",
        "vane,aube,,,For both.",
        "a,b",
    ]
    ana.load("client.csv", "\n".join(["English,French,English definition,French definition,Definition", *rows]))
    assert ana.findings("PARTLY_DEFINED") == ["'blade' has a definition, but none in fr"]


def test_review_by_commands(wind, editors):
    site, service = wind
    ana, _ = editors
    ana.load("client.csv", SHEET)

    def run(*arguments):
        return site.run("termspace", *arguments, "--space", "en", "--address", service.address)

    run("concept", "mark", "approved", "blade", "mast")
    shown = run("concept", "comment", "blade", "Or vane?", "--editor", "ben")
    assert all(text in shown for text in ("state: approved", "comment by ben on ", "Or vane?"))
    run("export", "--out", "glossary.html", "--state", "approved", "--subject", "Rotor", "--title", "Wind")
    page = (site.folder / "glossary.html").read_text()
    assert [text in page for text in ("<h1>Wind</h1>", ">pale<", ">mast<", ">rotor<")] == [True, True, False, False]
