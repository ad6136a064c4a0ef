"""Removing documents, and deleting a project."""

from playwright.sync_api import expect

from tests.released import restore_released
from tests.service.workbench.desk import Desk


def test_she_removes_all_documents_and_then_deletes_the_project(page, site):
    token = restore_released(site.dsn, "dda2b09")["owner"]
    page.add_init_script(f"localStorage.token = {token!r}")
    with site.serve("--no-builds") as service:
        desk = Desk(page, service, "owner")
        desk.open("wind-en", view="documents")
        english = page.get_by_role("region", name="English")
        expect(english).to_contain_text("Ready")
        english.get_by_role("button", name="Remove all").click()
        desk.button("Remove").click()
        expect(english).to_contain_text("There are no documents")
        expect(english).not_to_contain_text("Ready")

        desk.button("Delete project").click()
        dialog = page.get_by_role("dialog")
        expect(dialog).to_contain_text("27 concepts")
        dialog.get_by_role("textbox").fill("water")
        page.keyboard.press("Enter")
        expect(dialog.get_by_role("alert")).to_contain_text("“Wind”")
        dialog.get_by_role("textbox").fill("wind")
        desk.button("Delete the project").click()
        expect(dialog).to_have_count(0)
        page.wait_for_url("**/?space=imported")
