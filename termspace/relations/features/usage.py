"""Grammar, frequency, and standing side by side."""

import numpy as np

from termspace.relations.candidates import Candidates, remembered
from termspace.relations.features.feature import Feature, Values

_AMPLE = 200


def _same_pos(c: Candidates) -> Values:
    return np.minimum(c.facts.pos[c.ids], c.asked.pos[c.owners]) @ np.ones(c.facts.pos.shape[1], np.float32)


@remembered
def same_grammar(c: Candidates) -> Values:
    return np.einsum("ij,ij->i", c.facts.traits["grammar"][c.ids], c.asked.traits["grammar"][c.owners])


def _noun_and_verb(c: Candidates) -> Values:
    noun, verb = c.asked.pos[c.owners, 0], c.asked.pos[c.owners, 1]
    return c.facts.pos[c.ids, 0] * verb + c.facts.pos[c.ids, 1] * noun


def _frequency_gap(c: Candidates) -> Values:
    return np.abs(np.log(c.facts.frequencies[c.ids] / c.asked.frequencies[c.owners]))


def _scarcity(c: Candidates) -> Values:
    """How far the rarer of the two falls short of enough occurrences. Imported vectors alone have no count."""
    fewer = np.minimum(c.facts.frequencies[c.ids], c.asked.frequencies[c.owners])
    return np.log(np.maximum(_AMPLE / fewer, 1)) * (fewer > 1)


def _collocation(c: Candidates) -> Values:
    collocates = [profile.collocates for profile in c.asked.profiles]
    scores = np.concatenate([some["score"] for some in collocates])
    return c.by_pair([some["term"].tolist() for some in collocates], np.maximum(scores - 4, 0) / 4)


_GRAMMAR = "has a fitting part of speech"
_FREQUENCY = "has a fitting frequency and spread"

FEATURES = {
    "collocation": Feature("stands next to it", _collocation),
    "same part of speech": Feature(_GRAMMAR, _same_pos),
    "same grammar": Feature(_GRAMMAR, same_grammar),
    "noun and verb": Feature(_GRAMMAR, _noun_and_verb),
    "adverb": Feature(_GRAMMAR, lambda c: c.facts.pos[c.ids, -1]),
    "no noun": Feature(_GRAMMAR, lambda c: np.maximum(c.facts.no_noun[c.ids], c.asked.no_noun[c.owners])),
    "same case": Feature(
        "is written in the same letter case", lambda c: c.facts.capitalised[c.ids] == c.asked.capitalised[c.owners]
    ),
    "name": Feature("is written as a name", lambda c: c.facts.capitalised[c.ids] | c.asked.capitalised[c.owners]),
    "frequency": Feature(_FREQUENCY, lambda c: np.log(c.facts.frequencies[c.ids])),
    "frequency gap": Feature(_FREQUENCY, _frequency_gap),
    "repetition": Feature(_FREQUENCY, lambda c: np.log(c.facts.frequencies[c.ids] / c.facts.documents[c.ids])),
    "scarcity": Feature(_FREQUENCY, _scarcity),
}
