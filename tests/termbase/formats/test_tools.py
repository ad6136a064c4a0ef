"""The layouts in which translation tools and clients send their terms."""

import pytest

from termspace import InvalidInputError
from tests.termbase.formats.support import TOOLS, omissions, outline, read, workbook

EXPECTED = {
    "collection.ttl": ["en:veil (preferred)", "en:gloves (preferred)"],
    "crowdin.csv": [
        "ca:rusc en:hive (noun) fr:ruche pt-BR:colmeia zh-Hans:蜂箱 | definition(en): A box that houses a colony.",
        "ca:pol·linitzar en:pollinate (verb) fr:polliniser pt-BR:polinizar zh-Hans:授粉"
        " | definition(en): To carry pollen to a flower.",
    ],
    "deepl.csv": ["en:hive fr:ruche", "en:swarm fr:essaim", "en:hive es:colmena"],
    "glossary.utx": ["en:forage fr:butiner (verb)", "en:queen en:mother bee (deprecated) fr:reine (noun)"],
    "grouped-context.tbx": [
        "en:requeen (context: We requeen each August.) | definition(en): To give a colony a new queen."
    ],
    "links-by-id.csv": ["en:hive fr:ruche", "en:frame fr:cadre | whole: hive", "en:comb fr:rayon | whole: frame"],
    "lokalise.csv": [
        "en:swarm fr:essaim | definition(en): Bees that leave with a queen.",
        "en:king bee (deprecated) | definition(en): An old mistake.",
        "en:nectar fr:nectar",
    ],
    "matecat.csv": [
        "en-GB:drone es-ES:zángano | subject: Beekeeping | definition: A male honey bee.",
        "es-ES:dron (deprecated, note: Names the aircraft.) | subject: Beekeeping",
        "en-GB:smoker es-ES:ahumador | subject: Beekeeping",
    ],
    "memoq.csv": [
        "en-GB:propolis (context: Scrape the propolis off the frame.) en-GB:bee gum (deprecated) fr:propolis"
        " | subject: Beekeeping | definition(en-GB): Resin with which bees seal gaps.",
        "en-GB:brood fr:couvain | subject: Beekeeping | definition(fr): Les œufs, larves et nymphes.",
    ],
    "multiterm-flat.xml": [
        "en-GB:varroa (context: Count the varroa on the board. [Inspection form])"
        " | definition: A mite that feeds on bees. [Course notes, week 6]"
    ],
    "no-header.csv": [
        "en:pollen trap fr:trappe à pollen",
        "en:queen excluder fr:grille à reine",
        "en:apiary fr:rucher",
    ],
    "phrase.xlsx": [
        "en-GB:honey super (preferred) en-GB:honey attic (deprecated) fr-FR:hausse (preferred)",
        "en-GB:beeswax fr-FR:cire d’abeille",
    ],
    "scripts.csv": ["en:honey fr:miel sr-Cyrl:мед zh-Hant:蜂蜜", "en:queen bee fr:reine sr-Cyrl:матица zh-Hant:蜂后"],
    "sheet-per-language.xlsx": ["en:hive en:beehive fr:ruche", "en:drone fr:faux bourdon fr:abeille mâle"],
    "sheet-per-subject.xlsx": [
        "en:smoker fr:enfumoir | subject: Equipment",
        "en:hive tool fr:lève-cadre | subject: Equipment",
        "en:veil fr:voile | subject: Equipment",
        "en:foulbrood fr:loque | subject: Diseases | note: Must be reported.",
        "en:royal jelly fr:gelée royale | subject: Products",
    ],
    "skos-columns.csv": [
        "en:honey (preferred) fr:miel (preferred)",
        "en:honeydew honey (preferred) en:forest honey (admitted) fr:miel de miellat (preferred)"
        " | definition(en): Honey made from what aphids excrete. | broader: honey",
    ],
    "tbx-min.tbx": ["en:nucleus hive (preferred) en:hivelet (deprecated) fr:ruchette"],
    "termit.xlsx": [
        "cs:včela medonosná en:honey bee",
        "cs:dělnice en:worker bee en:worker | definition(en): A female that does not mate. | broader: včela medonosná",
    ],
    "weblate-es.tbx": ["en:hive es:colmena", "en:hive es:caja"],
    "weblate-flags.tbx": ["en:smoker fr:enfumoir fr:fumeur (deprecated)"],
    "weblate-fr.tbx": ["en:comb fr:rayon", "en:comb fr:gâteau de cire"],
    "weblate.csv": ["en:apiary fr:rucher | note: Where the hives stand", "en:sting (context: organ) fr:dard"],
}
LEFT_OUT = {"collection.ttl": ["Collections are left out, though not their members: 'protective clothing'"]}
NAME_NO_LANGUAGES = ("no-header.csv", "weblate.csv")


@pytest.mark.parametrize("name", sorted(path.name for path in TOOLS.iterdir()))
def test_a_tools_file(name):
    contents = read((TOOLS / name).read_bytes(), name, languages=("en", "fr") if name in NAME_NO_LANGUAGES else ())
    assert (outline(contents), omissions(contents)) == (EXPECTED[name], LEFT_OUT.get(name, []))


@pytest.mark.parametrize("name", NAME_NO_LANGUAGES)
def test_languages_that_a_file_does_not_name_are_never_guessed(name):
    with pytest.raises(InvalidInputError, match=r"line 1: .*give .*languages"):
        read((TOOLS / name).read_bytes(), name)


