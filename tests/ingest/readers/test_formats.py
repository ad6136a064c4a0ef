"""Each format gives the text that its author meant."""

import json

import pytest

from termspace import InvalidInputError
from tests.ingest.readers.support import CASES, documents, paragraphs

DEFINITION = "A wind turbine is a machine which converts the power in the wind into electricity."


def tokens(path, **options):
    return [t[:3] for d in documents(path, **options) for p in d.tagged for sentence in p for t in sentence.tokens]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "revised.docx",
            [
                "The inserted turbine was approved.",
                "A content control holds this turbine.",
                "One turbine stands in Norway under Annex Two today.",
                "A footnote defines the turbine again.",
            ],
        ),
        (
            "columns.pdf",
            [
                "Each coastal turbine must be inspected twice a year by an engineer from the district, "
                "who then signs the report and sends it to the owner.",
                "An inland turbine needs only one visit in three years, as the weather is much milder "
                "and the damage is easier to repair from the road.",
            ],
        ),
        ("tex-accents.pdf", ["The turbine stands near a café in the old town."]),
        (
            "wrapped.txt",
            [
                "The survey of every turbine in the region paid special attention to maintenance "
                "and to the cost of the repairs that the owners had to make later.",
                "Nobody doubts that maintenance matters to a turbine.",
            ],
        ),
        ("edition.tei", ["The printed turbine shows maintenance clearly.", "A sound turbine lasts."]),
        ("memory.tmx", ["Stop the turbine before any work begins."]),
        ("letter.odt", ["The letter praises the turbine warmly."]),
        ("memo.rtf", ["The memo calls the turbine naïve."]),
    ],
)
def test_known_troubles(name, expected):
    assert paragraphs(CASES / "corpus" / name) == expected


def test_technical_spellings_are_read_as_written():
    path = CASES / "corpus/technical.txt"
    assert paragraphs(path) == path.read_text().strip().split("\n\n")


