"""A page gives all of the text that a browser shows, and none of its menus."""

import pytest

from tests.ingest.readers.support import documents, paragraphs

RULE = "Each operator shall keep a record of every inspection."
LINKS = '<a href="/">Home</a> <a href="/news">Latest news</a> <a href="/contact">Contact us</a>'
NAMES = "competent-authorities social-impact market-share related-acts navigation-aids navigation comments menu-labels"


@pytest.fixture
def read(write):
    return lambda body, **options: paragraphs(write("a.html", body), **options)


@pytest.mark.parametrize("wrapper", ["main", "article", "div"])
@pytest.mark.parametrize("tag", ["section", "div"])
def test_no_section_is_lost_for_its_name(read, wrapper, tag):
    names = NAMES.split()
    section = '<{0} id="{1}" class="{1}"><h2>{1}</h2><p>' + RULE + ' <a href="/x">See more.</a></p></{0}>'
    body = "".join(section.format(tag, name) for name in names)
    assert read(f"<{wrapper}>{body}</{wrapper}>") == [text for name in names for text in (name, f"{RULE} See more.")]


def test_captions_asides_and_folds_are_read(read):
    body = f"""<main><p>{RULE}</p><figure><img src="a.png"><figcaption>A weir</figcaption></figure>
        <aside>Weirs slow a river.</aside><table><caption>Limits</caption><tr><td>lead<td>5</table>
        <details><summary>Why?</summary>To trace faults.</details><div role="tabpanel" hidden>Second tab</div></main>
        <aside><p>A weir is a low dam across a river.</p><p>{LINKS}</p></aside>"""
    assert read(body) == [
        *(RULE, "A weir", "Weirs slow a river.", "Limits", "lead | 5", "Why?", "To trace faults.", "Second tab"),
        "A weir is a low dam across a river.",
    ]


@pytest.mark.parametrize(
    "page",
    [
        "<nav>{links}</nav>{text}<footer><p>All rights are reserved by the owner of this site.</p></footer>",
        "<div>{links}</div>{text}<ul><li><a href='/a'>Privacy</a><li><a href='/b'>Terms</a></ul>",
        "<table><tr><td>{links}</td><td>{text}</td></tr></table>",
        "<div class='navheader'>Chapter 3 {links}</div>{text}<p>Next: <a rel='next' href='b'>Fees and fines</a></p>",
        "<header>The Agency {links}</header><main>{text}</main><div>Follow us for more of the same.</div>",
        "<div class='cookie-banner'>We use cookies to make this site work.</div>{text}",
        "{text}<table><tr><td>[<a href='a'>Top</a>]<td>[<a href='b'>Up</a>]<td><td>[<a href='c'>?</a>]</table>",
        "<main><ul class='breadcrumbs'><li>{links}</ul>{text}</main>",
    ],
)
def test_menus_are_left_out(read, page):
    assert read(page.format(links=LINKS, text=f"<h1>Records</h1><p>{RULE}</p>")) == ["Records", RULE]


def test_the_author_s_own_links_stay(read):
    body = f"<p>{RULE}</p><ul><li><a href='a'>Form A</a></ul><p>{RULE}</p><h2>See also</h2><p><a href='b'>Fees</a></p>"
    assert read(body) == [RULE, "Form A", RULE, "See also", "Fees"]


def test_what_a_browser_hides_is_not_read(read):
    body = f"""<script>let a = "<p>Code</p>"</script><noscript>Enable scripts.</noscript><p hidden>Draft</p>
        <p style="display: none">Old</p><template><p>Row</p></template><h2>Fees<a href="#fees">¶</a></h2>
        <p>{RULE}<sup><a href="#n1">1</a></sup><svg><title>Icon</title></svg></p>"""
    assert read(body) == ["Fees", RULE]


def test_a_page_that_a_script_would_unveil_is_read(read):
    assert read(f"<div style='display:none'><p>{RULE}</p></div>") == [RULE]


@pytest.mark.parametrize("opening", ['<font size="{}"><p>', '<p><font size="{}">', "<div id='d{}'>"])
def test_unclosed_tags_lose_nothing(read, opening):
    texts = [f"Rule {number} applies." for number in range(600)]
    assert read("".join(opening.format(number) + text for number, text in enumerate(texts))) == texts


def test_text_after_a_huge_inline_image_is_read(read):
    image = f'<img src="data:image/png;base64,{"A" * 11_000_000}">'
    page = f'<meta charset="iso-8859-1"><p>Before.</p>{image}<p>Après l’image.</p>'
    assert read(page.encode("cp1252"), language="fr") == ["Before.", "Après l’image."]


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("iso-8859-1", "cp1252"), ("us-ascii", "cp1252"), ("", "cp1252"), ("iso-8859-1", "utf-8"), ("utf-16", "utf-8")],
)
def test_a_page_is_decoded_as_it_was_saved(read, declared, encoding):
    text = "C’est l’arrêt qui met en œuvre la règle générale du marché."
    meta = f'<meta http-equiv="Content-Type" content="text/html; charset={declared}">' if declared else ""
    assert read(f"{meta}<p>{text}</p>".encode(encoding), language="fr") == [text]


def test_a_line_break_ends_a_paragraph_but_not_a_sentence(read):
    assert read("<p>Fees<br>The fee is due<br>each year.</p>") == ["Fees", "The fee is due each year."]


def test_xhtml_may_close_any_tag_at_once(write):
    page = f'<?xml version="1.0"?><html><head><title/><script src="a.js"/></head><body><p>{RULE}</p></body></html>'
    assert [document.paragraphs for document in documents(write("a.xhtml", page))] == [[RULE]]
