"""Bilingual files, subtitles, books, slides and Markdown."""

import io
import json
import subprocess
import sys

import pptx
import pytest

from ingest.readers.segments import read_segments
from termspace.base.files import FileError
from tests.ingest.readers.support import CASES, documents, paragraphs

GUIDE = "Lift each brood frame slowly and hold it over the box. The queen excluder goes back on last."
FEEDING = ["One colony needs feeding.", "Several colonies need feeding."]
NOURRIR = ["Une colonie doit être nourrie.", "Plusieurs colonies doivent être nourries."]


def xliff(body, languages='source-language="en-GB" target-language="fr"'):
    return f'<xliff version="1.2"><file {languages}><body>{body}</body></file></xliff>'


def pairs(path):
    english, french = (
        dict(zip(d.units, d.paragraphs, strict=True)) for [d] in map(documents, [path] * 2, ["en", "fr"])
    )
    return [(english[unit], french[unit]) for unit in english if unit in french]


@pytest.mark.parametrize(
    ("name", "language", "expected"),
    [
        ("guide.md", "en", ["Finding the queen", GUIDE, "Mark the queen with a dot of paint."]),
        ("omegat.tmx", "en", ["Royal jelly feeds the larvae.", "Ripe honey holds < 20% water."]),
        ("leaflet.sdlxliff", "en", ["A swarm seldom stings."]),
        ("leaflet.sdlxliff", "fr", ["Un essaim pique rarement.", "Appelez un apiculteur."]),
        ("labels.xliff", "en", ["Raw honey sets in a cool room.", "Warm the jar gently."]),
        ("labels.xliff", "fr", ["Le miel cru cristallise au frais.", "Tiédissez le pot."]),
        ("messages.po", "en", ["This hive has lost weight since Monday.", *FEEDING, "Add an apiary."]),
        ("messages.po", "fr", ["Cette ruche a perdu du poids depuis lundi.", *NOURRIR]),
        ("lesson.srt", "en", ["When the lime trees flower, the foragers fly from dawn to dusk."]),
        ("lesson.vtt", "en", ["Guard bees check everyone who lands at the entrance."]),
        ("almanac.epub", "en", ["Willow gives the first pollen.", "The workers drive the drones out."]),
        ("course.pptx", "en", ["Harvest day", "Spin the combs in the extractor.", "Let everyone taste the cappings."]),
    ],
)
def test_each_gives_its_text_and_nothing_else(name, language, expected):
    assert paragraphs(CASES / "corpus" / name, language) == expected


def test_a_book_is_one_document_with_its_title():
    assert [document.title for document in documents(CASES / "corpus/almanac.epub")] == ["A year of bees"]


@pytest.mark.parametrize(
    ("name", "count", "last"),
    [
        ("leaflet.sdlxliff", 1, ("A swarm seldom stings.", "Un essaim pique rarement.")),
        ("labels.xliff", 2, ("Warm the jar gently.", "Tiédissez le pot.")),
        ("messages.po", 3, (FEEDING[1], NOURRIR[1])),
        ("omegat.tmx", 2, ("Ripe honey holds < 20% water.", "Le miel mûr contient < 20 % d’eau.")),
    ],
)
def test_a_bilingual_file_keeps_its_pairs(name, count, last):
    found = pairs(CASES / "corpus" / name)
    assert (len(found), found[-1]) == (count, last)


@pytest.mark.parametrize("character", ["&#x1E;", "&#30;", "\x1e", "&#0;", "&#xFFFF;"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_control_character_costs_no_segment(write, character, encoding):
    units = "".join(f'<tu><tuv xml:lang="en"><seg>{t}</seg></tuv></tu>' for t in (f"R&amp;D{character}fund", "Café"))
    assert paragraphs(write("a.tmx", f"<tmx><body>{units}</body></tmx>".encode(encoding))) == ["R&D fund", "Café"]


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ('<source>Hive<x id="1"/>tool</source><target>Lève-cadres</target>', [("Hive tool", "Lève-cadres")]),
        ("<source>&lt;p&gt;Wax&lt;/p&gt;</source><target><![CDATA[<b>Cire</b>]]></target>", [("Wax", "Cire")]),
        ('<source>Wax</source><target state="needs-translation">Wax</target>', [("Wax", "")]),
        ("<source>Wax</source><target/><alt-trans><target>Miel</target></alt-trans>", [("Wax", "")]),
        ('<source>Wax</source><target><mrk mtype="x-sdl-deleted">Miel</mrk>Cire</target>', [("Wax", "Cire")]),
        (
            '<source>Wax</source><seg-source><mrk mtype="seg" mid="1">Wax</mrk></seg-source><target>Cire</target>',
            [("Wax", "Cire")],
        ),
    ],
)
def test_xliff_gives_the_translation_as_it_stands(write, unit, expected):
    assert read_segments(write("a.xlf", xliff(f"<trans-unit>{unit}</trans-unit>")), "en", "fr") == expected