@pytest.mark.parametrize(
    ("name", "ids"), [("weblate-fr.tbx", set()), ("deepl.csv", set()), ("phrase.xlsx", {"k1", "k2"})]
)
def test_only_ids_that_identify_a_concept_are_the_files_own(name, ids):
    assert read((TOOLS / name).read_bytes(), name).own_ids == ids


@pytest.mark.parametrize(
    "text",
    [
        "Source term,Target term\nhive,ruche",
        "Term,Translation\nhive,ruche",
        "Translation,English\nruche,hive",
        "Source (en),Target (fr)\nhive,ruche",
        "Source language,Target language\nhive,ruche",
        "source,target,source_lang,target_lang\nhive,ruche,EN,FR",
        "Bees\n1;hive;ruche\n2;;",
        "FR,EN,ruche,hive",
        "hive,ruche,EN,FR,checked",
        "#UTX 1.20; lang: src:en/tgt:fr\n#src:en\ttgt:fr\nhive\truche",
        "No.,English,French,Part,PN,Related,Synonyms\n1,hive,ruche,X-12,123,yes,no",
        "term,en,fr\nhive,hive,ruche",
    ],
)
def test_a_term_and_its_translation(text):
    assert outline(read(text, languages=("en", "fr"))) == ["en:hive fr:ruche"]


@pytest.mark.parametrize(
    ("heading", "language"),
    [
        *[("English_United_States", "en-US"), ("ES-EM", "es"), ("Term (ES)", "es"), ("Chinese_PRC", "zh-CN")],
        *[
            ("Serbian (Latin; Serbia)", "sr-Latn-RS"),
            ("Čeština", "cs"),
            ("French Canadian", "fr-CA"),
            ("pt BR", "pt-BR"),
        ],
    ],
)
def test_a_language_in_a_heading(heading, language):
    assert outline(read(f"ID,{heading}\n1,word")) == [f"{language}:word"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Terme;Terme générique;Définition;Source\nruche;abri;Une boîte.;Robert",
            ["en:ruche | definition(en): Une boîte. [Robert] | broader: abri", "en:abri"],
        ),
        ("en,fr,Forbidden\nhive,ruche,x\nbee,,", ["en:hive (deprecated) fr:ruche (deprecated)", "en:bee"]),
        ("en,fr,Forbidden\nhive,ruche,skep", ["en:hive en:skep (deprecated) fr:ruche"]),
        (
            "en,Is preferred,Acronym,fr,Gender\nhive,yes,HV,ruche,f",
            ["en:hive (preferred) en:HV (acronym) fr:ruche (f)"],
        ),
        ("ID,Term,Parent\n1,hive,\n2,frame,1\n3,comb,about 1", ["en:hive", "en:frame | broader: hive", "en:comb"]),
        ("ID,Term,Parent\n3,comb,99", ["en:comb | broader: <99>"]),
        (
            "en,fr,Part of\npain,douleur,\nbread,pain,\nache,,pain",
            [*("en:pain fr:douleur", "en:bread fr:pain"), "en:ache | whole: pain"],
        ),
        (
            "source,target (fr),id,fuzzy\nsting,piquer,verb,False\nswarm,essaimer,verb,False",
            ["en:sting fr:piquer", "en:swarm fr:essaimer"],
        ),
        ("French\nruche\nruche", ["fr:ruche"]),
        ("French\nGerman", ["en:French", "en:German"]),
        ("English;Russian\nblade;лопасть".encode("cp1251"), ["en:blade ru:лопасть"]),
    ],
)
def test_a_clients_table(text, expected):
    assert outline(read(text)) == expected


def test_sheets_that_each_count_from_one_are_not_fused():
    sheets = {"Tools": "ID,English,Part of\n1,hive\n2,frame,1", "Pests": "ID,English\n1,mite"}
    assert outline(read(workbook(**sheets))) == [
        "en:hive | subject: Tools",
        "en:frame | subject: Tools | whole: hive",
        "en:mite | subject: Pests",
    ]


def test_a_statement_about_a_statement_is_left_out():
    label = "<a:b> <http://www.w3.org/2004/02/skos/core#prefLabel> 'hive'@en"
    contents = read(f"{label} ; <a:p> <<( <a:b> <a:c> 'd' )>> .", "terms.ttl")
    assert outline(contents) == ["en:hive (preferred)"]
    assert omissions(contents) == ['Statements about statements are left out: <a:b> <a:c> "d"']


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_control_characters_in_xml_are_blanks(encoding):
    term = "é&#x1E;b\x0bc" * 20_000  # so that some lie across the blocks in which the file is read
    entry = f"<martif><termEntry><langSet><tig><term>{term}</term></tig></langSet></termEntry></martif>"
    [concept] = read(f"<?xml version='1.0' encoding='{encoding}'?>{entry}".encode(encoding), "a.tbx").concepts
    assert concept.terms[0].text == "é b c" * 20_000


@pytest.mark.parametrize(
    "sheets",
    [
        {"French": "Term,French\nhive,ruche"},
        {"fr": "Source,Target\nhive,ruche"},
        {"English": "Term,Translation\nhive,ruche"},
    ],
)
def test_a_sheet_that_is_named_for_one_of_its_two_languages(sheets):
    assert outline(read(workbook(**sheets), languages=("en", "fr"))) == ["en:hive fr:ruche"]
