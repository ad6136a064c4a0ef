"""Reviewing concepts in the page, and delivering those that are approved."""

from playwright.sync_api import expect

from termspace.termbase.formats import read_concepts


def test_a_concept_is_commented_on_approved_and_exported(desk):
    page = desk.page
    made = desk.colleague_edits(*({"create": {"terms": [{"text": text}]}} for text in ("zymurgy", "zymase")))
    desk.open(view="termbase", q="zym")
    desk.rows.first.press("c")
    page.get_by_label("Comment", exact=True).fill("Is <b>this</b> an enzyme?")
    desk.button("Add").click()
    expect(desk.group("Comments")).to_contain_text("Is <b>this</b> an enzyme?")
    desk.rows.first.press("a")
    expect(desk.rows.first).to_contain_text("1 comment · approved")
    desk.choose("draft: the state of zymurgy", "Reviewed")
    expect(desk.rows.last).to_contain_text("reviewed")

    page.get_by_label("Review state").select_option("approved")
    expect(desk.rows).to_have_count(1)
    with page.expect_download() as download:
        desk.choose("Export only: approved", "TBX-Basic")
    assert download.value.suggested_filename == "nature-basic-approved.tbx"
    [exported] = read_concepts(download.value.path().read_bytes(), "out.tbx", ["en"])
    assert (exported.terms[0].text, exported.notes) == ("zymase", ())
    desk.colleague_edits(*({"delete": id_} for id_ in made["change"]["concepts"]))
