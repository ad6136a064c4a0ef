"""Who may do what, and how she can tell."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

from playwright.sync_api import expect

from termspace.store.database import Database
from termspace.store.tokens import Scope, create_token
from tests.service.workbench.desk import Desk


def test_she_sees_who_is_signed_in_and_a_reader_gets_no_live_buttons(page, site):
    site.build()
    with Database(site.dsn) as database:
        reader = create_token(database, "reader", Scope("toy"), may_edit=False)
        editor = create_token(database, "first editor", Scope("toy"), may_edit=True)
    with site.serve("--no-builds") as service:
        desk = Desk(page, service, "first editor")
        writes = []
        page.on("request", lambda request: request.url.endswith(("/Decide", "/Sift")) and writes.append(request))
        desk.open(term="rain", tab="related", **{"more.synonym": 20})
        page.get_by_label("Token").fill(reader)
        page.keyboard.press("Enter")
        expect(desk.button("reader read only")).to_be_visible()
        for screen in (None, "Terms"):
            if screen:
                desk.link(screen).click()
                expect(desk.title).to_have_text(screen)
            desk.rows.first.click()
            page.keyboard.type("ar")
            expect(page.get_by_role("button", name="Accept")).to_have_count(0)
            expect(page.get_by_role("main").get_by_role("combobox", name="Add")).to_have_count(0)
        assert writes == []

        desk.choose("reader read only", "Change token")
        page.get_by_label("Token", exact=True).fill(editor)
        page.keyboard.press("Enter")
        desk.button("Accept").click()
        desk.says("Accepted")
        desk.link("History").click()
        expect(page.get_by_role("list", name="Changes")).to_contain_text("first editor")
        desk.choose("first editor", "Sign out")
        expect(desk.title).to_have_text("Sign in")


def test_an_allowed_origin_can_read_but_not_decide(page, site):
    site.build()
    site.write("editor/index.html", "<title>An editor</title>")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.folder / "editor")) as editor:
        threading.Thread(target=editor.serve_forever, daemon=True).start()
        with site.serve("--no-builds", "--allow-origin", f"http://127.0.0.1:{editor.server_port}") as service:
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
