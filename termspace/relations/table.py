"""Terms as columns of numbers: all those of a build, or some queries."""

from collections.abc import Sequence

import numpy as np

from termspace.language.term import Term
from termspace.relations.profiles import MATCH, Profile
from termspace.relations.rankers import RankerState
from termspace.relations.spelling import single_word

_LETTERS = 24
_TAGS = {"NOUN": 0, "PROPN": 0, "VERB": 1, "ADJ": 2, "ADV": 3}


class TermTable:
    def __init__(self, state: RankerState, terms: Sequence[Term], profiles: Sequence[Profile]) -> None:
        self.terms = terms
        self.profiles = profiles
        self.multi_word = np.array([term.multi_word for term in terms])
        self.frequencies = np.array([term.frequency for term in terms], np.float32) + 1
        self.documents = np.array([term.documents for term in terms], np.float32) + 1
        self.capitalised = np.array([term.display != term.display.lower() for term in terms])
        self.traits = np.frombuffer(b"".join(profile.traits.tobytes() for profile in profiles), state.trait_type)

        self.termhood, self.wholeness = self.traits["termhood"][:, 0], self.traits["wholeness"][:, 0]

        self.pos = np.zeros((len(terms), max(_TAGS.values()) + 1), np.float32)
        for place, term in enumerate(terms):
            for tag in term.pos.keys() & _TAGS:
                self.pos[place, _TAGS[tag]] += term.pos[tag]
        self.no_noun = self.pos[:, 1:].sum(axis=1)

        words = [single_word(term)[:_LETTERS] for term in terms]
        self.lengths = np.array([len(word) for word in words])
        self.letters = np.array(words, f"S{_LETTERS + 1}").view(np.uint8).reshape(len(terms), -1)
        """Each row ends in a zero."""

        self.matches = np.frombuffer(b"".join(profile.matches.tobytes() for profile in profiles), MATCH)
        self.match_owners = np.repeat(np.arange(len(terms)), [len(profile.matches) for profile in profiles])
        self.matched = np.bincount(self.match_owners, self.matches["count"], len(terms)).astype(np.float32) + 1
