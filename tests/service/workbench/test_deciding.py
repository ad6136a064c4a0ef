"""The page records what she meant: no more, no less, and once."""

import csv
import re

import pytest
from playwright.sync_api import expect

UNFOLDED = {"tab": "related", "more.synonym": 20}


def test_typing_after_a_search_or_an_addition_decides_nothing(desk):
    desk.open(term="oak", **UNFOLDED)
    desk.rows.first.click()
    desk.page.keyboard.type("/pine\n")
    expect(desk.title).to_have_text("pine")
    desk.wait()
    desk.page.keyboard.type("freedom")
    expect(desk.search).to_have_value("freedom")

    field = desk.group("Synonyms").get_by_role("combobox")
    field.fill("Scots Pine")
    field.press("Enter")
    expect(desk.group("Synonyms")).to_contain_text("Scots Pine")
    desk.page.keyboard.type("freedom")
    expect(field).to_have_value("freedom")
    assert desk.decisions() == [("Scots Pine", "accepted")]


def test_typing_after_a_link_decides_nothing(desk):
    desk.open(term="birch", **UNFOLDED)
    desk.group("Details").get_by_role("link").first.click()
    expect(desk.title).not_to_have_text("birch")
    desk.wait()
    desk.page.keyboard.type("freedom and us")
    desk.says("nothing to undo")
    assert desk.changes() == []


def test_quick_keys_each_take_their_own_row_and_undo_takes_what_the_message_names(desk):
    desk.open(term="coal", **UNFOLDED)
    names = desk.names()
    pair = {"term": "coal", "related": names[3], "relation": "RELATION_SYNONYM", "verdict": "VERDICT_REJECTED"}
    theirs = desk.ask("Termspace/Decide", editor="colleague", **pair)["decision"]
    expect(desk.rows.nth(3).get_by_role("img", name="rejected")).to_be_visible()  # with no reload

    desk.page.keyboard.press("ArrowDown")
    desk.page.keyboard.type("aro")
    desk.says(f"“{names[2]}” as the opposite")
    expect(desk.selected).to_have_text(names[3])
    desk.page.keyboard.press("u")
    desk.says(f"Undone: Accepted “{names[2]}”")
    assert desk.decisions() == [(names[0], "accepted"), (names[1], "rejected")]
    changes = desk.ask("Termbase/ListChanges", editor="colleague")["changes"]
    assert next(change for change in changes if change["id"] == theirs["id"])["stands"]


def test_a_double_click_or_a_held_key_decides_once(desk):
    desk.open(term="wolf", **UNFOLDED)
    names = desk.names()
    desk.button("Accept").dblclick()
    for _ in range(4):
        desk.page.keyboard.down("r")
    desk.page.keyboard.up("r")
    desk.says("Rejected")
    expect(desk.selected).to_have_text(names[2])
    assert desk.decisions() == [(names[0], "accepted"), (names[1], "rejected")]


def test_a_lost_answer_is_not_called_a_failure_and_its_retry_is_the_same_decision(desk):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    desk.open(term="wheat", **UNFOLDED)
    first = desk.names()[0]
    desk.page.route("**/Decide", lose_the_answer)
    desk.button("Accept").click()
    expect(desk.page.get_by_role("alert")).to_contain_text(f"Not confirmed: Accepted “{first}”")
    desk.page.unroute("**/Decide")
    desk.button("Try again").click()
    desk.says(f"Accepted “{first}”")
    assert len(desk.changes()) == 1


def test_a_saved_decision_is_reported_as_saved_though_the_list_cannot_be_read_again(desk):
    desk.open(term="river", **UNFOLDED)
    desk.page.route("**/AllRelated", lambda route: route.abort())
    desk.button("Reject").click()
    desk.says("Rejected")
    expect(desk.page.get_by_text("does not answer")).to_be_visible()
    expect(desk.page.locator(".notice.failed")).to_have_count(0)


@pytest.mark.parametrize(
    ("term", "answer", "kind"), [("hail", "a kind of", "NARROWER"), ("sleet", "a part of", "PART")]
)
def test_adding_to_the_hierarchy_asks_which_way(desk, term, answer, kind):
    desk.open(term=term, tab="related")
    field = desk.group("Broader and narrower").get_by_role("combobox")
    field.fill(f"{term} grain")
    field.press("Enter")
    expect(desk.page.get_by_role("radio", checked=True)).to_have_count(0)
    desk.page.get_by_role("radio", name=answer).check()
    assert desk.changes() == []
    desk.button("Save").click()
    desk.says("Accepted")
    links = desk.concept(term)["links"]
    assert [link["kind"] for link in links if link["targetName"] == f"{term} grain"] == [f"LINK_KIND_{kind}"]


def test_a_form_neither_overwrites_a_colleague_unseen_nor_loses_her_text(desk):
    desk.colleague_edits({"create": {"id": "kiln", "terms": [{"text": "kiln"}]}})
    desk.open(term="kiln")
    desk.group("English").get_by_role("button", name="Write a definition").click()
    desk.page.get_by_role("textbox", name="Definition").fill("An oven for drying.")
    desk.colleague_edits({"amend": {"id": "kiln", "subject": "Pottery"}})
    expect(desk.page.get_by_label("Concept", exact=True)).to_contain_text("Pottery")
    desk.button("Save").click()
    expect(desk.page.get_by_role("alert")).to_contain_text("colleague")
    desk.button("Save").click()
    desk.says("Added a definition")
    concept = desk.concept("kiln")
    assert (concept["subject"], concept["definitions"][0]["text"]) == ("Pottery", "An oven for drying.")


