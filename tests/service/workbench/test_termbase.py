"""In the page, no work is lost and no message is untrue."""

import pytest
from playwright.sync_api import expect

from tests.service.workbench.desk import Desk
from tests.termbase.editors import Editor, concept

ROWS = 300


@pytest.fixture
def desk(page, wind, editors):
    page.add_init_script("localStorage.editor = 'cleo'")
    return Desk(page, wind[1], "cleo")


@pytest.fixture
def ana(editors):
    return editors[0]


def preview(desk, name, rows):
    desk.open("en", view="termbase")
    desk.button("Import").click()
    table = "\n".join(["English,French,English definition,Subject", *map(",".join, rows)])
    file = {"name": name, "mimeType": "text/csv", "buffer": table.encode()}
    desk.page.get_by_label("Choose a termbase file").set_input_files(file)
    return desk.page.get_by_role("dialog")


def define(desk, term, text):
    desk.open("en", term=term)
    desk.choose("Change this definition", "Edit")
    desk.page.get_by_role("textbox", name="Definition").fill(text)


def test_a_spreadsheet_comes_back_corrected_under_another_name(desk, ana):
    rows = [[f"vlave {n}", f"vanne {n}", f"Number {n}.", "Water"] for n in range(ROWS)]
    preview(desk, "client.csv", rows).get_by_role("button", name="Import", exact=True).click()
    desk.says("300 new")
    define(desk, "vlave 0", "Hers.")
    desk.button("Save").click()
    desk.says("Changed a definition")
    ids = {found.name: found.id for found in ana.concepts()}
    work = {"notes": [{"text": "Checked."}]}
    ana.edit(*({"amend": concept(ids[f"vlave {n}"], f"tap {n}", **work)} for n in range(0, ROWS, 2)))
    ana.edit(amend=concept(ids["vlave 1"], subject="Plumbing"))

    for number, row in enumerate(rows[:250]):
        row[0], row[2] = f"valve {number}", f"Valve number {number}."
    rows[1][3] = "Pipes"
    rows[-1] = ["weir", "déversoir", "", "Water"]
    dialog = preview(desk, "final (2).csv", rows)
    expect(dialog).to_contain_text("1 new concept · 250 changed · 49 unchanged · 2 conflicts · 1 no longer in the file")
    expect(dialog.get_by_label("Take this file as").locator("option:checked")).to_have_text(
        "A new version of client.csv"
    )
    dialog.get_by_role("radio", name="Pipes").check()
    dialog.get_by_role("button", name="Import", exact=True).click()
    desk.says("1 new, 250 updated")

    now = {found.id: found for found in ana.concepts()}
    assert len(now) == ROWS + 1
    for number, (term, french, definition, _) in enumerate(rows[:-1]):
        found, is_edited = now[ids[f"vlave {number}"]], number % 2 == 0
        assert [own.text for own in found.terms] == [term, french, *[f"tap {number}"] * is_edited]
        assert [own.text for own in found.definitions] == [definition if number else "Hers."]
        assert len(found.notes) == is_edited
    assert now[ids["vlave 1"]].subject == "Pipes"


def test_a_verdict_goes_to_the_open_meaning_and_asks_for_the_other_term_s(desk, ana):
    meanings = [
        concept("r1", "rain"),
        concept("r2", "rain"),
        concept("s1", "snow"),
        concept("s2", "snow", subject="TV"),
    ]
    ana.edit(*({"create": one} for one in meanings))
    desk.open("en", term="rain", concept="r2", tab="related")
    field = desk.group("Opposites").get_by_role("combobox")
    field.fill("snow")
    field.press("Enter")
    desk.page.get_by_role("radio", name="TV").check()
    desk.button("Save").click()
    desk.says("Accepted “snow” as the opposite of “rain”")
    assert [[link.target for link in ana.concept(id_).links] for id_ in ("r1", "r2")] == [[], ["s2"]]


def test_an_equivalent_that_is_paired_already_is_not_guessed_at(desk, ana):
    ana.edit({"create": concept("rain", "rain")}, {"create": concept("shower", "shower", "fr:pluie")})
    desk.open("en", term="rain")
    field = desk.group("French").get_by_role("combobox")
    field.fill("pluie")
    field.press("Enter")
    desk.page.get_by_role("radio", name="None of these").check()
    desk.button("Save").click()
    desk.says("Added “pluie”")
    assert [len(found.terms) for found in ana.concepts()] == [2, 2]


def test_saving_over_a_colleague_shows_her_text_and_sends_only_what_was_changed(desk, ana):
    ana.edit(create=concept("kiln", "kiln", definitions=[{"text": "An oven.", "language": "en"}]))
    define(desk, "kilns", "An oven for drying.")
    ana.edit(amend=concept("kiln", definitions=[{"text": "A furnace.", "language": "en", "source": "ISO"}]))
    desk.button("Save").click()
    expect(desk.page.get_by_role("alert")).to_contain_text("It now reads: “A furnace.”")
    desk.button("Save").click()
    desk.says("Changed a definition")
    assert [(own.text, own.source) for own in ana.concept("kiln").definitions] == [("An oven for drying.", "ISO")]


def test_a_new_concept_shows_those_that_have_its_term_and_history_shows_numbers(desk, ana):
    change = ana.edit(create=concept("", "kiln", subject="Pottery"))
    desk.open("en", view="termbase")
    desk.button("New concept").click()
    desk.page.get_by_role("textbox").fill("Kilns")
    expect(desk.page.get_by_role("dialog").get_by_role("link")).to_have_text("kiln · Pottery")
    desk.open("en", view="decisions")
    expect(desk.page.get_by_role("list", name="Changes")).to_contain_text(f"change {change.id}")


def test_rejecting_a_term_that_she_has_defined_asks_first(desk, ana):
    desk.open("en", view="terms")
    term = desk.names()[0]
    desk.page.keyboard.press("ArrowDown")
    desk.page.keyboard.press("a")
    desk.says("Accepted")
    ana.edit(amend=concept(ana.concepts()[0].id, definitions=[{"text": "Work."}]))
    desk.rows.first.click()
    desk.page.keyboard.press("r")
    expect(desk.page.get_by_role("dialog")).to_contain_text(f"'{term}' has a definition")
    desk.button("Reject and discard").click()
    desk.says("Rejected")
    assert ana.concepts() == []


def test_an_undo_shows_in_a_list_that_was_read_again(desk):
    desk.open("en", view="terms")
    desk.page.keyboard.press("ArrowDown")
    desk.page.keyboard.press("a")
    desk.says("Accepted")
    desk.page.locator("select", has_text="To sift").select_option(label="Accepted")
    expect(desk.rows).to_have_count(1)
    desk.button("Undo").click()
    expect(desk.rows.get_by_role("img", name="accepted")).to_have_count(0)


def test_u_never_undoes_a_change_in_another_project(page, site):
    for space in ("one", "two"):
        site.build(space=space)
    with site.serve("--no-builds") as service:
        desk = Desk(page, service, "")
        desk.open("one", term="rain")
        desk.button("Add to the termbase").click()
        desk.says("Added “rain”")
        page.evaluate(
            "history.pushState(null, '', '?space=two&view=terms'); dispatchEvent(new PopStateEvent('popstate'))"
        )
        expect(desk.rows.first).to_be_visible()
        page.keyboard.press("u")
        desk.says("nothing to undo")
        assert Editor(service.address, space="one").names() == ["rain"]
