"""Termbase files as other tools and people write them."""

import csv
import gzip
import io

import openpyxl
import pytest

from termspace import InvalidInputError
from termspace.termbase.formats import read_concepts, read_term_list, read_termbase, write_concepts
from termspace.termbase.model import Concept, ConceptLink, ConceptTerm, Field, LinkKind, Passage, Status, label_of
from termspace.termbase.pairs import pairs_of
from tests.support import ROOT

CASES = ROOT / "tests/cases/termbases"
BLADE = [("rotor blade", "en"), ("blade", "en"), ("pale", "fr")]


def read(text, name="terms.csv", languages=("en",)):
    return read_concepts(text if isinstance(text, bytes) else text.encode(), name, languages)


def case(name):
    return read((CASES / name).read_bytes(), name, ["en", "fr"])


def terms(concept):
    return [(term.text, term.language) for term in concept.terms]


def triples(termbase):
    return {(link.term, label_of(link), link.related) for link in termbase.links}


@pytest.mark.parametrize(
    ("name", "id_"),
    [("iate.csv", "7001"), ("by-language.csv", "1"), ("labels.ttl", "http://example.org/c"), ("multiterm.xml", "1")],
)
def test_one_concept_in_two_languages(name, id_):
    [concept] = case(name)
    assert (concept.id, terms(concept)) == (id_, BLADE)


def test_iate_columns():
    [concept] = case("iate.csv")
    assert (concept.subject, concept.terms[0].type) == ("energy;industry", "full form")
    assert concept.terms[0].fields == (
        Field(name="T_INSTITUTION", value="COM"),
        Field(name="T_RELIABILITY", value="Reliable"),
    )


def test_a_glossary_has_the_languages_that_the_user_names():
    [concept] = case("glossary.txt")
    assert (terms(concept), concept.notes) == ([BLADE[0], BLADE[2]], (Passage(text="checked"),))
    with pytest.raises(InvalidInputError, match=r"^glossary\.txt: a glossary does not name its two languages"):
        read((CASES / "glossary.txt").read_bytes(), "glossary.txt")
    bare = read('it\til\n"quoted\tcité\n', "mine.txt", ["en", "fr"])
    assert [terms(concept) for concept in bare] == [[("it", "en"), ("il", "fr")], [('"quoted', "en"), ("cité", "fr")]]


def test_statuses_definition_note_and_whole():
    assert case("statuses.tbx")[0] == Concept(
        id="c1",
        terms=(
            ConceptTerm(text="rotor blade", language="en", status=Status.PREFERRED),
            ConceptTerm(text="blade", language="en", status=Status.ADMITTED),
            ConceptTerm(text="vane", language="en", status=Status.DEPRECATED),
            ConceptTerm(text="pale", language="fr", status=Status.PREFERRED),
        ),
        definitions=(Passage(text="A part of a rotor.", language="en"),),
        notes=(Passage(text="Keep this note."),),
        links=(ConceptLink(kind=LinkKind.WHOLE, target="c2"),),
    )


@pytest.mark.parametrize(
    ("name", "entries", "entry", "link"),
    [
        ("tbx/v2-TBX-basic-samples.tbx", 9, "federated database", ("progressive lens", "synonym", "PAL")),
        ("tbx/v2-iatefullmini.xml", 1, "competence of the Member States", None),
        ("tbx/v2-medtronic_TBX.tbx", 6, "patient identifier", ("audible alert", "synonym", "audible notification")),
        ("tbx/v3-Example_Astronomy_DCA_VALID.tbx", 55, "carbon cycle", ("open cluster", "synonym", "galactic cluster")),
        ("tbx/v3-Example_Astronomy_DCT_VALID.tbx", 55, "carbon cycle", ("open cluster", "synonym", "galactic cluster")),
        ("skos/gemet-theme.rdf", 40, "environmental policy", None),
        ("skos/inspire-service-taxonomy.rdf", 78, "comEncodingService", None),
        ("skos/milk.out.ttl", 3, "milk", ("mammal", "broader", "animal")),
        ("skos/EnvThes-excerpt.ttl", 111, "soil texture", ("texture of soil", "synonym", "soil texture")),
    ],
)
def test_real_termbases_in_one_language(shared_data, name, entries, entry, link):
    termbase = read_termbase(shared_data / "formats" / name, "en")
    assert (len(termbase.entries), entry in termbase.entries) == (entries, True)
    assert link in triples(termbase) if link else not termbase.links


