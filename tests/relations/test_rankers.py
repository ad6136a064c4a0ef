import json
import re

import pytest

from ingest.relations.learning import assign_folds
from termspace.language.rules import load_language
from termspace.language.term import Term
from termspace.relations.features import Columns
from termspace.relations.kinds import Relation
from termspace.relations.lists import SYNTACTIC
from termspace.relations.rankers import Affixes
from termspace.relations.spelling import Morphology
from termspace.relations.weights import KNOWLEDGE, shipped_weights
from termspace.termbase.formats import read_termbase


@pytest.mark.parametrize("knowledge", KNOWLEDGE)
def test_the_shipped_weights_cover_every_feature_and_relation(knowledge):
    roles = ["narrow", "medium", "wide", "topical", "syntactic", *KNOWLEDGE[knowledge]]
    shipped = shipped_weights().for_roles(roles)
    assert set(shipped.rankers) == set(shipped.judges) == set(Relation)
    assert all(list(ranker.weights) == Columns(roles).names for ranker in shipped.rankers.values())


def test_linked_terms_share_a_fold():
    pairs = [(3 * n + a, 3 * n + b) for n in range(10) for a, b in ((0, 1), (1, 0), (2, 1))]
    folds = assign_folds(pairs, 30)
    assert all(folds[term] == folds[related] for term, related in pairs)
    assert sorted(folds.tolist()) == sorted([0, 1, 2, 3, 4] * 6)


def test_no_gold_word_is_in_a_rule_or_a_list(shared_data):
    gold = set(read_termbase(shared_data / "gold/dicoenviro/ref_EN.csv", "en").entries)
    known = load_language("en")
    rules = json.dumps(known.model_dump(exclude={"patterns", "head", "code"})) + " ".join(
        pattern.text for pattern in known.patterns
    )
    assert not gold & set(re.findall(r"[a-z]{2,}", rules))  # a lone letter is part of a regular expression


def test_french_derivatives_antonyms_and_phrases(site):
    lines = [
        "La pollution de la rivière augmente en {}.",
        "Les usines vont polluer la rivière en {}.",
        "Un effet direct ou indirect existe en {}.",
        "Les gaz à effet de serre, en {}, chauffent.",
        "Des combustibles tels que le charbon, en {}, brûlent.",
    ]
    build = site.make(
        "\n\n".join(line.format(year) for year in range(30) for line in lines),
        language="fr",
        annotation=None,
        vocabulary={"size": 100},
    )
    keys = [term.key for term in build.terms]
    assert "gaz à effet de serre" in keys
    for term, relation, expected in (
        ("polluer", "derivative", "pollution"),
        ("direct", "antonym", "indirect"),
        ("combustible", "hierarchy", "charbon"),
    ):
        assert keys[build.lists[f"related:{relation}"][keys.index(term)]["term"][0]] == expected


def test_syntactic_contexts_are_told_apart_by_the_word_between(site):
    phrases = ["cup of the tea", "pot of tea", "stain from the tea"]
    build = site.make("\n\n".join(f"{phrase} {number}." for number in range(9) for phrase in phrases))
    keys, model = [term.key for term in build.terms], build.models[-1]
    cosines = model.vectors.similar_to([keys.index("cup")])[0]
    assert (model.name, cosines[keys.index("pot")], cosines[keys.index("stain")]) == (SYNTACTIC, pytest.approx(1), 0)


def test_a_past_participle_is_known_by_its_verb():
    words = [
        Term(key=key, display=key, forms=(key,)) for key in ("protéger", "protégé", "toxicité", "réduire", "réduit")
    ]
    spelling = Morphology(words, Affixes(**load_language("fr").model_dump()))
    assert spelling.participles.tolist() == [False, True, False, False, True]
