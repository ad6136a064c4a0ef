"""Whatever is written is read back the same, and other programs accept it."""

import io
import random
import re
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
from lxml import etree, isoschematron
from rdflib import SKOS, Graph, Namespace
from translate.storage.omegat import OmegaTFile
from translate.storage.tbx import tbxfile

from termspace import InvalidInputError
from termspace.termbase.formats import FORMATS, PAIR_WRITERS, WRITERS, read_concepts, write_concepts, write_pairs
from termspace.termbase.formats.fields import canonical
from termspace.termbase.formats.linking import reciprocated
from termspace.termbase.formats.skos.ancestry import pairs_in_line
from termspace.termbase.model import (
    KINDS,
    Concept,
    ConceptLink,
    ConceptTerm,
    Field,
    Guess,
    LinkKind,
    Passage,
    Status,
    link_of,
)
from termspace.termbase.pairs import pairs_of, reverse, with_pairs
from tests.support import ROOT

CASES = ROOT / "tests/cases/termbases"
RDF_SYNTAXES = {"ttl": "turtle", "rdf": "xml", "nt": "nt"}
XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
REAL_FILES = [
    "tbx/v2-TBX-basic-samples.tbx",
    "tbx/v2-iatefullmini.xml",
    "tbx/v2-medtronic_TBX.tbx",
    "tbx/v3-Example_Astronomy_DCA_VALID.tbx",
    "tbx/v3-Example_Astronomy_DCT_VALID.tbx",
    "skos/gemet-theme.rdf",
    "skos/milk.out.ttl",
    "skos/EnvThes-excerpt.ttl",
]
PIECES = [
    *("blade", "pale", "Péché", "e\u0301", "風車", "🌬", "# note", "#", "'=q", "=1+1", "-", "@", "'", '"', '"a"', "\\"),
    *(
        " ",
        "  ",
        "\u00a0",
        "\n",
        "\r\n",
        "\t",
        "; ",
        "|",
        ",",
        ": ",
        "• ",
        "\n• ",
        "—",
        "<b>",
        "&amp;",
        "]]>",
        " [a: b]",
    ),
    *("```", "---", "_x000D_", "_x005F_", "\\n", "\ufeff", "\u2028", "007", "1,3", "term", "synonym", "English"),
]
LANGUAGES = ["en", "en-GB", "fr", "fr-CA", "zh-Hant", "id", "mul", "tl", "no", "hbs", "und-x-target"]
FIELD_NAMES = ["Client", "customerSubset", "reliabilityCode", "scopeNote", "French", "id", "a: b", "http://e.org/p"]


def read_back(concepts, format_):
    extension = "tbx" if format_.startswith("tbx") else format_
    return read_concepts(write_concepts(concepts, format_, ["en"]), f"out.{extension}", ["en"])


def content(concepts):
    return {concept.id: canonical(concept) for concept in reciprocated(concepts)}


def relations(pairs):
    return {frozenset((pair, reverse(pair))) for pair in pairs}


class Maker(random.Random):
    def some(self, make, most=2):
        return tuple(make() for _ in range(self.randint(0, most)))

    def text(self):
        text = "".join(self.choices(PIECES, k=self.randint(1, 3)))
        return text if text.strip() else self.text()

    def maybe(self, *usual):
        return self.choice(["", "", self.text(), *usual])

    def passage(self, languages=("",)):
        return Passage(text=self.text(), source=self.maybe(), language=self.choice(languages))

    def field(self, languages=("",)):
        return Field(
            name=self.choice(FIELD_NAMES),
            value=self.choice([self.text(), "3"]),
            language=self.choice(languages),
            target=self.choice(["", "", "", "http://e.org/a", self.text()]),
            details=self.some(lambda: Field(name="date", value=self.text()), self.randint(0, 1)),
        )

    def term(self):
        return ConceptTerm(
            text=self.text(),
            language=self.choice(LANGUAGES[: self.choice([1, 3, 11])]),
            status=self.choice([None, *Status]),
            part_of_speech=self.maybe("noun", "proper noun"),
            gender=self.maybe("feminine"),
            type=self.maybe("full form", "phrase"),
            contexts=self.some(self.passage),
            notes=self.some(self.passage, 1),
            fields=self.some(self.field, 1),
        )

    def concepts(self):
        ids = ["c1", "7001", "http://e.org/c#1", "id.41", "termspace.field.1", self.text(), self.text() + "2"]
        ids = list(dict.fromkeys(ids))
        terms = {id_: (self.term(), *self.some(self.term, 3)) for id_ in ids[1:]}  # links to the first dangle

        def link(id_):
            target = self.choice(ids)
            ends = [self.choice(["", "", terms.get(end, terms[id_])[-1].text]) for end in (id_, target)]
            return ConceptLink(kind=self.choice(list(LinkKind)), target=target, term=ends[0], related=ends[1])

        def guess():
            pair = link_of(self.text(), self.choice(list(KINDS)), self.text())
            return Guess(link=pair, language="en", score=self.randint(0, 1000) / 1000)

        return [
            Concept(
                id=id_,
                terms=own,
                subject=self.maybe(),
                definitions=self.some(lambda: self.passage(["", *LANGUAGES]), 3),
                notes=self.some(lambda: self.passage(["", "fr"])),
                links=self.some(lambda id_=id_: link(id_), 3),
                guesses=self.some(guess, 1),
                fields=self.some(lambda: self.field(["", "fr"])),
            )
            for id_, own in terms.items()
        ]

    def pairs(self):
        texts = list({self.text(): None for _ in range(8)})
        chosen = self.sample(list(combinations(texts, 2)), self.randint(1, len(texts)))
        return [link_of(a, self.choice([*KINDS, *["synonym"] * 7]), b) for a, b in chosen]


