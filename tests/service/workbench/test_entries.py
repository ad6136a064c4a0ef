"""Proposed entries, by keyboard alone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.service.workbench.desk import Desk
from tests.termbase.editors import empty


@pytest.fixture
def desk(page, water):
    site, service = water
    empty(site)
    page.add_init_script("localStorage.editor = 'ana'")
    desk = Desk(page, service, "ana")
    desk.ask("Extraction/Sift", space="en", terms=["sanitary sewer", "pump", "effluent"], verdict="VERDICT_ACCEPTED")
    return desk


def concept(desk, term):
    return desk.ask("Termbase/ListConcepts", space="en", term=term)["concepts"][0]


def changes(desk):
    return desk.ask("Termbase/ListChanges", space="en", editor="ana").get("changes", [])


def press(desk, *keys):
    for key in keys:
        desk.page.keyboard.press(key)


def test_she_drops_swaps_and_types_parts_and_accepts_what_she_sees(desk):
    desk.open("en", view="entries", q="sanitary sewer")
    focused = desk.page.locator(".proposed-part:focus")
    press(desk, "ArrowDown", "b", "Delete", "g", "g", "g", "ArrowRight")
    expect(focused.locator(".value")).to_have_text("feminine")
    press(desk, "ArrowLeft", "c")
    context = focused.locator(".value").inner_text()
    press(desk, "d")
    expect(focused.get_by_role("figure")).to_contain_text("Sanitary sewer means")
    assert [violation["id"] for violation in Axe().run(desk.page).response["violations"]] == []

    press(desk, "e", "Enter")
    desk.page.get_by_role("textbox", name="Equivalent").fill("égout")
    press(desk, "Enter")
    expect(desk.page.get_by_label("Definition in French").locator(".value")).to_contain_text("une conduite")
    assert changes(desk) == []
    press(desk, "a")

    desk.says("Accepted the entry for “sanitary sewer”")
    stored = concept(desk, "sanitary sewer")
    assert [term["text"] for term in stored["terms"]] == ["sanitary sewer", "égout"]
    assert [one["text"] for one in stored["terms"][0]["contexts"]] == [context]
    assert (len(stored["definitions"]), "links" in stored, len(changes(desk))) == (2, False, 1)


def warns_on_leaving(desk):
    return desk.page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def test_corrections_outlast_a_change_of_screen_and_are_not_left_without_a_warning(desk):
    desk.open("en", view="entries")
    desk.page.get_by_role("combobox", name="Propose any phrase").fill("end of the month")
    press(desk, "Enter")
    expect(desk.selected).to_have_text("end of the month")
    assert not warns_on_leaving(desk)
    desk.rows.first.focus()
    press(desk, "c", "Delete")
    expect(desk.rows.first).to_contain_text("corrected")
    assert warns_on_leaving(desk)

    desk.link("Terms").click()
    expect(desk.title).to_have_text("Terms")
    desk.link("Entries").click()
    expect(desk.rows.first).to_contain_text("corrected")
    desk.rows.first.focus()
    press(desk, "a")
    desk.says("Accepted the entry for “end of the month”")
    assert "contexts" not in concept(desk, "end of the month")["terms"][0]
    desk.page.wait_for_function("() => dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def test_ticked_entries_are_one_change_and_come_back_when_it_is_undone(desk):
    desk.open("en", view="entries")
    names = desk.names()[:2]
    press(desk, "ArrowDown", "x", "x")
    desk.page.get_by_label("Filter the terms").fill(names[0])
    desk.button("Accept 1").wait_for()
    desk.page.get_by_label("Filter the terms").clear()
    desk.button("Accept 2").wait_for()
    desk.rows.first.focus()
    press(desk, "a")
    desk.says("Accepted 2 entries")
    assert len(changes(desk)) == 1
    assert [len(concept(desk, name)["terms"]) for name in names] == [2, 2]
    press(desk, "u")
    desk.says("Undone")
    expect(desk.rows.get_by_role("img", name="accepted")).to_have_count(0)
    assert [len(concept(desk, name)["terms"]) for name in names] == [1, 1]