@pytest.mark.parametrize(
    "name", ["v2-TBX-basic-samples.tbx", "v2-medtronic_TBX.tbx", "v3-Example_Astronomy_DCT_VALID.tbx"]
)
def test_no_text_of_a_real_entry_is_lost_in_tbx(shared_data, name):
    from lxml import etree

    def texts(data):
        return {" ".join(text.split()) for text in etree.fromstring(data).find("{*}text").itertext()}

    data = (shared_data / "formats" / "tbx" / name).read_bytes()
    comments = {" ".join(comment.text.split()) for comment in etree.fromstring(data).iter(etree.Comment)}
    written = "\n".join(texts(write_concepts(read(data, name), "tbx", ["en"])))
    assert [text for text in texts(data) - comments if text not in written] == []


def test_multiterm_fields_and_links():
    blade, _ = read(
        """<mtf><conceptGrp><concept>1</concept>
        <transacGrp><transac type="origination">ana</transac><date>2020-01-02T03:04:05</date></transacGrp>
        <descripGrp><descrip type="Subject">Wind</descrip></descripGrp>
        <languageGrp><language type="English (United Kingdom)" lang="EN-GB"/>
        <descripGrp><descrip type="Definition">Part of a <xref Tlink="English:rotor">rotor</xref>.</descrip>
          <descripGrp><descrip type="Source">IEC</descrip></descripGrp></descripGrp>
        <termGrp><term>vane</term><descripGrp><descrip type="Status">Forbidden</descrip></descripGrp>
          <descripGrp><descrip type="Client">Acme</descrip></descripGrp></termGrp></languageGrp></conceptGrp>
        <conceptGrp><concept>2</concept><languageGrp><language type="English"/><termGrp><term>rotor</term></termGrp>
        </languageGrp></conceptGrp></mtf>""",
        "export.xml",
    )
    client = Field(name="Client", value="Acme")
    assert blade.terms == (ConceptTerm(text="vane", language="en-GB", status=Status.DEPRECATED, fields=(client,)),)
    assert blade.definitions == (Passage(text="Part of a rotor.", source="IEC", language="en-GB"),)
    assert (blade.subject, blade.links) == ("Wind", (ConceptLink(kind=LinkKind.CROSS_REFERENCE, target="2"),))
    assert b'<transacNote type="responsibility">ana<' in write_concepts([blade], "tbx", ["en"])


def test_skos_definitions_with_sources_and_partitive_links():
    [blade] = read(
        """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix dct: <http://purl.org/dc/terms/> .
        <#b> skos:prefLabel "blade", "pale"@FR-ca ; skos:hiddenLabel "vane"@en ; skos:broader <#r> ;
          <http://purl.org/iso25964/skos-thes#broaderPartitive> <#r> ; skos:related <#w> ;
          skos:definition [ <http://www.w3.org/1999/02/22-rdf-syntax-ns#value> "An aerofoil."@en ; dct:source "IEC" ] .
        """,
        "wind.n3",
    )
    assert terms(blade) == [("blade", "en"), ("vane", "en"), ("pale", "fr-CA")]
    assert blade.definitions == (Passage(text="An aerofoil.", source="IEC", language="en"),)
    assert [(link.kind, link.target) for link in blade.links] == [
        (LinkKind.FRAME, "file:///wind.n3#w"),
        (LinkKind.WHOLE, "file:///wind.n3#r"),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        "English,French,English definition\nrotor blade; blade,pale,It turns.\n",
        "Wind glossary;;\r\n;;\r\nFrançais;ANGLAIS;Définition (en)\r\npale;rotor blade|blade;It turns.\r\n".encode(
            "cp1252"
        ),
        "en\tDefinition\tSynonyms\tfr\nrotor blade\tIt turns.\tblade\tpale\n".encode("utf-16"),
        "Language,English\nClient,Acme\nEnglish,French,Definition EN\nrotor blade;blade,pale\x0b,It turns.\n",
        "Term (EN),Synonyms (EN),term_fr,definition_en\nrotor blade,blade,pale,It turns.\n",
        "Concept ID,Language,Term,Definition\n1,English,rotor blade,It turns.\n1,fra,pale,\n1,EN,blade,\n",
        "Here it is:\n```md\n| English | French | English definition |\n|---|:---:|---|\n"
        "| rotor blade; blade | pale | It turns. |\n```\nAnything else?\n",
    ],
)
def test_a_table_of_entries_reads_the_same_however_it_is_laid_out(saved):
    [concept] = read(saved, languages=["de"])
    assert (terms(concept), concept.definitions) == (BLADE, (Passage(text="It turns.", language="en"),))