def test_a_language_that_is_not_declared_is_told_by_its_words(write):
    texts = ("The hive has lost weight.", "La ruche a perdu du poids.")
    unit = "<trans-unit><source>{}</source><target>{}</target></trans-unit>".format(*texts)
    header = (
        r'"Language: \n"'
        + "\n"
        + r'"PO-Revision-Date: 3 May\n"'
        + "\n"
        + r'"Content-Type: text/plain; charset=CHARSET\n"'
    )
    catalogue = f'msgid ""\nmsgstr ""\n{header}\n\nmsgid "{texts[1]}"\nmsgstr "{texts[0]}"\n'
    assert pairs(write("a.xlf", xliff(unit, ""))) == pairs(write("a.po", catalogue)) == [texts]


def test_a_catalogue_is_read_in_its_own_charset(write):
    header = 'msgid ""\nmsgstr ""\n"Language: ru\\n"\n"Content-Type: text/plain; charset=KOI8-R\\n"\n\n'
    path = write("a.po", f'{header}msgid "Hive"\nmsgstr "Улей"\n'.encode("koi8-r"))
    assert read_segments(path, "en", "ru") == [("Hive", "Улей")]


def test_a_message_loses_its_placeholders_and_shortcuts(write):
    catalogue = 'msgid "_Weigh %(count)d hives at {place}: 20% more"\nmsgstr ""\n'
    assert paragraphs(write("a.pot", catalogue)) == ["Weigh … hives at …: 20% more"]


def test_a_bilingual_file_names_the_languages_that_it_has():
    with pytest.raises(FileError, match="no text in German, only in English and French"):
        documents(CASES / "corpus/labels.xliff", "de")


def test_subtitles_are_joined_by_sentence_and_parted_by_speaker(write):
    cues = ["[buzzing]\nBees dance...", "...to show the way\nto flowers.", "to flowers.\n- Why?", "- Food &amp; drink"]
    timed = (f"00:0{n}.000 --> 00:0{n}.900\n{text}\n\nNOTE check this\n" for n, text in enumerate(cues))
    assert paragraphs(write("a.vtt", "WEBVTT\n\n" + "\n".join(timed))) == [
        "Bees dance to show the way to flowers.",
        "Why?",
        "Food & drink",
    ]


def test_markdown_keeps_tables_and_notes_but_no_code_or_address(write):
    text = "#\xa0Tools {#tools}\n\nRun `weigh` at <https://a.example/b>.[^1]\n\n    code\n\n"
    text += "|a|b|\n|-|-|\n|hub|The centre|\n\n[^1]: Daily."
    assert paragraphs(write("a.md", text)) == ["Tools", "Run … at ….", "a | b", "hub | The centre", "Daily."]


def test_slides_give_their_tables_and_groups(write):
    presentation = pptx.Presentation()
    shapes = presentation.slides.add_slide(presentation.slide_layouts[6]).shapes
    shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "Brood\vbox"
    for cell, text in zip(shapes.add_table(1, 2, 0, 0, 9, 9).table.iter_cells(), ("super", "Holds honey"), strict=True):
        cell.text = text
    presentation.save(data := io.BytesIO())
    assert paragraphs(write("a.pptx", data.getvalue())) == ["Brood box", "super | Holds honey"]


def test_a_locked_book_says_so(write):
    book = {
        "META-INF/container.xml": '<container><rootfile full-path="a.opf"/></container>',
        "META-INF/encryption.xml": '<encryption><CipherReference URI="one%20.html"/></encryption>',
        "a.opf": '<package><manifest><item id="a" href="one%20.html" media-type="text/html"/></manifest>'
        '<spine><itemref idref="a"/></spine></package>',
    }
    with pytest.raises(FileError, match="copy-protected"):
        documents(write("a.epub", book))


def test_another_program_gets_the_segments_or_the_problem_as_json(write):
    def printed(*arguments):
        return json.loads(subprocess.check_output([sys.executable, "-m", "ingest.readers", *arguments]))

    assert printed(CASES / "corpus/leaflet.sdlxliff", "fr", "en")["segments"] == [
        {"source": "Un essaim pique rarement.", "target": "A swarm seldom stings."},
        {"source": "Appelez un apiculteur.", "target": ""},
    ]
    assert printed(write("a.docx", ""), "en") == {"problem": "it is empty"}
