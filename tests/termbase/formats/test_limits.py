"""A file cannot make more than the limits allow, nor run past the deadline."""

import gzip
import time

import pytest

from termspace import InvalidInputError
from termspace.base.deadline import deadline
from termspace.errors import DeadlineError
from termspace.termbase.formats import write_concepts
from termspace.termbase.model import Concept, ConceptTerm
from tests.termbase.formats.support import read


@pytest.mark.parametrize(
    ("name", "start", "part", "times", "message"),
    [
        ("a.tbx", b"<martif>", b"<a/>", 3_000_001, "over 3,000,000 elements"),
        ("a.rdf", b"<RDF>", b"<a/>", 3_000_001, "over 3,000,000 elements"),
        ("a.tbx", b"<martif><termEntry>", b"<a/>", 500_000, "an entry has over"),
        ("a.xml", b"<mtf><conceptGrp>", b"<termEntry/>", 500_000, "an entry has over"),
        ("a.csv", b"Term\n", b"a\n", 1_200_000, "over 1,100,000 lines"),
        ("a.csv", b"en,fr", b",x", 2000, "may have 2,000 columns"),
    ],
)
def test_a_small_file_that_unpacks_to_too_much_is_refused(name, start, part, times, message):
    with pytest.raises(InvalidInputError, match=message):
        read(gzip.compress(start + part * times, 1), f"{name}.gz")


def test_fields_that_many_terms_share_count_for_each():
    group = "<term>a</term>" * 2000 + "<note>b</note>" * 2000
    with pytest.raises(InvalidInputError, match="over 3,000,000"):
        read(f"<martif><termEntry><langSet><tig>{group}</tig></langSet></termEntry></martif>", "a.tbx")


@pytest.mark.parametrize("format_", ["tbx", "ttl", "rdf", "csv", "xlsx"])
def test_reading_stops_at_the_deadline(format_):
    data = write_concepts([Concept(id="c1", terms=(ConceptTerm(text="hive", language="en"),))], format_, ["en"])
    token = deadline.set(time.monotonic() - 1)
    try:
        with pytest.raises(DeadlineError):
            read(data, f"a.{format_}")
    finally:
        deadline.reset(token)
