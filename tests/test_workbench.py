import os
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from termspace.store.database import Database
from termspace.store.tokens import Scope, create_token

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []


def test_search_evidence_and_graph(page, service):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(service.url)
    page.get_by_role("combobox", name="Search for a term").press_sequentially("precip")
    page.get_by_role("option", name="precipitation").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("precipitation")
    assert page.url.endswith("term=precipitation")
    page.get_by_role("listbox", name="Broader and narrower").get_by_text("rain", exact=True).click()
    expect(page.get_by_label("Evidence")).to_contain_text("Heavy precipitation such as rain and snow")
    page.keyboard.press("c")
    expect(page.get_by_role("tabpanel")).to_contain_text("Only rain")
    page.get_by_role("tab", name="Graph").click()
    neighbour = page.locator(".depth-1").first
    name = neighbour.text_content()
    neighbour.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    assert all(url.startswith(service.url) for url in requests)


def test_markup_in_the_corpus_and_the_address_shows_as_text(page, service):
    page.goto(f"{service.url}?term=Hangar")
    expect(page.get_by_role("tabpanel")).to_contain_text("<script>window.broken = true</script> <img src=x>")
    expect(page.get_by_role("tabpanel").locator("mark").first).to_have_text("hangar")
    assert (page.evaluate("window.broken"), page.locator("main img, main script").count()) == (None, 0)
    page.goto(f"{service.url}?term=<i>x</i>")
    expect(page.get_by_role("heading", level=1)).to_have_text("No entry for “<i>x</i>”")


def test_decisions_by_keyboard_survive_a_reload_and_are_exported(page, site):
    site.build()
    with Database(site.dsn) as database:
        token = create_token(database, "first editor", Scope("toy"), may_edit=True)
    with site.serve() as service:
        page.goto(f"{service.url}?term=rain")
        page.get_by_label("Token").fill(token)
        page.keyboard.press("Enter")
        rows = page.get_by_role("listbox", name="Synonyms").get_by_role("option")
        expect(rows.first).to_be_focused()
        names = rows.locator(".term").all_text_contents()
        for key in "arnau":
            page.keyboard.press(key)
        expect(page.get_by_role("status")).to_contain_text("undone")
        page.reload()
        expect(rows.locator(".verdict")).to_have_text(["✓", "✕", "→"] + [""] * 17)
        with page.expect_download() as download:
            page.get_by_label("Export").select_option("csv")
        assert Path(download.value.path()).read_text("utf-8-sig").split()[1:] == [
            f"rain,{names[0]},synonym",
            f"rain,{names[2]},narrower",
        ]
        page.get_by_role("link", name="Decisions").click()
        expect(page.get_by_role("table")).to_contain_text("undone by first editor")
        page.get_by_role("link", name="Builds").click()
        expect(page.get_by_role("table")).to_contain_text("1 active")


def test_an_allowed_origin_can_read_but_not_decide(page, site):
    site.build()
    site.write("editor/index.html", "<title>An editor</title>")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.folder / "editor")) as editor:
        threading.Thread(target=editor.serve_forever, daemon=True).start()
        with site.serve("--allow-origin", f"http://127.0.0.1:{editor.server_port}") as service:
            ask = """([url, body]) => fetch(url, {
                method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body),
            }).then((response) => response.json(), () => "blocked")"""
            base = f"{service.url}termspace.v1.TermspaceService/"
            page.goto(f"http://127.0.0.1:{editor.server_port}/")
            assert page.evaluate(ask, [base + "Neighbours", {"term": "rain"}])["term"] == "rain"
            assert page.evaluate(ask, [base + "Undo", {"id": 1}])["code"] == "permission_denied"
            page.goto(f"http://localhost:{editor.server_port}/")
            assert page.evaluate(ask, [base + "Neighbours", {"term": "rain"}]) == "blocked"
        editor.shutdown()
