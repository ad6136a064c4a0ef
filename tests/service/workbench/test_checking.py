"""The screen that checks a text."""

import openpyxl
from playwright.sync_api import expect


def test_a_pasted_text_and_a_dropped_translation_are_checked_and_the_report_is_kept(desk, tmp_path):
    terms = [
        {"text": "zeppelin"},
        {"text": "air barge", "status": "TERM_STATUS_DEPRECATED"},
        {"text": "dirigeable", "language": "fr"},
    ]
    desk.colleague_edits({"create": {"terms": terms}})
    desk.open(view="checking")
    desk.page.get_by_role("textbox", name="Text in English").fill("😀 <b>Zeppelins</b> fly.\nThe air barge lands.")
    translation = "😀 Les <b>ballons</b> volent.\n\nLe dirigeable se pose.".encode()
    chooser = desk.group("Translation in French").locator("[type=file]")
    chooser.set_input_files({"name": "fr.txt", "mimeType": "text/plain", "buffer": translation})
    desk.button("Check").click()
    findings = desk.page.get_by_role("list", name="Findings").get_by_role("listitem")
    expect(findings).to_contain_text(["lacks “dirigeable”", "“air barge” is deprecated: use “zeppelin”"])
    expect(findings.first).to_contain_text("Les <b>ballons</b> volent.")
    expect(desk.page.get_by_role("list", name="Segments").locator("mark")).to_have_text(["Zeppelins", "air barge"])

    desk.link("Zeppelins").click()
    expect(desk.title).to_have_text("zeppelin")
    desk.page.go_back()
    expect(findings).to_have_count(2)
    with desk.page.expect_download() as download:
        desk.button("Save as a workbook").click()
    download.value.save_as(tmp_path / "report.xlsx")
    rows = openpyxl.load_workbook(tmp_path / "report.xlsx").active.values
    assert [row[2] for row in rows] == ["found", "Zeppelins", "air barge"]
