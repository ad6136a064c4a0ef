"""Each feature must tell the pair that it is meant for from one that it is not meant for."""

from dataclasses import replace

import numpy as np
import pytest

from ingest.config import load_config
from termspace.relations import candidates as candidates_module
from termspace.relations.candidates import Candidates
from termspace.relations.facts import Facts
from termspace.relations.features import FEATURES, Columns, describe
from termspace.relations.kinds import Relation
from termspace.relations.rankers import Judge
from termspace.relations.scoring import judged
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
    ("rain", "snow", "danube"): ["same case", "frequency", "repetition", "termhood"],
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
    ("oil tank", "tank", "oil"): ["everyday head"],
    ("tank", "fox tank", "oil tank"): ["fragment"],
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


def with_traits(term, profile):
    """Extraction has no tagger here, so the test says what is a term of the field and what a fragment."""
    termhood, wholeness = term.key not in ("tank", "danube"), term.key != "fox tank"
    return profile._replace(traits=np.array([*profile.traits[:-2], termhood, wholeness], np.float32))


@pytest.fixture(scope="module")
def facts(new_site):
    site = new_site()
    lines = [*(line.strip() for line in LINES.replace("\n", ";").split(";") if line), "the OT", "see the Danube"]
    text = "\n\n".join(f"{number} : {line} : noted" for number in range(9) for line in lines)
    config = load_config(site.configure(f"{toy_text()}\n\n{text}", vocabulary={"phrases": 0}))
    found = make_facts(config, PHRASES)
    profiles = [with_traits(term, profile) for term, profile in zip(found.terms, found.profiles, strict=True)]
    tagged = [replace(term, pos={TAGS.get(term.key, "NOUN"): 1}) for term in found.terms]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(candidates_module, "_WORDS_PER_MODEL", len(tagged))
        yield Facts(found.state, tagged, found.vectors, profiles)


def candidates_for(facts, query):
    """Every term is a candidate, though it shares no context with the query."""
    cosines = {name: np.maximum(model.similar_to([query]), 1e-6) for name, model in facts.vectors.items()}
    return Candidates.of_terms(facts, [query], cosines)


def likely_for(facts, query, relation, judge):
    candidates = candidates_for(facts, [term.key for term in facts.terms].index(query))
    columns, ranker = Columns(facts.state.models), facts.state.rankers[relation]
    _, likely = judged(describe(candidates), candidates.owners, columns, relation, ranker, judge)
    return {facts.terms[id_].key for id_ in candidates.ids[likely]}


def test_every_feature_has_a_case(facts):
    assert sorted(name for names in CASES.values() for name in names) == sorted(Columns(facts.state.models).features)


@pytest.mark.parametrize(("case", "name"), [(case, name) for case, names in CASES.items() for name in names], ids=str)
def test_a_feature_prefers_its_pair(facts, case, name):
    query, more, less = map([term.key for term in facts.terms].index, case)
    candidates = candidates_for(facts, query)
    values = dict(zip(candidates.ids.tolist(), FEATURES[name].values(candidates).tolist(), strict=True))
    assert values[more] > values[less]


def test_a_pair_with_a_phrase_needs_better_odds_to_be_likely(facts):
    judge = Judge(weights={}, share=0, bias=0.5, least=0, phrase_margin=1)
    assert likely_for(facts, "rain", Relation.SYNONYM, judge) & {"snow", "oil waste"} == {"snow"}
    assert not likely_for(facts, "oil tank", Relation.SYNONYM, judge) & {"snow", "oil waste"}


def test_a_variant_is_a_likely_synonym_whatever_the_judge_says(facts):
    refusing = Judge(weights={}, share=0, bias=-9, least=0)
    assert likely_for(facts, "ghg", Relation.SYNONYM, refusing) == {"greenhouse gas"}


def test_an_everyday_head_and_a_fragment_are_never_likely_in_a_hierarchy(facts):
    accepting = Judge(weights={"head": 9}, share=0, bias=-1, least=0)
    assert likely_for(facts, "toxic waste", Relation.HIERARCHY, accepting) >= {"waste"}
    assert not likely_for(facts, "oil tank", Relation.HIERARCHY, accepting)
    assert likely_for(facts, "tank", Relation.HIERARCHY, accepting) & {"oil tank", "fox tank"} == {"oil tank"}


def test_evidence_has_a_second_column_that_fades_as_the_query_grows_frequent(facts):
    names = Columns(facts.state.models).names

    def rarity(key):
        described = describe(candidates_for(facts, [term.key for term in facts.terms].index(key)))
        return described[:, names.index("narrow rank, if rare")].sum() / described[:, names.index("narrow rank")].sum()

    assert 0 < rarity("soaks") < rarity("danube") < 1
