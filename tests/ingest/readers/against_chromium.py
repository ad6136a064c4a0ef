"""Measure the HTML reader against Chromium, on pages drawn at random from Debian's documentation packages.

    python tests/ingest/readers/against_chromium.py /usr/share SEED

Chromium says which words are in each maker's main content and which lines are its menus. It is no test, as the pages
are not in the repository.
"""

import random
import re
import shutil
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from ingest.readers import ReadOptions, read_documents

PAGES_OF_A_MAKER = 5


class Maker(NamedTuple):
    pages: str
    main: str
    menus: str


MAKERS = {
    "python3.11-doc (Sphinx)": Maker(
        "doc/python3.11/html/*/*.html", "[role=main]", ".related, .sphinxsidebar, .mobile-nav, .footer"
    ),
    "postgresql-doc-15 (DocBook)": Maker("doc/postgresql-doc-15/html/*.html", "body", ".navheader, .navfooter"),
    "debian-handbook (Publican)": Maker("doc/debian-handbook/html/fr-FR/*.html", "body", "#banner, #title, .docnav"),
    "apache2-doc (its own)": Maker(
        "doc/apache2-doc/manual/en/*/*.html",
        "#page-content",
        "#page-header, #path, #quickview, .toplang, .bottomlang, #footer",
    ),
    "sqlite3-doc (its own)": Maker("doc/sqlite3/*.html", "body", ".menu, .searchmenu"),
    "git-doc (AsciiDoc)": Maker("doc/git-doc/git-*.html", "#header, #content", "#footer"),
    "nodejs-doc (its own)": Maker("doc/nodejs/api/*.html", "#apicontent", "#column2, #gtoc"),
    "libeigen3-doc (Doxygen)": Maker("doc/libeigen3-dev/html/T*.html", ".header, .contents", "#side-nav, .navpath"),
    "libglib2.0-doc (GTK-Doc)": Maker("gtk-doc/html/glib/*.html", "body", "table.navigation, .footer"),
    "python-markdown-doc (MkDocs)": Maker(
        "doc/python-markdown-doc/docs/*/*.html", "[role=main]", ".related, .sphinxsidebar, .footer"
    ),
    "gettext-doc (texi2html)": Maker("doc/gettext/gettext_[0-9]*.html", "body", "table[cellpadding='1']"),
}

SHOWN = """([main, menus]) => {
  const text = (selector) => [...document.querySelectorAll(selector)].map((block) => block.innerText).join("\\n");
  document.querySelectorAll("section").forEach((section) => (section.style.contentVisibility = "visible"));
  const menuText = text(menus);
  document.querySelectorAll(menus).forEach((menu) => menu.remove());
  return [text(main), menuText];
}"""


def words(text):
    return re.findall(r"\w+", text.lower())


def measure(page, path, maker):
    """The words of the main content, those of them that were not read, and the menus' lines that were."""
    page.goto(path.resolve().as_uri())
    main, menus = page.evaluate(SHOWN, [maker.main, maker.menus])
    [document] = read_documents(path, ReadOptions(), "en")
    shown = Counter(words(main))
    read = Counter(words(" ".join(document.paragraphs)))
    cells = {tuple(words(cell)) for text in document.paragraphs for cell in (text, *text.split(" | "))}
    menu_lines = {tuple(words(line)) for line in re.split("[\n\t]", menus)}
    surplus = read - shown
    return shown, shown - read, [line for line in menu_lines & cells if line and all(map(surplus.get, line))]


def main(root, seed):
    generator = random.Random(seed)
    totals = Counter()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(offline=True)
        for name, maker in MAKERS.items():
            for path in generator.sample(sorted(root.glob(maker.pages)), PAGES_OF_A_MAKER):
                shown, missed, menus = measure(page, path, maker)
                share = 1 - missed.total() / shown.total()
                totals.update(pages=1, words=shown.total(), missed=missed.total(), menu_lines=len(menus))
                totals.update(pages_under_98=int(share < 0.98))
                print(f"{name:28} {path.name:40} {shown.total():7} {share:7.2%}", *menus, list(missed)[:8])
    print(dict(totals), f"{1 - totals['missed'] / totals['words']:.2%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