def check_skos(data, format_):
    graph = Graph().parse(data=data, format=RDF_SYNTAXES[format_])
    for node in set(graph.subjects()):
        preferred, other, hidden = (
            set(graph.objects(node, SKOS[f"{kind}Label"])) for kind in ("pref", "alt", "hidden")
        )
        assert len(preferred | other | hidden) == len(preferred) + len(other) + len(hidden), "S13"
        assert len({label.language for label in preferred}) == len(preferred), "S14"
        for kind, plain in (("prefLabel", preferred), ("altLabel", other), ("hiddenLabel", hidden)):
            assert {graph.value(label, XL.literalForm) for label in graph.objects(node, XL[kind])} <= plain, "S55"
    above = (SKOS.broader | ~SKOS.narrower) * "+"
    for one, other in graph.subject_objects(SKOS.related):
        assert other not in set(graph.objects(one, above)), "S27"
        assert one not in set(graph.objects(other, above)), "S27"
    return graph


@cache
def schemas(folder):
    basic = etree.parse(folder / "TBXBasicRNGV02.rng")
    # The rules are in the namespace of an older Schematron, whose meaning is the same.
    rules = etree.Element("schema", xmlns="http://purl.oclc.org/dsdl/schematron")
    for rule in basic.iter("{*}rule"):
        copy = etree.SubElement(etree.SubElement(rules, "pattern"), "rule", context=rule.get("context"))
        for test in rule.iter("{*}assert"):
            # `.=not(*)` is meant to say that there is no markup.
            etree.SubElement(copy, "assert", test=test.get("test").replace(".=not(*)", "not(*)")).text = test.text
    assert len(rules) > 10
    schematron = isoschematron.Schematron(etree.fromstring(etree.tostring(rules)))
    return etree.DTD(folder / "TBXcoreStructV02.dtd"), etree.RelaxNG(basic), schematron


@cache
def categories(path):
    """By element and type, the values and the levels that an XCS file allows."""
    specs = etree.parse(path).xpath("//datCatSet/*")
    return {
        (spec.tag.removesuffix("Spec"), spec.get("name")): (
            spec.findtext("contents", "").split(),
            spec.findtext("levels", "").split(),
        )
        for spec in specs
    }


def check_tbx(data, format_, shared_data):
    folder = shared_data / "formats" / "tbx-schemas"
    dtd, basic, rules = schemas(folder)
    if format_ == "tbx3":  # which has no schema here, but is TBX-Basic under other element names
        for new, old in [("tbxHeader", "martifHeader"), ("tbx", "martif"), ("conceptEntry", "termEntry")]:
            data = re.sub(f"(</?){new}(?=[ >])".encode(), rf"\1{old}".encode(), data)
        for new, old in [("langSec", "langSet"), ("termSec", "tig"), ("refObjectSec", "refObjectList")]:
            data = re.sub(f"(</?){new}(?=[ >])".encode(), rf"\1{old}".encode(), data)
        data = data.replace(b' style="dca"', b"", 1).replace(b' xmlns="urn:iso:std:iso:30042:ed-2"', b"", 1)
    tree = etree.parse(io.BytesIO(data))
    for schema in [dtd] if format_ == "tbx" else [dtd, basic, rules]:
        schema.assertValid(tree)
    if format_ != "tbx3":
        assert tree.docinfo.system_url == "TBXcoreStructV02.dtd"
    allowed = categories(folder / tree.findtext(".//p[@type='XCSURI']", "TBXBasicXCSV02.xcs"))
    for element in tree.iterfind("text/body//*[@type]"):
        values, levels = allowed[element.tag, element.get("type")]
        level = next(element.iterancestors("tig", "langSet", "termEntry")).tag.replace("tig", "term")
        assert not values or element.text in values
        assert not levels or level in levels