def test_a_law_laid_out_in_tables_keeps_its_numbered_paragraphs():
    means = "turbine’ means a turbine that the operator has registered as"
    assert paragraphs(CASES / "corpus/regulation.html")[6:] == [
        f"(1) ‘small {means} small with the competent authority;",
        f"(2) ‘shared {means} shared with the competent authority;",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_glossary_on_a_page_keeps_each_term_with_its_meaning(write, encoding):
    page = f"""<html><head><meta charset="{encoding}"><meta name="author" content="Zoë"></head><body>
        <nav><a href="/">Home</a></nav><main><h1>Glossary</h1><p>{DEFINITION}<sup><a href="#n1">1</a></sup></p>
        <dl><dt>hub</dt><dd>The centre of the rotor.</dd></dl>
        <table><tr><th>nacelle</th><td><p>A housing.</p><p>It isn’t small.</p></td></tr></table></main></body></html>"""
    [document] = documents(write("a.html", page.encode(encoding)))
    assert document.paragraphs[-3:] == [
        DEFINITION,
        "hub | The centre of the rotor.",
        "nacelle | A housing. It isn’t small.",
    ]
    assert document.metadata == {"author": "Zoë"}


@pytest.mark.parametrize(
    ("broken", "elsewhere", "mended"),
    [
        ("off-\nshore", "", "off-shore"),
        ("off-\nshore", "Go offshore.", "offshore"),
        ("net-\nwork", "A net-work.", "net-work"),
        ("low-\ncarbon", "", "low-carbon"),
        ("seman-\ntic", "", "semantic"),
        ("with-\nout", "", "without"),
        ("useful-\nness", "", "usefulness"),
        ("anemo-\nmeter", "", "anemometer"),
        ("wind\xad\nmill", "", "windmill"),
        ("non-\nEuropean", "", "non-European"),
        ("CO2-\nneutral", "", "CO2-neutral"),
        ("pre-\nand post-war", "", "pre- and post-war"),
        ("state-\nof-the-art", "", "state-of-the-art"),
    ],
)
def test_a_word_broken_by_a_line_is_mended_and_a_real_hyphen_stays(write, broken, elsewhere, mended):
    start = "The survey that we made last spring was about"
    text = f"{start} {broken} things.\n\n{elsewhere}"
    assert paragraphs(write("a.txt", text))[0] == f"{start} {mended} things."
    assert paragraphs(write("a.jsonl", json.dumps({"text": text})))[0] == f"{start} {mended} things."


@pytest.mark.parametrize(
    ("heading", "gap"),
    [
        ("HORIZONTAL-AXIS WIND TURBINES 1.2 INTRODUCTION", "\n"),
        ("2.1 The kinds of turbine that are built along the coast and on the hills", "\n"),
        ("Horizontal and Vertical Turbines of the Northern and Southern Coasts", "\n"),
        ("The kinds of turbine that are now built", "\n"),
        ("3. PROCEDURES FOR TESTING BLADES", " "),
    ],
)
def test_a_heading_is_not_glued_to_its_first_sentence(write, heading, gap):
    text = heading + gap + DEFINITION
    assert paragraphs(write("a.txt", text)) == [heading, DEFINITION]
    assert paragraphs(write("a.jsonl", json.dumps({"text": text}))) == [heading, DEFINITION]


@pytest.mark.parametrize("name", ["gold/acter/en/wind/texts/wind_en_01.txt", "corpus/env-en/acter-wind.jsonl.xz"])
def test_the_definition_of_a_wind_turbine_opens_its_paragraph(shared_data, name):
    assert any(text.startswith(DEFINITION) for text in paragraphs(shared_data / name))


def test_a_wrapped_numbered_paragraph_stays_whole(write):
    first = [
        "(1) A permit for each turbine must be granted by the",
        "European Commission, as Smith and others have shown.",
        "Nobody may build a turbine without one.",
    ]
    text = "\n".join([*first, "(2)", "", "A permit lasts ten years."])
    assert paragraphs(write("a.txt", text)) == [" ".join(first), "(2) A permit lasts ten years."]


def test_ready_tokens_are_left_as_they_are(write):
    lines = ["wind off-\n", "shore turbine\n", "(1)\n", "wind\n"]
    assert paragraphs(write("a.txt", "".join(lines)), format="tokens") == [*lines, ""]


def test_word_gives_boxes_once_rows_whole_and_no_hidden_text(write):
    def run(text):
        return f"<r><t>{text}</t></r>"

    box = f"<txbxContent><p>{run('Boxed.')}</p></txbxContent>"
    body = f"""<p>{run("The off")}<r><noBreakHyphen/><instrText>PAGE</instrText>
        <AlternateContent><Choice><posOffset>12</posOffset>{box}</Choice><Fallback>{box}</Fallback></AlternateContent>
        </r>{run("shore")}<r><rPr><vanish/></rPr><t>hidden</t></r><moveFrom>{run("moved")}</moveFrom>
        <r><tab/></r>{run("farm.")}</p>
        <p><pPr><rPr><del/></rPr></pPr>{run("Two ")}</p><p>{run("halves.")}</p>
        <tbl><tr><tc><p>{run("hub")}</p></tc><tc><p>{run("The centre.")}</p></tc></tr></tbl>"""
    parts = {
        "word/document.xml": f"<document><body>{body}</body></document>",
        "word/endnotes.xml": f"<endnotes><endnote><p>{run('Last.')}</p></endnote></endnotes>",
        "word/diagrams/data1.xml": f"<dataModel><pt><t><p>{run('Drawn.')}</p></t></pt></dataModel>",
        "docProps/core.xml": "<core><title>Farms</title><created>2021-03-04T10:00:00Z</created></core>",
    }
    [document] = documents(write("a.docx", parts))
    assert document.paragraphs == [
        "The off-shore farm.",
        "Two halves.",
        "hub | The centre.",
        "Boxed.",
        "Drawn.",
        "Last.",
    ]
    assert (document.title, document.metadata) == ("Farms", {"created": "2021-03-04"})


def test_odt_sets_notes_aside_and_drops_deletions_and_comments(write):
    text = """<tracked-changes><p>Deleted.</p></tracked-changes><h>Parts</h>
        <p>The hub<note><note-citation>1</note-citation><note-body><p>A note.</p></note-body></note> turns<annotation
        ><p>Does it?</p></annotation>.</p>
        <table><table-row><table-cell><p>(a)</p></table-cell>
        <table-cell><p>a rule</p></table-cell></table-row></table>"""
    path = write("a.odt", {"content.xml": f"<document><body><text>{text}</text></body></document>"})
    assert paragraphs(path) == ["Parts", "The hub turns.", "(a) a rule", "A note."]


def test_rtf_keeps_its_code_page_notes_and_rows(write):
    source = (
        r"{\rtf1\ansi\ansicpg1251 Ветер {\cf1\deleted old }\u233?{\footnote A {\b note}.} blows.\par"
        r"\trowd hub\cell The centre.\cell\row}"
    )
    assert paragraphs(write("a.rtf", source.encode("cp1251"))) == ["Ветер é blows.", "hub | The centre.", "A note."]


@pytest.mark.parametrize("name", ["a.docx", "a.odt", "a.rtf"])
def test_another_kind_of_archive_is_named_as_such(write, name):
    with pytest.raises(InvalidInputError, match="open it and save it as"):
        documents(write(name, {"other.xml": "<a/>"}))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "<s><w>The</w><name><w>Hub</w></name><pc>,</pc><w>it</w><w>'s</w><w>here</w><pc>.</pc></s>",
            "The Hub, it's here.",
        ),
        ('<p><w join="right">can</w><w>not</w><c> </c><w>go</w></p>', "cannot go"),
        ('<p>maint- <pb break="no"/><fw>12</fw>\n<lb break="no"/>enance and<lb/>more</p>', "maintenance and more"),
        ("<p>A <app><rdg>sound</rdg><rdg>round</rdg></app> one</p>", "A sound one"),
        ('<list type="gloss"><label>hub</label><item>The centre.</item></list>', "hub | The centre."),
        ("<table><row><cell>hub</cell><cell>The centre.</cell></row></table>", "hub | The centre."),
    ],
)
def test_tei(write, body, expected):
    assert paragraphs(write("a.xml", f"<TEI><text><body>{body}</body></text></TEI>".encode("utf-16"))) == [expected]


