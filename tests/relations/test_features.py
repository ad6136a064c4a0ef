"""Each feature must tell the pair that it is meant for from one that it is not meant for."""

from dataclasses import replace

import pytest

from ingest.config import load_config
from termspace.relations.candidates import Candidates
from termspace.relations.facts import Facts
from termspace.relations.features import FEATURES, current_features, describe
from termspace.relations.scoring import judged
from termspace.relations.state import Judge, Reach
from tests.support import toy_text
from training.building import make_facts

LINES = """
rain and snow; snow and rain; rain or hail; rain, sleet; rain/drizzle; coal (peat); oil (or diesel)
between wolf and fox; between lynx and fox; a tree such as oak; a crop, especially wheat; river and other water
a bear is an animal; a wheel is part of the mill; the pollution; to pollute; a pollutant; it polluted; a policy
the groundwater; stable; unstable; import; export; a greenhouse gas (GHG); the Danube; quickly
the toxic waste; the non toxic waste; the stable waste; the unstable waste; the waste of oil; the oil waste
the coal waste; the oil tank; the rain tank; the snow tank; the wolf tank; the fox tank
the pollution tank; the pollutant tank; the birch tank; the maple tank
the clouds raining soaks; the clouds snowing falls
"""
PHRASES = [
    *("greenhouse gas", "waste of oil", "non toxic waste"),
    *(f"{word} waste" for word in ("toxic", "stable", "unstable", "oil", "coal")),
    *(f"{word} tank" for word in ("oil", "rain", "snow", "wolf", "fox", "pollution", "pollutant", "birch", "maple")),
]
TAGS = {"pollute": "VERB", "stable": "ADJ", "quickly": "ADV"}

# A query, a candidate that has more of the features, and one that has less.
CASES = {
    ("rain", "snow", "oak"): [
        *(
            f"{role} {measure}"
            for role in ("narrow", "medium", "wide", "topical", "syntactic")
            for measure in ("cosine", "rank", "density")
        ),
        *("agreement", "and pattern", "paired"),
    ],
    ("rain", "snow", "hail"): ["paired both ways"],
    ("rain", "hail", "snow"): ["or pattern"],
    ("rain", "sleet", "snow"): ["list pattern"],
    ("rain", "drizzle", "snow"): ["slash pattern"],
    ("coal", "peat", "oil"): ["brackets pattern"],
    ("oil", "diesel", "coal"): ["alias pattern"],
    ("wolf", "fox", "lynx"): ["contrast pattern"],
    ("tree", "oak", "pine"): ["example pattern", "classed", "classed one way"],
    ("crop", "wheat", "rice"): ["inclusion pattern"],
    ("water", "river", "lake"): ["other pattern"],
    ("animal", "bear", "fox"): ["kind pattern"],
    ("mill", "wheel", "fox"): ["part pattern"],
    ("otter", "fox", "oak"): ["paired with peers", "contrasted with peers"],
    ("pine", "tree", "crop"): ["classed with peers"],
    ("wolf", "lynx", "otter"): ["same partners", "same opposites"],
    ("rain", "soaks", "oak"): ["collocation"],
    ("rain", "snow", "pollute"): ["same part of speech", "same grammar"],
    ("pollution", "pollute", "pollutant"): ["noun and verb", "no noun"],
    ("rain", "quickly", "stable"): ["adverb"],
    ("rain", "snow", "danube"): ["same case", "frequency", "repetition"],
    ("rain", "danube", "snow"): ["name", "frequency gap", "scarcity"],
    ("pollute", "pollution", "policy"): [
        *("four letters", "prefix of the longer", "prefix of the shorter", "prefix in another grammar", "same stem")
    ],
    ("pollute", "polluted", "pollution"): ["participle"],
    ("water", "groundwater", "river"): ["same ending"],
    ("stable", "unstable", "import"): ["negation"],
    ("import", "export", "stable"): ["opposite prefix"],
    ("ghg", "greenhouse gas", "gas"): ["variant"],
    ("raining", "hail", "oak"): ["near its kin"],
    ("raining", "snowing", "hail"): ["kin near its kin"],
    ("waste", "toxic waste", "oil tank"): ["head"],
    ("toxic waste", "waste", "toxic"): ["its head"],
    ("toxic waste", "toxic", "waste"): ["modifier"],
    ("toxic waste", "waste", "oil waste"): ["within", "other length"],
    ("toxic waste", "oil waste", "waste"): ["two phrases", "sibling"],
    ("toxic waste", "non toxic waste", "oil waste"): ["negated"],
    ("oil waste", "waste of oil", "coal waste"): ["same words"],
    ("oil waste", "oil tank", "coal waste"): ["another head"],
    ("pollution tank", "pollutant tank", "oil tank"): ["same roots", "swap of one stem"],
    ("rain tank", "snow tank", "oil tank"): ["swap paired"],
    ("stable waste", "unstable waste", "oil waste"): ["swap by prefix"],
    ("wolf tank", "fox tank", "oil tank"): ["swap contrasted"],
    ("birch tank", "maple tank", "oil tank"): ["swap in contexts"],
    ("ot", "oil tank", "oil waste"): ["initials"],
}


@pytest.fixture(scope="module")
def facts(new_site):
    site = new_site()
    lines = [*(line.strip() for line in LINES.replace("\n", ";").split(";") if line), "the OT", "see the Danube"]
    text = "\n\n".join(f"{number} : {line} : noted" for number in range(9) for line in lines)
    config = load_config(site.configure(f"{toy_text()}\n\n{text}", vocabulary={"phrases": 0}))
    found = make_facts(config, PHRASES)
    tagged = [replace(term, pos={TAGS.get(term.key, "NOUN"): 1}) for term in found.terms]
    return Facts(found.state.model_copy(update={"reach": Reach(words=500)}), tagged, found.vectors, found.profiles)


def test_every_feature_has_a_case():
    assert sorted(name for names in CASES.values() for name in names) == sorted(current_features(encoder=False))


@pytest.mark.parametrize(("case", "name"), [(case, name) for case, names in CASES.items() for name in names], ids=str)
def test_a_feature_prefers_its_pair(facts, case, name):
    query, more, less = map([term.key for term in facts.terms].index, case)
    cosines = {role: model.similar_to([query]) for role, model in facts.vectors.items()}
    candidates = Candidates.of_terms(facts, [query], cosines)
    values = dict(zip(candidates.ids.tolist(), FEATURES[name].values(candidates).tolist(), strict=True))
    assert values[more] > values[less]


def test_a_pair_with_a_phrase_needs_better_odds_to_be_likely(facts):
    word, other_word, phrase, other_phrase = map(
        [term.key for term in facts.terms].index, ("rain", "snow", "oil tank", "oil waste")
    )
    ranker, judge = facts.state.rankers["synonym"], Judge(weights={}, share=0, bias=0.5, least=0, phrase_margin=1)
    for query, expected in ((word, [True, False]), (phrase, [False, False])):
        cosines = {role: model.similar_to([query]) for role, model in facts.vectors.items()}
        candidates = Candidates.of_terms(facts, [query], cosines)
        _, likely = judged(describe(candidates), candidates.owners, facts.state, ranker, judge)
        by_term = dict(zip(candidates.ids.tolist(), likely.tolist(), strict=True))
        assert [by_term[other_word], by_term[other_phrase]] == expected
