"""From two uploads to an equivalent with both contexts, and to a checked translation."""

from playwright.sync_api import expect

from tests.service.workbench.desk import Desk
from tests.service.workbench.test_commission import BUILD_TIMEOUT, open_entry, row, start_without_encoder, text_file
from tests.translations.commission import ENGLISH, FRENCH, PAIRS, SPECIAL

# Neither language has a tagger to load, so the builds are quick.
LANGUAGES = {"Yoruba": ENGLISH, "Zulu": FRENCH}


def test_two_uploads_lead_to_an_equivalent_with_both_contexts_and_to_a_checked_translation(page, site):
    with site.serve() as service:
        desk = Desk(page, service, "")
        page.goto(service.url)
        for language in LANGUAGES:
            page.get_by_label("Another language").select_option(language)
            desk.button("Add").click()
        page.get_by_label("Project name").fill("Water")
        start_without_encoder(desk)
        for language, documents in LANGUAGES.items():
            files = [text_file(name, "\n\n".join(lines)) for name, lines in documents.items()]
            page.get_by_label(f"Add {language} documents").set_input_files(files)
        expect(desk.link("Sift the terms")).to_have_count(2, timeout=BUILD_TIMEOUT)

        desk.link("Pairs").click()
        pairs = page.get_by_role("list", name="Pairs of documents").get_by_role("listitem")
        expect(pairs).to_contain_text([*map("".join, PAIRS), "memo.txtNo translation", "No translationnote.txt"])
        desk.button("Change waste.txt").click()
        page.get_by_role("dialog").get_by_role("combobox").fill("")
        desk.button("Save").click()
        expect(pairs.filter(has_text="waste.txt")).to_contain_text("No translation")
        desk.button("Reset waste.txt").click()
        expect(pairs.filter(has_text="waste.txt")).to_contain_text("60 sentence pairs, 100% aligned")
        with page.expect_download() as download:
            desk.button("Export as TMX").click()
        assert SPECIAL[0][1] in download.value.path().read_text()

        open_entry(desk, "holding tank", "Translations")
        desk.button("réservoir étanche").click()
        marks = page.get_by_role("list", name="Translated sentences").locator("mark")
        expect(marks).to_have_text(["holding tank", "réservoir étanche"] * 2)

        desk.link("Equivalents").click()
        row(desk, "citerne de retenue").click()
        desk.button("Take as equivalent").click()
        desk.says("with both contexts")
        [concept] = desk.ask("Termbase/ListConcepts", space="water-yo", term="holding tank")["concepts"]
        [ours], [theirs] = (term["contexts"] for term in concept["terms"])
        assert (ours["text"], theirs["text"]) in PAIRS[ours["source"], theirs["source"]]
        assert "citerne de retenue" in theirs["text"]

        desk.open("water-yo", view="checking")
        page.get_by_role("textbox", name="Text in Yoruba").fill(f"{ours['text']}\n{SPECIAL[0][0]}")
        page.get_by_role("textbox", name="Translation in Zulu").fill(f"{theirs['text']}\n{SPECIAL[0][1]}")
        desk.button("Check").click()
        findings = page.get_by_role("list", name="Findings").get_by_role("listitem")
        expect(findings).to_have_count(1)
        expect(findings).to_contain_text("lacks “citerne de retenue”")
        expect(findings).to_contain_text("réservoir étanche")
