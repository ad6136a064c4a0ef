"""From an empty home to a delivered glossary, with no terminal after the first command."""

import io
import re
import zipfile

from playwright.sync_api import expect

from termspace.termbase.formats import read_concepts
from termspace.termbase.model import LinkKind, Status
from tests.service.workbench.desk import Desk
from tests.support import Site, sql, toy_text

BUILD_TIMEOUT = 400_000
CHARACTERS_OF_A_TEXT = 30_000
GLOSSARY = {"wind turbine": "éolienne", "rotor": "rotor", "blade": "pale"}


def start_project(desk, title, *languages):
    desk.page.goto(desk.service.url)
    expect(desk.title).to_have_text("Welcome to Termspace")
    desk.page.get_by_label("Project name").fill(title)
    for language in languages:
        desk.page.get_by_role("checkbox", name=language).check()
    start_without_encoder(desk)


def start_without_encoder(desk):
    """It is installed for the tests, so the page ticks it. Its model is too large for them."""
    encoder = desk.page.get_by_label("Use the multilingual encoder")
    expect(encoder).to_be_checked()
    encoder.uncheck()
    desk.button("Start the project").click()


def text_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def zipped(folder):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path in folder.iterdir():
            archive.write(path, path.name)
    return {"name": "texts.zip", "mimeType": "application/zip", "buffer": data.getvalue()}


def row(desk, term):
    return desk.rows.filter(has=desk.page.get_by_text(term, exact=True)).first


def open_entry(desk, term, evidence):
    desk.search.fill(term)
    desk.search.press("Enter")
    expect(desk.title).to_have_text(term)
    desk.link(evidence).click()
    desk.wait()


def sift(desk, terms):
    for term in terms:
        desk.page.get_by_role("searchbox").fill(term)
        desk.page.wait_for_function("(term) => new URLSearchParams(location.search).get('q') === term", arg=term)
        row(desk, term).click()
        desk.page.keyboard.press("a")
        desk.says(f"Accepted “{term}”")


def write_entry(desk, term, equivalent):
    """Gives the definition as the page shows it."""
    open_entry(desk, term, "Sentences")
    desk.button("Keep as definition").first.click()
    desk.says("Kept a definition")
    desk.button("Keep as context").last.click()
    desk.says("Kept a context")
    desk.group("English").get_by_role("button", name=f" of {term}").click()
    desk.page.get_by_role("menuitem", name="Preferred").click()
    expect(desk.group("English").get_by_role("button", name=f"preferred of {term}")).to_be_visible()

    desk.link("Equivalents").click()
    if term == equivalent:
        row(desk, equivalent).click()
        desk.button("Take as equivalent").click()
    else:
        desk.page.get_by_role("combobox", name="Type an equivalent").fill(equivalent)
        desk.page.keyboard.press("Enter")
    expect(desk.page.get_by_label("Concept", exact=True).get_by_role("group", name="French")).to_contain_text(
        equivalent
    )
    return desk.page.locator(".definition p").text_content()


def add_part(desk, whole, part):
    open_entry(desk, whole, "Related")
    desk.group("Broader and narrower").get_by_role("combobox").fill(part)
    desk.page.keyboard.press("Enter")
    desk.page.get_by_role("radio", name="a part of").check()
    desk.button("Save").click()
    desk.says(f"“{part}” as a part of")


