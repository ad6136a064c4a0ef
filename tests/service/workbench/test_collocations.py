"""From a word sketch to its sentences, and into the entry."""

import pytest
from playwright.sync_api import expect

from tests.collocations.tagged import serve_tagged
from tests.service.workbench.desk import Desk


@pytest.fixture
def tagged(site):
    with serve_tagged(site) as service:
        yield service


def test_a_collocation_leads_to_its_lines_and_is_kept(page, tagged):
    page.add_init_script("localStorage.editor ??= 'ana'")
    desk = Desk(page, tagged, "ana")
    desk.open("en", term="effluent", tab="collocates")
    desk.link("effluent flows").click()
    page.get_by_role("combobox", name="View").select_option("left")
    lines = page.get_by_role("list", name="Occurrences").get_by_role("button")
    expect(lines).to_have_text(["Some effluent flows", "The effluent flows"])
    lines.first.click()
    expect(desk.button("Keep as context")).to_be_visible()

    def kept():
        return [
            field["value"] for field in desk.ask("Termbase/ListConcepts", "en")["concepts"][0]["terms"][0]["fields"]
        ]

    desk.link("Collocates").click()
    for wording in ("effluent flows", "volume of effluent"):
        desk.button(f"Keep “{wording}”").click()
        expect(desk.button(f"Keep “{wording}”")).to_have_attribute("aria-pressed", "true")
    assert kept() == ["effluent flows", "volume of effluent"]
    desk.button("Remove “effluent flows”").click()
    expect(desk.button("Keep “effluent flows”")).to_have_text("Keep")
    assert kept() == ["volume of effluent"]
