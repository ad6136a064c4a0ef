"""The page hides nothing, at any width, and shows text as text."""

from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from termspace.store.database import Database
from termspace.store.evaluations import Evaluation, open_record
from tests.service.workbench.conftest import LONG_NAME
from tests.service.workbench.desk import Desk

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}
EVIDENCE = ["Sentences", "Related", "Equivalents", "Translations", "Concordance", "Collocates", "Compare", "Graph"]
CUT_OFF = """() => [...document.querySelectorAll("main :not(svg *, .unseen, option)")]
    .filter((one) => one.getBoundingClientRect().right > innerWidth
        || (one.matches(".term") && one.scrollWidth > one.clientWidth + 1))
    .map((one) => one.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module")
def nights(shared_site):
    """The default model is renamed on the third night, and `wide` is missing from the second."""
    scores = [{"narrow": 0.5, "wide": 0.4}, {"narrow": 0.5}, {"renamed": 0.3, "wide": 0.4}, {}]
    with Database(shared_site.dsn) as database, open_record(database, "toy") as record:
        for day, (status, night) in enumerate(zip(["pass", "pass", "regression", "unreachable"], scores, strict=True)):
            rows = [
                {"dataset": "gold", "ranking": ranking, "measure": "map", "value": value, "main": True}
                for ranking, value in night.items()
            ]
            run_at = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=day)
            record.add(Evaluation(run_at, status, "" if rows else "no answer", 1 if rows else 0, 0, rows))


def screens(desk):
    """Goes to each screen and dialog, and yields its name."""
    desk.open()
    yield "overview"
    for name in ["Documents", "Builds", "Terms", "Entries", "History", "Termbase", "To check", "Hierarchy"]:
        desk.link(name).click()
        yield name
    desk.button("Export").click()
    yield "a menu"
    desk.page.keyboard.press("Escape")
    desk.rows.first.click()
    for name in ["Import", "Link to a concept"]:
        desk.button(name).click()
        yield name
        desk.page.keyboard.press("Escape")
    desk.open(term="precipitation", other="rain", spread=1, unfolded=1)
    for name in EVIDENCE:
        desk.link(name).click()
        yield name
    desk.search.fill("ra")
    expect(desk.page.get_by_role("option", name="rain").first).to_be_visible()
    yield "completions"
    desk.link("Check").click()
    desk.page.get_by_role("textbox", name="Text in English").fill("The programme ends.")
    desk.page.get_by_role("textbox", name="Translation in French").fill("Le plan prend fin.")
    desk.button("Check").click()
    expect(desk.page.get_by_role("list", name="Findings")).to_be_visible()
    yield "a check"
    desk.open(view="new")
    yield "welcome"


@pytest.mark.usefixtures("nights")
@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (DESKTOP, "light"), (DESKTOP, "dark")])
def test_no_screen_runs_off_the_side_or_has_a_serious_barrier(desk, size, scheme):
    desk.page.set_viewport_size(size)
    desk.page.emulate_media(color_scheme=scheme)
    desk.page.add_init_script(Axe().axe_script)
    options = {"resultTypes": ["violations"], **({"runOnly": ["color-contrast"]} if scheme == "dark" else {})}
    faults = []
    for screen in screens(desk):
        desk.wait()
        violations = desk.page.evaluate("(options) => axe.run(options).then((all) => all.violations)", options)
        serious = [one for one in violations if one["impact"] in ("serious", "critical")]
        faults += [(screen, one["id"], one["nodes"][0]["html"]) for one in serious]
        faults += [(screen, "cut off", element) for element in desk.page.evaluate(CUT_OFF)]
    assert faults == []


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_candidate_is_whole_and_its_evidence_is_in_view_one_tab_away(desk, size):
    desk.page.set_viewport_size(size)
    desk.open(term="precipitation", tab="related", **{"more.synonym": 20})
    desk.rows.filter(has_text=LONG_NAME).click()
    expect(desk.selected).to_have_text(LONG_NAME)
    expect(desk.selected).to_be_in_viewport(ratio=1)
    expect(desk.button("Accept")).to_be_in_viewport()
    desk.page.keyboard.press("Tab")
    expect(desk.group("Details")).to_be_focused()


def test_every_reason_is_shown(desk):
    pair = {"term": "precipitation", "related": "rain", "relation": "RELATION_HIERARCHY"}
    answer = desk.ask("Termspace/Explain", **pair)
    answer["reasons"] = [{"text": f"reason {n}", "weight": 9 - n} for n in range(9)]
    desk.page.route("**/Explain", lambda route: route.fulfill(json=answer))
    desk.open(term="precipitation", tab="related", pick="hierarchy:rain")
    expect(desk.page.get_by_role("list", name="Reasons").get_by_role("listitem")).to_have_count(9)
    expect(desk.group("Details")).to_contain_text("Heavy precipitation such as rain and snow")


def test_unlikely_candidates_are_folded_and_an_empty_relation_says_so(desk):
    candidates = desk.ask("Termspace/Related", term="maple", relation="RELATION_DERIVATIVE")["candidates"]
    assert not any(candidate.get("likely") for candidate in candidates)
    desk.open(term="maple", tab="related")
    derivatives = desk.group("Derivatives")
    expect(derivatives).to_contain_text("No likely derivative")
    derivatives.get_by_role("button", name="Show unlikely").click()
    expect(derivatives.locator(".row")).to_have_count(len(candidates))


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_the_graph_has_every_neighbour_and_no_label_on_another(page, service, size):
    desk = Desk(page, service, "reader")
    nodes = desk.ask("Termspace/Graph", "speeches", term="job", kind="KIND_SYMMETRIC", k=20, depth=2)["nodes"]
    desk.page.set_viewport_size(size)
    desk.open("speeches", term="job", tab="graph", kind="symmetric", k=20)
    expect(desk.page.locator(".graph a")).to_have_text([node["term"] for node in nodes])
    boxes = desk.page.locator(".graph text").evaluate_all("(all) => all.map((one) => one.getBoundingClientRect())")
    assert len(boxes) > 71
    for one, other in combinations(boxes, 2):
        apart = one["right"] <= other["left"] or other["right"] <= one["left"]
        assert apart or one["bottom"] <= other["top"] or other["bottom"] <= one["top"]
    desk.page.locator(".graph text").nth(1).click()
    expect(desk.title).to_have_text(nodes[1]["term"])


@pytest.mark.usefixtures("nights")
def test_the_trend_follows_the_default_model_and_draws_no_line_over_a_gap(desk):
    desk.open(view="builds")
    expect(desk.page.get_by_role("main")).to_contain_text("the service was unreachable")
    expect(desk.page.locator(".build")).to_contain_text("a regression")
    default, wide = (line.get_attribute("d") for line in desk.page.locator(".sparkline path").all())
    assert (default.count("M"), default.count("L")) == (1, 2)
    assert (wide.count("M"), wide.count("L")) == (2, 0)


def test_the_tree_opens_by_key_and_stays_open(desk):
    desk.open(view="hierarchy")
    desk.rows.filter(has_text="programme").first.click()
    desk.page.keyboard.press("ArrowRight")
    expect(desk.rows.filter(has_text=LONG_NAME)).to_be_visible()
    desk.page.keyboard.press("ArrowDown")
    expect(desk.group("Details")).to_contain_text("A planned account")
    desk.page.wait_for_url("**inventory**")
    desk.page.reload()
    expect(desk.group("Details")).to_contain_text("A planned account")


def test_markup_in_the_corpus_the_termbase_and_the_address_shows_as_text(desk):
    desk.open(term="Hangar")
    examples = desk.page.get_by_role("list", name="Examples")
    expect(examples).to_contain_text("<script>window.broken = true</script> <img src=x>")
    expect(examples.locator("mark").first).to_have_text("hangar")
    desk.open(term="<img src=x>")
    expect(desk.title).to_have_text("<img src=x>")
    desk.button("Add to the termbase").click()
    expect(desk.group("English")).to_contain_text("<img src=x>")
    assert (desk.page.evaluate("window.broken"), desk.page.locator("main img, main script").count()) == (None, 0)
