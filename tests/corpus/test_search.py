"""Any phrase can be searched, in documents that are records."""

import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termspace import InvalidInputError, NotFoundError, pb
from termspace.corpus.positions import Positions, sentences_with_both
from termspace.corpus.text import WordBlock, pack_offsets, unpack_offsets
from termspace.store.database import Database
from tests.support import toy_text

RECORDS = [
    (2020, "law", "Each emission allowance is sold. The rate of erosion rose. Nobody may hold a nuclear weapon."),
    (2021, "law", "Emission allowances cover loss and damage. A nuclear weapon is a weapon of last resort."),
    (2021, "press", "The  emission allowance fell, and each emission allowance of the nation lost its value."),
    (2022, "press", "A nuclear weapon met a nuclear weapon. The rate of inflation ends here. Erosion goes on."),
]


@pytest.fixture(scope="module")
def records(new_site):
    site = new_site()
    lines = ({"id": n, "year": year, "Genre": genre, "text": text} for n, (year, genre, text) in enumerate(RECORDS))
    site.write("corpus/records.jsonl", "\n".join(map(json.dumps, lines)))
    site.build(toy_text(), annotation={"annotator": "simplemma"}, vocabulary={"size": 60, "phrases": 0})
    with site.serve() as service:
        service.site = site
        yield service


def marked(sentence):
    return [sentence.text[span.start : span.end] for span in sentence.spans]


def concordance(service, term, **fields):
    return service.client.call(service.client.stub.Concordance, pb.ConcordanceRequest(term=term, **fields))


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("emission allowance", [["emission allowance"], ["Emission allowances"], ["emission allowance"] * 2]),
        (" EMISSION  Allowances", [["emission allowance"], ["Emission allowances"], ["emission allowance"] * 2]),
        ("loss and damage", [["loss and damage"]]),
        ("of the", [["of the"]]),
        ("rate of *", [["rate of erosion"], ["rate of inflation"]]),
        ("*ation", [["nation"], ["inflation"]]),
        ("ero*", [["erosion"], ["Erosion"]]),
        ("n*l*r * met", [["nuclear weapon met"]]),
        ("*flat*", [["inflation"]]),
    ],
)
def test_any_phrase_is_found_and_marked(records, phrase, expected):
    answer = concordance(records, phrase)
    assert list(map(marked, answer.sentences)) == expected
    assert answer.total == len(expected)


@pytest.mark.parametrize("phrase", ["damage and loss", "here . erosion", "zz*", "sold *", "nation*nation"])
def test_a_phrase_that_no_sentence_has_is_not_found(records, phrase):
    with pytest.raises(NotFoundError, match="is not in the corpus"):
        concordance(records, phrase)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"term": "* *"}, "needs more than"),
        ({"term": "x" * 20_000}, "printable characters"),
        ({"term": "rain", "where": ["decade=1"]}, "no document has the key 'decade'; use one of: .*year"),
        ({"term": "rain", "where": ["2021"]}, "KEY=VALUE"),
        ({"term": "rain", "where": ["a\0=b"]}, "no document has the key"),
    ],
)
def test_a_bad_search_names_its_fault(records, fields, message):
    with pytest.raises(InvalidInputError, match=message):
        concordance(records, **fields)


@pytest.mark.parametrize(("term", "other"), [("weapon", "nuclear weapon"), ("nuclear weapon", "weapon")])
def test_a_nested_match_is_not_a_second_term(records, term, other):
    [sentence] = concordance(records, term, other=other).sentences
    assert marked(sentence) == ["nuclear weapon", "weapon"]


@pytest.mark.parametrize(
    ("where", "years"),
    [
        (["year=2021"], ["2021", "2021"]),
        (["Year = 2021", "genre=Press"], ["2021"]),
        (["year=2020", "year=2021", "genre=law"], ["2020", "2021"]),
        (["year=1999"], []),
    ],
)
def test_metadata_filters_concordances_and_examples(records, where, years):
    client = records.client
    examples = client.call(client.stub.Examples, pb.ExamplesRequest(term="emission allowance", where=where))
    for answer in (concordance(records, "emission allowance", where=where), examples):
        assert sorted(sentence.metadata["year"] for sentence in answer.sentences) == years


def test_the_commands_filter_and_spread(records):
    def run(*arguments):
        return json.loads(records.site.run("termspace", *arguments, "--address", records.address, "--json"))

    assert run("concordance", "emission allowance", "--where", "year=2020")["total"] == 1
    values = run("spread", "emission allowance", "--by", "year")["values"]
    assert [(v["value"], v["frequency"], v["documents"]) for v in values] == [
        ("", 0, 0),
        ("2020", 1, 1),
        ("2021", 3, 2),
        ("2022", 0, 0),
    ]
    assert values[1]["perMillion"] == pytest.approx(1e6 / len(re.findall(r"\w+|\.", RECORDS[0][2])))


def test_a_phrase_has_collocates(records):
    answer = records.client.call(records.client.stub.Collocates, pb.CollocatesRequest(term="in the"))
    assert (answer.right[0].term, answer.right[0].count) == ("year", 600)
    assert "year" not in [collocate.term for collocate in answer.left]


@given(
    sentences=st.lists(st.lists(st.integers(0, 2), min_size=1, max_size=6), min_size=1, max_size=6),
    phrases=st.lists(st.lists(st.sets(st.integers(0, 2), min_size=1), min_size=1, max_size=3), min_size=2, max_size=2),
)
def test_positions_equal_a_naive_search(sentences, phrases):
    sentences = [*sentences, [0, 1, 2]]
    positions = Positions(WordBlock(np.concatenate(sentences), np.array(list(map(len, sentences)))))

    def naive(words, phrase):
        starts = range(len(words) - len(phrase) + 1)
        return [set(range(s, s + len(phrase))) for s in starts if all(map(set.__contains__, phrase, words[s:]))]

    def has_both(words):
        ones, others = (naive(words, phrase) for phrase in phrases)
        free = [span for span in ones + others if not any(span < longer for longer in ones + others)]
        return any(a in free and b in free and not a & b for a in ones for b in others)

    found = [positions.find([np.array(sorted(place)) for place in phrase]) for phrase in phrases]
    assert found[0].sentences.tolist() == [n for n, words in enumerate(sentences) for _ in naive(words, phrases[0])]
    assert sentences_with_both(*found).tolist() == [n for n, words in enumerate(sentences) if has_both(words)]


def test_offsets_survive_packing_across_sentences_and_contractions():
    offsets = np.array([[0, 2], [0, 2], [3, 2000], [0, 5]], np.uint16)
    assert unpack_offsets(pack_offsets(offsets)).tolist() == offsets.tolist()


def test_builds_share_a_corpus(site):
    site.build()
    site.build(models={"wide": {"kind": "bow", "window": 5}})
    with Database(site.dsn) as database, database.connection() as connection:
        assert connection.execute("SELECT count(*), count(DISTINCT corpus) FROM builds").fetchone() == (2, 1)


def test_the_summary_shows_a_file_that_gave_nothing(site):
    site.write("corpus/scan.txt", "")
    site.write("corpus/text.txt", toy_text())
    assert re.search(
        r"scan.txt +0 +0 +no text\s+text.txt +1 +4800", site.run("ingest", "build", "--config", site.configure())
    )
