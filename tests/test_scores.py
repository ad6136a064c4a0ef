"""The README's scores, each on a small fixed sample and with the defaults.

The shipped weights have seen some of this gold, so these figures only catch a fall, and are published nowhere.
"""

import json
import lzma
from itertools import islice

import pytest

from evaluation.datasets import read_gold
from evaluation.served import EXTRACTION, RELATED, Served
from termspace import Client
from training.corpora import configure_files
from training.definitions import scoring
from training.definitions.searching import SearchedCorpus
from training.translations.alignment_score import score_alignment

ACTS = ("A-12.txt", "M-7.01.txt", "W-9.txt")


@pytest.fixture(scope="module")
def gold(shared_data):
    return shared_data / "gold"


@pytest.fixture(scope="module")
def samples(new_site, shared_data, gold):
    site = new_site()

    def build(space, *paths, **tables):
        site.build(space=space, corpus={"paths": list(map(str, paths))}, annotation=None, models=None, **tables)

    with lzma.open(shared_data / "corpus/env-en/textbook-sustainability.jsonl.xz") as textbook:
        build("textbook", site.write("textbook.jsonl", b"".join(islice(textbook, 20))))
    build("dressage", *sorted((gold / "acter/en/equi/texts").iterdir())[:10])
    for language in ("en", "fr"):
        acts = (gold / "statutes" / language / act for act in ACTS)
        build(f"acts-{language}", *acts, language=language, termbase={"name": "acts"})
    with site.serve("--no-builds") as service:
        yield site, service.address


def main_scores(samples, space, ranking, path):
    with Client(samples[1], space=space) as client:
        served = Served(client, ranking)
        return {dataset.name: next(dataset.score(served)).value for dataset in read_gold([path], "en")}


def below(scores, floors):
    return {name: scores[name] for name, floor in floors.items() if scores[name] < floor}


def test_related_terms(samples, gold):
    scores = main_scores(samples, "textbook", RELATED, gold / "dicoenviro/ref_EN.csv")
    assert below(scores, {"QSYN": 0.31, "ANTI": 0.42, "HYP": 0.35, "DRV": 0.92, "SETS": 0.39}) == {}


def test_the_default_neighbours(samples, gold):
    scores = main_scores(samples, "textbook", "blend", gold / "dicoenviro/ref_EN.csv")
    assert below(scores, {"QSYN": 0.23}) == {}


def test_terms(samples, gold):
    assert main_scores(samples, "dressage", EXTRACTION, gold / "acter/en/equi/terms.tsv")["terms"] >= 0.42


def test_equivalents(samples, gold):
    site, address = samples
    flags = ("--space", "acts-en", "--to", "acts-fr", "--min-frequency", 2, "--address", address, "--json")
    answer = json.loads(site.run("termspace-eval", "equivalents", "--gold", gold / "statutes/equivalents.tsv", *flags))
    scores = {result["measure"]: result["value"] for result in answer["results"]}
    assert answer["covered"] >= 60
    assert below(scores, {"first": 0.8, "in the first five": 0.85}) == {}


def test_definitions(gold, tmp_path):
    subject = gold / "deft/psychology"
    corpus = SearchedCorpus(configure_files(subject.name, "en", subject / "text.txt", tmp_path))
    floors = {
        "with their definition marked": 0.6,
        "marked ones that are right": 0.85,
        "right one first, of those with 5 occurrences": 0.72,
    }
    assert below(scoring.score(corpus, subject / "definitions.tsv"), floors) == {}


def test_alignment(gold):
    assert score_alignment([gold / f"alignment/test{number}.defr" for number in range(3)], None).f1 >= 0.87
