"""The weights that rank equivalents, and how they are fitted."""

import json
from importlib.resources import files

import numpy as np

from termspace.translations.features import FEATURES, PLAIN
from training.translations.fitting import fit, validate
from training.translations.lessons import LabelledQuery


def lesson(domain, feature):
    """Of two candidates, the one with the feature is right."""
    features = np.zeros((2, len(PLAIN)))
    features[1, list(PLAIN).index(feature)] = 1
    return LabelledQuery(domain, True, features, np.array([False, True, False]))


def test_the_shipped_weights_keep_to_their_bounds():
    for name, weights in json.loads((files("termspace.translations") / "weights.json").read_text()).items():
        assert weights.keys() == FEATURES[name].keys()
        for feature, (_, (least, most)) in FEATURES[name].items():
            assert (-np.inf if least is None else least) <= weights[feature] <= (np.inf if most is None else most)


def test_labels_cannot_give_a_weight_the_wrong_sign():
    weights = dict(zip(PLAIN, fit("plain", [lesson("a", "missed"), lesson("a", "overlap")]), strict=True))
    assert weights["missed"] == 0 < weights["overlap"]


def test_a_domain_is_scored_only_by_what_the_others_teach():
    assert list(validate("plain", [lesson("a", "overlap")])) == []
    rows = validate("plain", [lesson("a", "overlap"), lesson("b", "overlap"), lesson("c", "spelling")])
    assert {domain: first for domain, _, _, first, *_ in rows} == {"a": 1, "b": 1, "c": 0}
