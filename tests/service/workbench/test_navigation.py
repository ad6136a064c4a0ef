"""The page keeps her place."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from termspace.store.builds.listing import activate
from termspace.store.builds.pruning import prune
from termspace.store.builds.publishing import publish
from termspace.store.database import Database
from tests.service.workbench.desk import Desk
from tests.support import toy_text


def scrolled(desk):
    return desk.page.evaluate("Math.round(scrollY)")


def scroll_to(desk, top):
    desk.page.evaluate("(top) => new Promise((done) => { onscrollend = done; scrollTo(0, top); })", top)


def test_an_editors_address_opens_the_term_however_it_is_inflected(desk):
    requests = []
    desk.page.on("request", lambda request: requests.append(request.url))
    desk.page.goto(f"{desk.service.url}?space=toy&term=%20Precipitation")
    expect(desk.title).to_have_text("precipitation")
    expect(desk.page.get_by_role("list", name="Definitions")).to_contain_text("the water that falls")
    assert all(url.startswith(desk.service.url) for url in requests)


def test_back_reload_and_a_pasted_link_keep_the_selection_filters_comparison_and_graph(desk):
    desk.open(term="rain")
    desk.link("Related").click()
    desk.page.get_by_label("Single words").check()
    desk.group("Same frame").get_by_role("button", name=re.compile("Show")).click()
    row = desk.group("Same frame").locator(".row").nth(6)
    row.click()
    name = row.locator(".term").text_content()
    desk.page.keyboard.press("c")
    expect(desk.page.get_by_text(f"Only {name}")).to_be_visible()
    desk.link("Graph").click()
    desk.page.get_by_label("Kind of graph").select_option("mutual")
    expect(desk.page).to_have_url(re.compile("kind=mutual"))

    desk.page.reload()
    expect(desk.page.get_by_label("Kind of graph")).to_have_value("mutual")
    desk.page.go_back()
    expect(desk.page.get_by_text(f"Only {name}")).to_be_visible()
    desk.page.go_back()
    pasted = desk.page.context.new_page()
    pasted.goto(desk.page.url)
    for page in (desk.page, pasted):
        expect(page.get_by_label("Single words")).to_be_checked()
        expect(page.get_by_role("group", name="Same frame").locator(".selected .term")).to_have_text(name)


def test_more_stays_where_she_is_recovers_from_failure_and_outlives_a_reload(desk):
    desk.open(view="terms", state="unspecified")
    desk.rows.first.click()
    desk.page.route("**/ListTermCandidates", lambda route: route.abort())
    desk.button("Show more").click()
    expect(desk.page.get_by_role("alert")).to_contain_text("does not answer")
    desk.page.unroute("**/ListTermCandidates")
    before = scrolled(desk)
    desk.button("Show more").click()
    expect(desk.rows).to_have_count(200)
    assert scrolled(desk) == before > 2000

    desk.rows.nth(150).click()
    name = desk.selected.text_content()
    expect(desk.page).to_have_url(re.compile("rows=200"))
    desk.page.wait_for_function("(name) => new URLSearchParams(location.search).get('pick') === name", arg=name)
    desk.page.reload()
    expect(desk.selected).to_have_text(name)
    expect(desk.selected).to_be_in_viewport()


def test_each_tab_and_each_term_has_its_own_scroll_position(desk):
    desk.open(term="rain", tab="concordance")
    scroll_to(desk, 500)
    desk.link("Sentences").dispatch_event("click")
    expect(desk.page.get_by_role("list", name="Examples")).to_be_visible()
    assert scrolled(desk) == 0
    desk.link("Concordance").click()
    desk.page.wait_for_function("() => scrollY === 500")
    desk.page.keyboard.type("/snow\n")
    expect(desk.title).to_have_text("snow")
    desk.wait()
    assert scrolled(desk) == 0
    desk.page.go_back()
    desk.page.wait_for_function("() => scrollY === 500")


def test_a_slow_completion_never_replaces_what_she_typed(desk):
    desk.open()
    desk.search.fill("ra")
    expect(desk.page.get_by_role("option", name="rain").first).to_be_visible()
    held = []
    desk.page.route("**/Complete", lambda route: held.append(route))
    desk.search.press("ArrowDown")
    desk.page.keyboard.type("dar\n")
    expect(desk.title).to_have_text("radar")
    for route in held:
        route.continue_()
    expect(desk.page.get_by_role("listbox")).to_be_hidden()


def test_switching_space_keeps_the_screen_and_an_unknown_space_is_named(desk):
    desk.open(view="terms", length="one")
    desk.link("French").click()
    expect(desk.page).to_have_url(re.compile("space=toy-fr&view=terms&length=one"))
    expect(desk.rows.get_by_text("pluie", exact=True)).to_be_visible()
    desk.open(space="gone", term="rain")
    expect(desk.title).to_have_text("No space named “gone”")
    expect(desk.page.get_by_role("banner")).not_to_contain_text("nature", use_inner_text=True)


def test_switching_language_on_an_entry_opens_its_preferred_equivalent(desk):
    french = [
        {"text": "mer", "language": "fr"},
        {"text": "océan", "language": "fr", "status": "TERM_STATUS_PREFERRED"},
    ]
    desk.colleague_edits({"create": {"terms": [{"text": "ocean"}, *french]}})
    desk.open(term="ocean", tab="concordance")
    desk.link("French").click()
    expect(desk.title).to_have_text("océan")
    expect(desk.page.get_by_role("list", name="Sentences")).to_contain_text("Un océan couvre")


def test_the_evidence_is_a_few_keys_from_the_search(desk):
    desk.open(term="programme")
    desk.search.focus()
    for _ in range(3):
        desk.page.keyboard.press("Tab")
    expect(desk.link("Related")).to_be_focused()


def test_where_it_occurs_has_only_the_files_with_both_words(desk):
    files = desk.page.locator(".spread li button")
    desk.open(term="rain", tab="concordance", spread=1)
    expect(files).to_have_text(["notes.txt", "text.txt"])
    desk.page.get_by_role("searchbox", name="With another word").fill("precipitation")
    expect(files).to_have_text(["notes.txt"])


def test_a_missing_term_is_explained_once_and_its_suggestions_are_links(desk):
    desk.open(term="precipitaton")
    expect(desk.page.locator(".empty p")).to_have_text("'precipitaton' is not in the corpus.")
    expect(desk.link("precipitation")).to_be_visible()


def test_an_open_page_outlives_a_prune_and_a_new_space_does_not_take_over(page, site):
    site.build()
    with site.serve("--no-builds") as service, Database(site.dsn) as database:
        desk = Desk(page, service, "")
        desk.open(term="rain", tab="concordance")
        sentences = page.get_by_role("list", name="Sentences").get_by_role("listitem")
        expect(sentences).to_have_count(20)
        # She acts before the page has learnt of the new build.
        held = []
        page.route("**/ListProjects", lambda route: held.append(route))
        site.build(toy_text(seed=7, sentences=1500))
        assert prune(database, "toy", keep=0)
        desk.button("Show more").click()
        expect(sentences).to_have_count(40)
        expect(sentences.first).to_contain_text("year 7")

        site.build(space="aardvark")
        fresh = page.context.browser.new_page()
        fresh.goto(service.url)
        expect(fresh.get_by_role("heading", level=1)).to_have_text("toy")
        fresh.close()


def test_a_preliminary_build_is_marked_and_gives_way_to_the_full_one(page, site):
    with Database(site.dsn) as database:
        activate(database, "toy", publish(database, replace(site.make(), preliminary=True)))
    with site.serve("--no-builds") as service:
        desk = Desk(page, service, "")
        desk.open(term="rain", tab="concordance")
        expect(page.get_by_text("Preliminary results.")).to_be_visible()
        sifting = Desk(page.context.new_page(), service, "")
        sifting.open(view="terms")
        site.build(toy_text(seed=7))
        sifting.says("A new build has replaced the list")
        expect(page.get_by_text("Preliminary results.")).to_be_hidden()
        expect(page.get_by_role("list", name="Sentences")).to_contain_text("year 7")