def test_the_wind_texts_become_a_bilingual_glossary(page, shared_data, tmp_path):
    texts = {language: tmp_path / language for language in ("en", "fr")}
    for language, folder in texts.items():
        folder.mkdir()
        for path in (shared_data / "gold" / "acter" / language / "wind" / "texts").iterdir():
            (folder / path.name).write_text(path.read_text("utf-8")[:CHARACTERS_OF_A_TEXT], "utf-8")
    with Site(tmp_path, dsn="").serve() as service:
        desk = Desk(page, service, "")
        start_project(desk, "Wind energy", "English", "French")
        page.get_by_label("Add English documents").set_input_files(sorted(texts["en"].iterdir()))
        page.get_by_label("Add French documents").set_input_files(zipped(texts["fr"]))
        expect(page.get_by_role("progressbar").first).to_be_visible()
        expect(desk.link("Sift the terms")).to_have_count(2, timeout=BUILD_TIMEOUT)
        expect(page.locator(".files li")).to_have_text([re.compile(r"wind_.*\d words")] * 7)

        desk.link("Sift the terms").last.click()
        sift(desk, GLOSSARY.values())
        desk.link("English").click()
        sift(desk, GLOSSARY)
        definitions = {term: write_entry(desk, term, equivalent) for term, equivalent in GLOSSARY.items()}
        add_part(desk, "wind turbine", "rotor")
        add_part(desk, "rotor", "blade")

        desk.link("Termbase").click()
        expect(desk.rows).to_have_count(3)
        desk.link("Hierarchy").click()
        desk.button("Open wind turbine").click()
        desk.button("Open rotor").click()
        expect(desk.rows).to_contain_text(list(GLOSSARY))
        delivered = []
        for format_ in ("TBX", "Excel workbook"):
            with page.expect_download() as download:
                desk.choose("Export", format_)
            delivered.append(tmp_path / download.value.suggested_filename)
            download.value.save_as(delivered[-1])

    for path in delivered:
        concepts = read_concepts(path.read_bytes(), path.name, ["en"])
        english = {next(term for term in one.terms if term.status is Status.PREFERRED).text: one for one in concepts}
        assert (len(concepts), english.keys()) == (3, GLOSSARY.keys())
        for text, concept in english.items():
            assert GLOSSARY[text] in [term.text for term in concept.terms if term.language == "fr"]
            (definition,) = concept.definitions
            assert definition.text == definitions[text]
            assert re.search(r"wind_en_\d+\.txt", definition.source)
            assert sum(len(term.contexts) for term in concept.terms) == 1
        links = {(one.id, link.kind, link.target) for one in concepts for link in one.links}
        links |= {(target, kind.inverse, source) for source, kind, target in links}
        assert {(source, target) for source, kind, target in links if kind is LinkKind.PART} == {
            (english["wind turbine"].id, english["rotor"].id),
            (english["rotor"].id, english["blade"].id),
        }


def test_documents_are_added_and_removed_and_builds_cancelled_and_rolled_back(page, site):
    with site.serve() as service:
        desk = Desk(page, service, "")
        page.goto(service.url)
        page.get_by_label("Project name").fill("Toy")
        # Yoruba has no tagger to load, so its builds are quick.
        page.get_by_label("Another language").select_option("Yoruba")
        desk.button("Add").click()
        start_without_encoder(desk)
        chooser = page.get_by_label("Add Yoruba documents")
        chooser.set_input_files([text_file("<b>one.txt", toy_text()), text_file("broken.pdf", "no PDF")])
        desk.button("Cancel").click()
        expect(page.get_by_text("The build was cancelled")).to_be_visible()
        desk.button("Build").click()
        expect(desk.link("Sift the terms")).to_be_visible(timeout=BUILD_TIMEOUT)
        files = page.locator(".files li")
        expect(files).to_have_text([re.compile(r"<b>one.txt.*in English.*\d words"), re.compile("broken.pdf.*damaged")])
        expect(files.last.locator(".warning")).to_be_visible()

        desk.button("Remove broken.pdf").click()
        desk.button("Remove").click()
        chooser.set_input_files(text_file("two.txt", toy_text(seed=2)))
        expect(files).to_have_text([re.compile("one.txt"), re.compile("two.txt.*not read yet")])
        desk.button("Rebuild").click()
        desk.link("Builds").click()
        builds = page.locator(".build")
        expect(builds).to_have_count(2, timeout=BUILD_TIMEOUT)
        expect(builds.first).to_contain_text(re.compile("in use.*with two.txt · without broken.pdf"))
        desk.button("Use this build").click()
        page.get_by_role("dialog").get_by_role("button", name="Use this build").click()
        expect(builds.last).to_contain_text("in use")


def test_a_dropped_folder_arrives_whole_and_a_large_file_in_parts(page, site):
    large = bytes(range(256)) * 32_000
    files = {"job/law/act.txt": b"Law.", "job/press/act.txt": b"Press.", "job/.NET guide.txt": large}
    for name, content in (files | {"job/.git/HEAD": b"x", "job/Thumbs.db": b"x", "job/~$act.docx": b"x"}).items():
        site.write(name, content)
    with site.serve("--no-builds") as service:
        start_project(Desk(page, service, ""), "Dropped", "English")
        parts = []
        page.on("request", lambda request: request.url.endswith("/UploadFile") and parts.append(request))
        expect(page.locator(".drop")).to_be_visible()
        box = page.locator(".drop").bounding_box()
        browser = page.context.new_cdp_session(page)
        data = {"items": [], "files": [str(site.folder / "job")], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            browser.send(
                "Input.dispatchDragEvent", {"type": step, "x": box["x"] + 20, "y": box["y"] + 20, "data": data}
            )
        expect(page.locator(".files li")).to_have_count(3)
    assert len(parts) == 5
    assert dict(sql(site.dsn, "SELECT name, data FROM uploads")) == files