def check_with_other_programs(concepts, shared_data):
    for format_ in ("tbx", "tbx-basic", "tbx3"):
        data = write_concepts(concepts, format_, ["en"])
        check_tbx(data, format_, shared_data)
        if format_ != "tbx3":
            units = tbxfile.parsestring(data).units
            texts = [sorted(term.text for term in unit.xmlelement.iter("term")) for unit in units]
            assert texts == [sorted(term.text for term in concept.terms) for concept in concepts]
    for format_ in RDF_SYNTAXES:
        graph = check_skos(write_concepts(concepts, format_, ["en"]), format_)
        labels = graph.objects(None, SKOS.prefLabel | SKOS.altLabel | SKOS.hiddenLabel)
        assert set(map(str, labels)) == {term.text for concept in concepts for term in concept.terms}
        usable = {term.text for concept in concepts for term in concept.terms if term.status != Status.DEPRECATED}
        assert set(map(str, graph.objects(None, SKOS.prefLabel))) <= usable


@pytest.mark.parametrize("format_", WRITERS)
def test_random_concepts_come_back_whole(format_):
    for seed in range(25):
        concepts = Maker(seed).concepts()
        assert content(read_back(concepts, format_)) == content(concepts), f"seed {seed}"


def test_other_programs_accept_random_concepts(shared_data):
    for seed in range(10):
        check_with_other_programs(Maker(seed).concepts(), shared_data)


@pytest.mark.parametrize("format_", [*WRITERS, *(f"pairs.{format_}" for format_ in PAIR_WRITERS)])
def test_random_pairs_come_back_with_none_invented_and_none_lost(format_):
    for seed in range(30):
        pairs = Maker(seed).pairs()
        if format_.startswith("pairs."):
            concepts = read_concepts(write_pairs(pairs, format_.removeprefix("pairs.")), format_, ["en"])
        else:
            concepts = read_back(with_pairs((), pairs, "en"), format_)
        assert relations(pairs_of(concepts, "en").links) == relations(pairs), f"seed {seed}"
        texts = [term.text for concept in concepts for term in concept.terms]
        assert len(texts) == len(set(texts))


@pytest.mark.parametrize("name", [*REAL_FILES, *sorted(path.name for path in CASES.iterdir())])
def test_real_files_survive_every_format_and_other_programs_accept_them(shared_data, name):
    path = shared_data / "formats" / name if "/" in name else CASES / name
    concepts = read_concepts(path.read_bytes(), path.name, ["en", "fr"])
    for format_ in WRITERS:
        assert content(read_back(concepts, format_)) == content(concepts), format_
    check_with_other_programs(concepts[:60], shared_data)


def test_a_person_whom_no_transaction_names_is_kept():
    person = Field(name="respPerson", target="p1", details=(Field(name="fn", value="Ana"),))
    concepts = [Concept(id="c1", terms=(ConceptTerm(text="blade", language="en"),), fields=(person,))]
    assert read_back(concepts, "tbx-basic") == concepts


def test_tbx_3_has_only_the_values_that_its_dialect_allows():
    fields = [
        *(Field(name="termLocation", value=value) for value in ("menuItem", "on the hive's lid")),
        *(Field(name="externalCrossReference", value="x", target=target) for target in ("https://e.org", "lid.pdf")),
    ]
    term = ConceptTerm(text="Apis", language="en", part_of_speech="proper noun", fields=tuple(fields))
    concepts = [Concept(id="c1", terms=(term,))]
    root = etree.fromstring(write_concepts(concepts, "tbx3", ["en"]))
    assert [note.text for note in root.iter("{*}termNote")] == ["menuItem"]
    assert [xref.get("target") for xref in root.iter("{*}xref")] == ["https://e.org"]
    assert content(read_back(concepts, "tbx3")) == content(concepts)