def test_a_table_keeps_unknown_columns_and_links_by_text():
    blade, rotor = read('#,English,French,Status,Part of,Client\n1,"1,3-blade",pale,Deprecated,rotor,Acme,stray\n')
    assert [(term.text, term.status) for term in blade.terms] == [("1,3-blade", "deprecated"), ("pale", "deprecated")]
    assert [(field.name, field.value) for field in blade.fields] == [
        ("#", "1"),
        ("Client", "Acme"),
        ("column 7", "stray"),
    ]
    assert (terms(rotor), blade.links) == ([("rotor", "en")], (ConceptLink(kind=LinkKind.WHOLE, target=rotor.id),))


def test_a_link_finds_its_term_however_that_is_typed():
    blade, rotor = read("English,Broader\nblade,WIND ROTOR\nwind\u00a0rotor,\n")
    assert blade.links == (ConceptLink(kind=LinkKind.BROADER, target=rotor.id),)


def test_a_build_takes_a_column_of_synonyms_as_pairs_whatever_stands_beside_it(tmp_path):
    (tmp_path / "t.csv").write_text('Term,Synonyms,Note\ndiene,"1,3-butadiene, divinyl",Checked\n')
    expected = {("diene", "synonym", "1,3-butadiene"), ("diene", "synonym", "divinyl")}
    assert triples(read_termbase(tmp_path / "t.csv", "en")) == expected


def test_a_concept_of_decided_pairs_is_named_by_its_term_in_skos():
    concepts = read("term,related,relation\nacid rain,acid deposition,synonym\n")
    assert b"<urn:termspace:term:en:acid%20rain> a skos:Concept" in write_concepts(concepts, "ttl", ["en"])


def test_a_column_of_synonyms_alone_gives_pairs():
    pairs = triples(pairs_of(read("Term,Synonyms\npower,authority; electricity\n"), "en"))
    assert pairs == {("power", "synonym", "authority"), ("power", "synonym", "electricity")}


@pytest.mark.parametrize(
    "saved",
    [
        "term,related,relation\némission,rejet,synonym\n".encode(),
        "Glossary;;\r\n;;\r\nRELATION;Term;Related term\r\nQSYN;émission;rejet\r\n;;\r\n".encode("cp1252"),
        "term\trelated\trelation\némission\trejet\tSynonym\n".encode("utf-16"),
        "émission,NN,rejet,NN,qsyn\n".encode(),
        "émission rejet synonym\n".encode(),
        "Term,Synonyms\némission,rejet\n".encode(),
        "```csv\nterm,related,relation\némission,rejet,synonym\n```\n".encode(),
    ],
)
def test_a_table_of_pairs_reads_the_same_however_it_is_saved(tmp_path, saved):
    (tmp_path / "terms.csv").write_bytes(saved)
    assert triples(read_termbase(tmp_path / "terms.csv", "fr")) == {("émission", "synonym", "rejet")}


