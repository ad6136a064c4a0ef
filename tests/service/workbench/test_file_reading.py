"""Seeing how a file was read, and correcting that, in the page and by flags."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

UNKNOWN = "Bee words\nWord;Mot;Gloss\nrequeen;remérer;To give a new queen.\n".encode("cp1252")


def test_a_table_with_unknown_headings_is_corrected_in_the_page(desk):
    page = desk.page
    page.add_init_script(Axe().axe_script)
    desk.open(view="termbase")
    desk.button("Import").click()
    page.locator("dialog [type=file]").set_input_files({"name": "bees.csv", "mimeType": "text/csv", "buffer": UNKNOWN})
    expect(page.get_by_role("alert")).to_contain_text("no header names them")
    expect(page.get_by_label("Encoding")).to_have_value("windows-1252")

    page.get_by_label("Headings on line").fill("2")
    page.keyboard.press("Tab")
    page.get_by_label("Meaning of Word").select_option("term")
    page.get_by_label("Meaning of Mot").select_option("term")
    page.get_by_label("Language of Mot").select_option("fr")
    page.get_by_label("Meaning of Gloss").select_option("definition")
    expect(page.get_by_text("Lines above the table are left out: line 1, 'Bee words'")).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text("1 new concept")
    assert page.evaluate("axe.run('dialog')")["violations"] == []
    page.get_by_role("dialog").get_by_role("button", name="Import", exact=True).click()
    desk.says("bees.csv")

    concept = desk.concept("requeen")
    assert [(term["text"], term["language"]) for term in concept["terms"]] == [("requeen", "en"), ("remérer", "fr")]
    assert [definition["text"] for definition in concept["definitions"]] == ["To give a new queen."]
    desk.ask("Termbase/UndoChange", id=desk.changes()[-1]["id"], editor=desk.editor)


def test_the_same_by_flags(shared_site, shared_service):
    (shared_site.folder / "bees.csv").write_bytes(UNKNOWN.replace(b"requeen", b"re-queen"))
    command = ["termspace", "import", "bees.csv", "--dry-run", "--space", "toy", "--address", shared_service.address]
    refusal = shared_site.run(*command, "--header", "2", "--column", "Word=other", status=1)
    assert all(text in refusal for text in ("windows-1252", "remérer", "--column B=term:fr", "no heading names"))

    flags = ["--column", "Word=term", "--column", "B=term:French", "--column", "Gloss=ignore", "--json"]
    [sheet] = json.loads(shared_site.run(*command, *flags))["reading"]["sheets"]
    assert [(each["meaning"], each.get("language", "")) for each in sheet["columns"]] == [
        ("term", "en"),
        ("term", "fr"),
        ("ignore", ""),
    ]