def test_synonymy_is_not_transitive():
    pairs = [link_of("power", "synonym", other) for other in ("authority", "electricity")]
    concepts = with_pairs((), [*pairs, link_of("GHG", "synonym", "greenhouse gas")], "en")
    assert [[term.text for term in concept.terms] for concept in concepts] == [
        ["power"],
        ["authority"],
        ["electricity"],
        ["GHG", "greenhouse gas"],
    ]


@pytest.mark.parametrize("format_", WRITERS)
def test_a_pair_on_an_admitted_term_stays_on_that_term(format_):
    concepts = read_concepts((CASES / "statuses.tbx").read_bytes(), "statuses.tbx", ["en"])
    decided = with_pairs(concepts, [link_of("blade", "derivative", "bladed")], "en")
    before, after = (relations(pairs_of(each, "en").links) for each in (concepts, read_back(decided, format_)))
    assert after - before == relations([link_of("blade", "derivative", "bladed")])
    assert before <= after


@pytest.mark.parametrize("format_", [*WRITERS, "pairs.csv", "pairs.xlsx"])
def test_a_guess_is_provisional_and_never_a_term_or_a_link(format_):
    guess = Guess(link=link_of("wind farm", "synonym", "meadow"), language="en", score=0.312)
    if format_.startswith("pairs."):
        concepts = read_concepts(write_pairs([], format_.removeprefix("pairs."), [guess]), format_, ["en"])
    else:
        drafted = Concept(id="c1", terms=(ConceptTerm(text="wind farm", language="en"),), guesses=(guess,))
        concepts = read_back([drafted], format_)
    read = pairs_of(concepts, "en")
    assert (read.entries, read.links, concepts[0].guesses) == (["wind farm"], [], (guess,))


def test_a_glossary_offers_no_deprecated_term():
    concepts = read_concepts((CASES / "statuses.tbx").read_bytes(), "statuses.tbx", ["en"])
    data = write_concepts(concepts, "txt", ["fr", "en"])
    assert [(unit.source, unit.target, unit.getnotes()) for unit in OmegaTFile.parsestring(data).units[1:]] == [
        ("pale", "rotor blade", "A part of a rotor. | Keep this note. | Do not use: vane"),
        ("pale", "blade", "Preferred: rotor blade | A part of a rotor. | Keep this note. | Do not use: vane"),
    ]
    again = read_concepts(data, "glossary.txt", ["fr", "en"])
    assert [[term.text for term in concept.terms] for concept in again] == [["rotor blade", "pale"], ["blade", "pale"]]


@pytest.mark.parametrize(
    ("text", "format_", "message"),
    [
        *(("a\x0bb", format_, r"control character U\+000B") for format_ in FORMATS),
        (" ", "tbx", "a blank one"),
        ("a" * 40_000, "xlsx", "32,767 characters"),
        ("a\tb", "txt", "tab or line break"),
        ("# note", "txt", "for a comment"),
    ],
    ids=lambda value: value[:20],
)
def test_what_a_format_cannot_hold_is_refused(text, format_, message):
    term = ConceptTerm(text=text, language="en")
    with pytest.raises(InvalidInputError, match=message):
        write_concepts([Concept(id="c", terms=(term, replace(term, text="b", language="fr")))], format_, ["en"])


def test_ancestry_agrees_with_a_plain_search():
    for seed in range(200):
        chance = random.Random(seed)
        parents = {node: chance.sample("abcdefgh", chance.choice([0, 1, 1, 1, 2])) for node in "abcdefgh"}
        above = {node: set(own) for node, own in parents.items()}
        for _ in parents:
            above = {node: own.union(*(above[other] for other in own)) for node, own in above.items()}
        pairs = list(combinations(parents, 2))
        expected = {(one, other) for one, other in pairs if one in above[other] or other in above[one]}
        assert pairs_in_line(parents, pairs) == expected, f"seed {seed}"


def test_ancestry_in_a_deep_hierarchy_with_cycles():
    """A search for each pair would take minutes."""
    depth = 10_000
    parents = {f"{side}{n}": [f"{side}{n + 1}", f"{side}{n + 2}"] for side in "ab" for n in range(depth)}
    parents["a100"].append("a0")
    along = {(f"a{n}", f"a{depth - n}") for n in range(depth // 2)}
    across = {(f"a{n}", f"b{n}") for n in range(depth)}
    assert pairs_in_line(parents, along | across) == along
