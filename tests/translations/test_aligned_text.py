"""Two spaces whose documents translate each other: their pairs, their concordance and their equivalents."""

import json
import re
from collections import Counter

import pytest
from lxml import etree

from termspace import Client, InvalidInputError, NotFoundError, pb
from termspace.errors import ForbiddenError
from termspace.store.database import Database
from termspace.store.tokens import Scope, create_token
from tests.support import ask, eventually, sql
from tests.termbase.editors import Editor
from tests.translations.commission import ENGLISH, FRENCH, MERGED, PAIRS, SPECIAL, build, regulation
from tests.translations.test_equivalents import marked

SENTENCES = [pair for lines in PAIRS.values() for pair in lines]
FOUND = {(*names, "CONTENT") for names in PAIRS} | {("memo.txt", "", "UNSPECIFIED"), ("", "note.txt", "UNSPECIFIED")}


@pytest.fixture(scope="module")
def commission(new_site):
    site = new_site()
    build(site, "fr", FRENCH)
    build(site, "en", ENGLISH)
    site.alignments_after_building = sql(site.dsn, "SELECT id, method <> '' FROM alignments")
    with site.serve("--no-builds") as service:
        yield site, service


@pytest.fixture
def client(commission):
    with Client(commission[1].address, space="en") as client:
        yield client


def listed(client, **fields):
    rows = ask(client, "ListDocumentPairs", **fields).pairs
    return {(row.source, row.target, pb.Pairing.Name(row.pairing).removeprefix("PAIRING_")) for row in rows}


def test_a_build_pairs_the_documents_and_an_unchanged_one_aligns_nothing(commission, client):
    site, _ = commission
    assert [by_build for _, by_build in site.alignments_after_building] == [True]
    assert listed(client) == FOUND
    assert listed(client, space="fr") == {(target, source, how) for source, target, how in FOUND}
    first = ask(client, "ListDocumentPairs", limit=1).pairs[0]
    assert (first.source, first.sentence_pairs, first.source_share) == ("ports.txt", 62, 1)
    before = sql(site.dsn, "SELECT id FROM alignments")
    build(site, "en", ENGLISH)
    assert sql(site.dsn, "SELECT id FROM alignments") == before


def test_the_concordance_marks_both_terms_and_counts_each_rendering(client):
    wanted = [pair for pair in SENTENCES if "holding tank" in pair[0]]
    first = ask(client, "Translations", term="Holding tank", limit=5)
    rest = ask(client, "Translations", term="Holding tank", page_token=first.next_page_token, limit=100)
    pairs = [*first.pairs, *rest.pairs]
    assert (first.total, [(pair.source.text, pair.target.text) for pair in pairs]) == (len(wanted), wanted)
    renderings = {"citerne de retenue": len(wanted) - 2, "réservoir étanche": 2}
    assert {one.term: one.count for one in first.renderings} == renderings
    assert Counter(text for pair in pairs for text in marked(pair.target)) == renderings
    assert {text for pair in pairs for text in marked(pair.source)} == {"holding tank"}
    rare = ask(client, "Translations", term="holding tank", equivalent="réservoir étanche")
    assert [(pair.source.text, pair.target.text) for pair in rare.pairs] == SPECIAL[:2]
    assert (rare.pairs[0].source.source, rare.pairs[0].target.source) == ("ports.txt", "c.txt")


def test_merged_sentences_are_one_side_with_the_mark_in_its_place(client):
    [pair] = (pair for pair in ask(client, "Translations", term="rudder", limit=99).pairs if "7006" in pair.source.text)
    assert (pair.source.text, pair.target.text) == MERGED
    assert (marked(pair.source), marked(pair.target)) == (["rudder"], ["gouvernail"])


def test_a_term_that_occurs_once_and_in_the_plural_gets_its_dictionary_form(client):
    first = ask(client, "Equivalents", term="bilge keel").candidates[0]
    assert (first.term, first.renderings) == ("quille latérale", 1)
    assert (first.aligned_sentence.text, first.sentence.text) == SPECIAL[2]


@pytest.mark.parametrize(
    ("space", "term", "equivalent"),
    [("en", "blackwater", "eaux-vanne"), ("en", "porthole", "sabord"), ("fr", "sabord", "porthole")],
)
def test_brackets_give_an_equivalent_either_way(client, space, term, equivalent):
    first = ask(client, "Equivalents", space=space, term=term).candidates[0]
    assert first.term.startswith(equivalent)
    assert any("brackets" in reason for reason in first.reasons)


@pytest.mark.parametrize("term", ["ship", "porthole"])
def test_a_term_that_the_other_side_only_quotes_is_not_its_own_equivalent(client, term):
    assert term not in [candidate.term for candidate in ask(client, "Equivalents", term=term, limit=100).candidates]


