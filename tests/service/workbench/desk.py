"""The workbench in a browser, and the service behind it as a colleague reaches it."""

import json
from dataclasses import dataclass
from urllib.parse import urlencode

from playwright.sync_api import Page, expect

from tests.support import Service


def call(service, method, **request):
    """`method` is such as Termbase/ListConcepts."""
    name, method = method.split("/")
    status, _, answer = service.http(f"termspace.v1.{name}Service/{method}", request)
    assert status == 200, answer
    return json.loads(answer)


@dataclass
class Desk:
    page: Page
    service: Service
    editor: str
    """No other test has this name, so its changes are this test's."""

    def open(self, space="toy", **place):
        self.page.goto(f"{self.service.url}?{urlencode({'space': space, **place})}")
        self.wait()

    def wait(self):
        expect(self.title).to_be_visible()
        expect(self.page.locator(".loading")).to_have_count(0)

    def ask(self, method, space="toy", **request):
        return call(self.service, method, space=space, **request)

    def changes(self):
        """Hers, oldest first."""
        return self.ask("Termbase/ListChanges", editor=self.editor, limit=100).get("changes", [])[::-1]

    def decisions(self):
        """Those of hers that stand, as (candidate, verdict)."""
        standing = [change for change in self.changes() if change["action"] == "decide" and change.get("stands")]
        return [(change["decision"]["related"], change["decision"]["verdict"][8:].lower()) for change in standing]

    def concept(self, term):
        (concept,) = self.ask("Termbase/ListConcepts", term=term)["concepts"]
        return concept

    def colleague_edits(self, *steps):
        return self.ask("Termbase/EditTermbase", editor="colleague", steps=steps)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def choose(self, menu, item):
        self.button(menu).click()
        self.page.get_by_role("menuitem", name=item).first.click()

    def group(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def says(self, text):
        expect(self.page.get_by_role("status")).to_contain_text(text)

    @property
    def title(self):
        return self.page.get_by_role("heading", level=1)

    @property
    def search(self):
        return self.page.get_by_role("search").get_by_role("combobox")

    @property
    def rows(self):
        return self.page.locator(".row")

    @property
    def selected(self):
        return self.page.locator(".selected > .line .term")

    def names(self):
        return self.rows.locator(".term").all_text_contents()