def test_formatting_in_a_translation_memory_does_not_split_a_word(write):
    seg = "CO<bpt>&lt;sub&gt;</bpt>2<ept>&lt;/sub&gt;</ept> rises<ph>{1}</ph>."
    path = write("a.tmx", f'<tmx><body><tu><tuv lang="EN-US"><seg>{seg}</seg></tuv></tu></body></tmx>')
    assert paragraphs(path) == ["CO2 rises."]


def test_sketch_engines_lemmas_lose_their_suffix():
    assert tokens(CASES / "lempos.vert")[1:4] == [
        ("turbines", "turbine", "NOUN"),
        ("failed", "fail", "VERB"),
        ("early", "early", "ADV"),
    ]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("It\tPRP\tit|saw\tVBD\tsee|its\tPRP$\tits|hub\tNN\thub", "PRON VERB PRON NOUN"),
        ("The\tAT0\tthe|hubs\tNN2\thub|in\tPRP\tin|Oslo\tNP0\tOslo", "DET NOUN ADP PROPN"),
        (
            "Il\tPRO:PER\til|vient\tVER:pres\tvenir|du\tPRP:det\tdu|nord\tNOM\tnord|en\tPRP\ten",
            "PRON VERB ADP NOUN ADP",
        ),
        (
            "El el DA0MS0 1|viento viento NCMS000 1|fuerte fuerte AQ0CS00 1|ha haber VAIP3S0 1|"
            "soplado soplar VMP00SM 1|mucho mucho RG 1|en en SP 1|Vigo vigo NP00000 1|. . Fp 1",
            "DET NOUN ADJ AUX VERB ADV ADP PROPN PUNCT",
        ),
        ("Er\tPPER\ter|hat\tVAFIN\thaben|im\tAPPRART\tin|Wind\tNN\tWind", "PRON AUX ADP NOUN"),
        ("Veter\tNcmsn\tveter|piha\tVmpr3s\tpihati", "NOUN VERB"),
    ],
)
def test_a_tag_is_read_as_its_own_set_means_it(write, lines, expected):
    assert [pos for _, _, pos in tokens(write("a.vert", lines.replace("|", "\n")))] == expected.split()


def test_the_tagset_may_be_named(write):
    assert tokens(write("a.vert", "in\tPRP\tin"), tagset="claws") == [("in", "in", "ADP")]


def test_an_underscore_in_conllu_is_no_lemma(write):
    path = write("a.conllu", "# newdoc id = a\n# year = 2021\n# sent_id = 1\n1\thubs\t_\t_\tNNS\t_\t_\t_\t_\t_\n")
    assert tokens(path) == [("hubs", "", "NOUN")]
    assert [(d.id, d.metadata) for d in documents(path)] == [("a", {"year": "2021"})]


def test_a_text_inside_a_document_inherits_its_attributes(write):
    lines = ["<corpus name='wind'>", '<doc id="a" year="2021">', "<text>", "Hubs\tNNS\thub", "</text>", "</doc>"]
    path = write("a.vrt", "\n".join([*lines, "<doc>", "Vanes\tNNS\tvane", "</doc>"]))
    assert [(d.id, d.metadata) for d in documents(path)] == [
        ("a", {"name": "wind", "year": "2021"}),
        ("2", {"name": "wind"}),
    ]