def test_quick_steps_on_a_new_entry_make_one_concept(desk):
    desk.open(term="zeppelin hangar")
    desk.page.evaluate("[...document.querySelectorAll('.keep button')].slice(0, 2).forEach((one) => one.click())")
    desk.says("Kept a context")
    concept = desk.concept("zeppelin hangar")
    (context,) = concept["terms"][0]["contexts"]
    assert context["text"].startswith("A 😀 zeppelin <script>")
    assert context["source"] == concept["definitions"][0]["source"] == "notes.txt"


def test_history_shows_which_verdict_stands_and_filters(desk):
    pair = {"term": "lynx", "related": "otter", "relation": "RELATION_FRAME", "editor": desk.editor}
    for verdict in ("VERDICT_ACCEPTED", "VERDICT_REJECTED"):
        desk.ask("Termspace/Decide", verdict=verdict, **pair)
    desk.open(view="decisions")
    states = desk.page.get_by_role("list", name="Changes").locator(".tag")
    desk.page.get_by_role("searchbox", name="Editor").fill(desk.editor)
    expect(states).to_have_text(["stands", "replaced"])
    desk.page.get_by_label("Kind of change").select_option("Decisions")
    desk.page.get_by_role("button", name="Undo:").first.click()
    expect(states).to_have_text([f"undone by {desk.editor}", "stands"])
    desk.page.get_by_label("Only what stands").check()
    expect(states).to_have_text(["stands"])
    assert desk.decisions() == [("otter", "accepted")]


def test_arrow_keys_in_a_menu_run_nothing(desk):
    exports = []
    desk.page.on("request", lambda request: request.url.endswith("/Export") and exports.append(request))
    desk.open(view="termbase")
    desk.button("Export").press("Enter")
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"):
        desk.page.keyboard.press(key)
    with desk.page.expect_download() as download:
        desk.page.keyboard.press("Enter")
    assert (download.value.suggested_filename, len(exports)) == ("nature.xlsx", 1)


def test_terms_are_sifted_by_key_and_in_bulk_and_a_colleagues_verdict_shows(desk):
    def listed(state):
        found = desk.ask("Extraction/ListTermCandidates", filter={"state": f"STATE_{state}"}, limit=100)
        return {candidate["term"] for candidate in found.get("terms", [])}

    desk.open(view="terms", length="several")
    names = desk.names()
    expect(desk.group("Details").locator("mark").first).to_be_visible()
    desk.page.keyboard.press("ArrowDown")
    desk.page.keyboard.type("araurxx")
    desk.says(f"Rejected “{names[3]}”")
    desk.button("Reject 2").click()
    desk.says("Rejected 2 terms")
    expect(desk.page.locator(".list-head")).to_contain_text("1 accepted · 4 rejected")
    assert (listed("ACCEPTED"), listed("REJECTED")) == ({names[0]}, {names[1], *names[3:6]})

    desk.ask("Extraction/Sift", terms=[names[8]], verdict="VERDICT_REJECTED", editor="colleague")
    expect(desk.rows.nth(8).get_by_role("img", name="rejected")).to_be_visible()
    assert desk.names()[:9] == names[:9]
    desk.button("Re-rank").click()
    expect(desk.rows.get_by_role("img")).to_have_count(0)


def test_ticks_outlast_a_filter_and_the_keys_act_on_them(desk):
    desk.open(space="toy-fr", view="terms", length="one")
    first, second, third = desk.names()[:3]
    desk.page.keyboard.press("ArrowDown")
    desk.page.keyboard.type("xx")
    desk.page.get_by_role("searchbox").fill(third)
    expect(desk.page.locator(".list-head")).to_contain_text("2 ticked, 2 of them not shown")
    desk.rows.first.click()
    desk.page.keyboard.press("r")
    desk.says("Rejected 2 terms")
    rejected = desk.ask("Extraction/ListTermCandidates", space="toy-fr", filter={"state": "STATE_REJECTED"})["terms"]
    assert {candidate["term"] for candidate in rejected} == {first, second}
    desk.page.keyboard.press("u")
    desk.says("Undone")


def test_the_export_of_a_sifted_list_has_the_rows_that_are_shown(desk):
    desk.open(space="toy-fr", view="terms")
    shown = desk.names()
    desk.page.keyboard.press("ArrowDown")
    desk.page.keyboard.press("r")
    desk.says("Rejected")
    with desk.page.expect_download() as download:
        desk.choose("Export list", "CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row["term"] for row in rows] == shown
    assert rows[0]["verdict"] == "rejected"
    desk.button("Undo").click()
    desk.says("Undone")


def test_the_focus_stays_in_the_list_when_its_last_row_is_settled_and_hidden(desk):
    desk.open(term="barley", unsettled=1, tab="related", **{"more.frame": 20})
    desk.rows.last.click()
    before = desk.rows.nth(-2).locator(".term").text_content()
    desk.page.keyboard.press("r")
    desk.says("Rejected")
    expect(desk.page.locator(".row:focus .term")).to_have_text(before)


def test_an_import_changes_nothing_until_she_has_seen_it(desk):
    table = "term,related,relation\nflint,stone,broader\n"
    desk.open(view="termbase", q="flint")
    desk.button("Import").click()
    file = {"name": "client.csv", "mimeType": "text/csv", "buffer": table.encode()}
    desk.page.get_by_label("Choose a termbase file").set_input_files(file)
    dialog = desk.page.get_by_role("dialog")
    expect(dialog).to_contain_text("2 new concepts")
    assert desk.changes() == []
    dialog.get_by_role("button", name="Import", exact=True).click()
    expect(desk.selected).to_have_text(re.compile("flint"))
    desk.button("Undo").click()
    expect(desk.page.get_by_text("No concept matches")).to_be_visible()