def test_terms_that_share_a_translation_are_offered_as_synonyms(client):
    [synonym] = ask(client, "Translations", term="ship", synonyms=True).synonyms
    count = sum("vessel" in english for english, _ in SENTENCES)
    assert (synonym.term, synonym.translation, synonym.count) == ("vessel", "navire", count)
    assert not ask(client, "Translations", term="pump", synonyms=True).synonyms


def test_the_commands_give_the_concordance_and_every_pair_as_tmx(commission):
    site, service = commission
    place = ("--to", "fr", "--space", "en", "--address", service.address)
    answer = json.loads(site.run("termspace", "translations", "pump", "--json", *place))
    assert answer["total"] == sum("pump" in english for english, _ in SENTENCES)
    assert {"source", "target"} == answer["pairs"][0].keys()
    site.run("termspace", "translations", "--out", "memory.tmx", *place)
    units = etree.parse(site.folder / "memory.tmx").iter("tu")
    assert [tuple(segment.text for segment in unit.iter("seg")) for unit in units] == SENTENCES


def command(commission, *arguments):
    site, service = commission
    return site.run("termspace", *arguments, "--space", "en", "--address", service.address)


def test_the_pairs_command_corrects_a_pair_and_withdraws_that(commission, client):
    table = command(commission, "pairs", "--source", "memo.txt", "--target", "note.txt")
    assert re.search(r"memo\.txt +note\.txt .* editor", table)
    command(commission, "pairs", "--source", "memo.txt", "--withdraw")
    assert listed(client) == FOUND
    [first] = json.loads(command(commission, "pairs", "--limit", "1", "--json"))["pairs"]
    assert (first["source"], first["target"]) == ("ports.txt", "c.txt")


def test_the_command_keeps_an_equivalent_with_both_contexts(commission):
    arguments = ("equivalents", "bilge keel", "--accept", "quille latérale", "--contexts", "--json")
    answer = json.loads(command(commission, *arguments))
    Editor(commission[1].address).undo(answer["change"]["id"])
    contexts = [(one["text"], one["source"]) for term in answer["concept"]["terms"] for one in term["contexts"]]
    assert contexts == list(zip(SPECIAL[2], ("ships.txt", "a.txt"), strict=True))


@pytest.mark.parametrize(
    ("method", "fields", "error"),
    [
        ("PairDocuments", {}, InvalidInputError),
        ("PairDocuments", {"source": "a.txt"}, NotFoundError),
        ("PairDocuments", {"source": "ports.txt", "target": "\0"}, NotFoundError),
        ("Translations", {"term": "pump", "equivalent": "x" * 999}, InvalidInputError),
        ("Translations", {"term": "pump", "page_token": "99999-5"}, NotFoundError),
        ("Translations", {"term": "zeppelin"}, NotFoundError),
    ],
)
def test_a_bad_request_is_refused(client, method, fields, error):
    with pytest.raises(error):
        ask(client, method, **fields)


def test_corrections_hold_at_once_and_after_a_change_of_either_side(site):
    build(site, "en", ENGLISH)
    first = build(site, "fr", FRENCH)
    with site.serve("--no-builds") as service, Client(service.address, space="en") as client:
        ask(client, "PairDocuments", source="ports.txt")
        ask(client, "PairDocuments", space="fr", source="note.txt", target="memo.txt")
        corrected = {row for row in FOUND if row[0] in ("ships.txt", "waste.txt")} | {
            ("ports.txt", "", "EDITOR"),
            ("", "c.txt", "UNSPECIFIED"),
            ("memo.txt", "note.txt", "EDITOR"),
        }
        assert listed(client) == corrected
        assert "ports.txt" not in {pair.source.source for pair in ask(client, "Translations", term="pump").pairs}

        build(site, "fr", {"0.txt": [french for _, french in regulation(6, 10)]})
        eventually(lambda: listed(client) == corrected | {("", "0.txt", "UNSPECIFIED")})
        pairs = ask(client, "Translations", term="pump").pairs
        assert {(pair.source.text, pair.target.text) for pair in pairs if "ships" in pair.source.source} < set(
            SENTENCES
        )

        # Her change of mind also holds for a build that was aligned before it.
        ask(client, "PairDocuments", source="ports.txt", target="note.txt")
        ask(client, "PairDocuments", source="ports.txt", withdraw=True)
        site.run("ingest", "activate", first)
        eventually(lambda: listed(client) == FOUND)

        with Database(site.dsn) as database:
            reader = create_token(database, "reader", Scope(termbase="water"), may_edit=False)
        with Client(service.address, space="en", token=reader) as reading:
            eventually(lambda: ask(reading, "DescribeCaller").name)
            with pytest.raises(ForbiddenError):
                ask(reading, "PairDocuments", source="ports.txt")
