"""The glossary that a client reads, and exports of one subject."""

import io

import docx
import pytest
from lxml import html

from termspace import InvalidInputError
from termspace.termbase.formats import FORMATS, write_concepts
from termspace.termbase.formats.glossary.alphabet import sort_key
from termspace.termbase.formats.selecting import selected
from tests.termbase.formats.support import read

BEES = read(
    """Subject,English,English synonyms,English deprecated,French,French gender,Definition,Definition source,Part of
Tools,hive,<b>box</b>,skep,ruche,feminine,A home for bees.,Handbook,
Tools; Wax,frame,,,cadre,,Holds a comb.,Handbook,hive
Wax,,,,étagère,,,,frame
"""
).concepts
EXPECTED = """\
Entries
F
1 frame
Holds a comb. [1]
FR cadre
Subject: Tools; Wax · Part of: hive 2 · Parts: étagère 3
H
2 hive
Also: <b>box</b>
Do not use: skep
A home for bees. [1]
FR ruche fem.
Subject: Tools · Parts: frame 1
In other languages only
3 étagère FR
Subject: Wax · Part of: frame 1
Index: English
B
<b>box</b> → hive 2
F
frame 1
H
hive 2
S
skep → hive 2
Index: French
C
cadre 1
E
étagère 3
R
ruche 2
Hierarchy
hive 2
– frame 1 part
– étagère 3 part
Sources
[1] Handbook""".splitlines()


def plain(texts):
    return [" ".join(text.split()) for text in texts if text.strip()]


def test_the_word_file():
    document = docx.Document(io.BytesIO(write_concepts(BEES, "docx", ["en"], "Bees")))
    assert plain(each.text for each in document.paragraphs) == ["Bees", "Glossary · English – French", *EXPECTED]
    anchors = document.element.xpath("//w:bookmarkStart/@w:name")
    assert set(document.element.xpath("//w:hyperlink/@w:anchor")) == set(anchors)


def test_the_web_page():
    page = html.fromstring(write_concepts(BEES, "html", ["en"], "<i>Bees</i>"))
    for margin in page.find_class("margin"):
        margin.tail = f" {margin.tail or ''}"
    assert plain(each.text_content() for each in page.xpath("//main//*[self::h2 or self::h3 or self::p]")) == EXPECTED
    assert page.findtext(".//h1") == "<i>Bees</i>"
    assert {href[1:] for href in page.xpath("//@href")} == set(page.xpath("//@id"))


def test_a_glossary_is_in_the_language_of_its_space():
    page = html.fromstring(write_concepts(BEES, "html", ["fr", "en"]))
    assert plain(page.xpath("//h2/text()"))[:2] == ["Entrées", "Index : français"]
    assert page.xpath("//p[@class='head']/*[@class='term']/text()") == ["cadre", "étagère", "ruche"]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("fr", ["eau", "eau usée", "eaux-vannes", "école", "Effluent", "œuf", "offre"]),
        ("es", ["nube", "ñandú", "oso"]),
        ("sv", ["zon", "år", "älv"]),
        ("ru", ["игла", "йод", "улей", "цветок", "яд"]),
    ],
)
def test_alphabetical_order(language, words):
    assert sorted(set(words), key=lambda word: sort_key(word, language)) == words


def test_a_subject_has_its_concepts_and_the_links_among_them():
    frame, shelf = selected(BEES, ["wax"], [])
    assert (frame.links, [link.target for link in shelf.links]) == ((), [frame.id])
    with pytest.raises(InvalidInputError, match="no concept has the subject 'Honey'; there are: Tools"):
        selected(BEES, ["Honey"], [])


def test_every_export_has_a_file_name_of_its_own():
    assert len({each.ending for each in FORMATS.values()}) == len(FORMATS)