def test_an_unknown_language_is_kept_apart():
    [concept] = read(
        '<martif><termEntry><langSet xml:lang="Target"><tig><term>pale</term></tig></langSet></termEntry></martif>',
        "a.tbx",
    )
    assert terms(concept) == [("pale", "und-x-target")]


def test_rdf_is_no_term_list():
    with pytest.raises(InvalidInputError, match="a termbase, where a list is expected"):
        read_term_list(CASES / "labels.ttl")


def test_made_ids_outlast_edits_and_differ_between_files():
    def ids(text, name):
        return [concept.id for concept in read(text, name)]

    first = ids("English,French\nblade,pale\nblade,lame\n", "wind.csv")
    edited = "English,French,Definition\nhub,moyeu,\nblade,aube,It turns.\nblade,lame,\n"
    assert ids(edited, "C:\\jobs\\wind.csv")[1:] == first
    assert ids(gzip.compress(edited.encode()), "wind.csv.gz")[1:] == first
    assert len({*first, *ids(edited, "knives.csv")}) == 5


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        *(
            ("a.csv", header, "it holds no terms")
            for header in (
                "Term",
                "English",
                "term,related,relation",
                "term,synonyms,antonyms",
                "English,French",
                "```\n```",
                "",
            )
        ),
        ("a.csv", "term,related,relation\na,b,synonym\na,c,cousin\n", "line 3: expected two terms and a relation"),
        ("a.csv", "id,language,term\n1,en,a\n1,Elvish,b\n", "line 3: 'Elvish' is no language"),
        ("a.csv", "English,French,Definition\n,,It turns.\n", "without a term are left out: line 2, 'It turns.'"),
        ("a.csv", "blade,pale\nhub,moyeu\n", "line 1: several columns, but no header"),
        (
            "a.csv",
            "id,language,status\n1,en,deprecated\n1,fr,preferred\n",
            "line 1: no heading names a column of terms",
        ),
        ("a.n3", "blade\nhub\n", "not valid RDF"),
        ("a.rdf", "<a", "not valid RDF"),
        ("a.xml", "<html/>", "not TBX, MultiTerm XML or SKOS"),
        ("a.sdltb", "x", "export it from MultiTerm as XML"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(name, text, message):
    with pytest.raises(InvalidInputError, match=f"^{name}[:,] .*{message}"):
        read(text, name)


def test_the_table_that_a_client_reads():
    concepts = case("statuses.tbx")
    rows = [
        ["ID", "English", "English synonyms", "English deprecated", "English status", "English definition"],
        ["c1", "rotor blade", "blade", "vane", "• rotor blade: preferred\n• blade: admitted", "A part of a rotor."],
        ["c2", "rotor", "", "", "preferred", ""],
    ]
    rest = [["French", "French status", "Note", "Part of", "Parts"]]
    rest += [["pale", "preferred", "Keep this note.", "rotor", ""], ["", "", "", "", "rotor blade"]]
    expected = [start + end for start, end in zip(rows, rest, strict=True)]
    assert list(csv.reader(io.StringIO(write_concepts(concepts, "csv", ["en"]).decode("utf-8-sig")))) == expected
    sheet = openpyxl.load_workbook(io.BytesIO(write_concepts(concepts, "xlsx", ["en"]))).active
    assert [[cell or "" for cell in row] for row in sheet.values] == expected
    assert (sheet["A1"].font.bold, sheet["F2"].alignment.wrap_text, sheet.auto_filter.ref) == (True, True, "A1:K3")


def test_no_cell_is_a_formula():
    concepts = [Concept(id="=A1", terms=(ConceptTerm(text="=1+1", language="en"),))]
    assert write_concepts(concepts, "csv", ["en"]).splitlines()[1] == b"'=A1,'=1+1"
    sheet = openpyxl.load_workbook(io.BytesIO(write_concepts(concepts, "xlsx", ["en"]))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [("=A1", "s"), ("=1+1", "s")]
