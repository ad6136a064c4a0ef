"""A build as its rankers see it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from termspace.base.arrays import Ids, Mask, Scores
from termspace.language.term import Term
from termspace.relations.pairings import Pairings
from termspace.relations.profiles import Profile
from termspace.relations.rankers import RankerState
from termspace.relations.spelling import MOST_KIN, Morphology
from termspace.relations.table import TermTable
from termspace.relations.wording import TermWords
from termspace.vectors.similarity import Vectors


class Facts(TermTable):
    def __init__(
        self, state: RankerState, terms: Sequence[Term], vectors: Mapping[str, Vectors], profiles: Sequence[Profile]
    ) -> None:
        super().__init__(state, terms, profiles)
        self.state = state
        self.vectors = vectors
        self.spelling = Morphology(terms, state.affixes)
        self.words = int(np.count_nonzero(~self.multi_word))
        self.known: Mask = np.logical_or.reduce([model.known for model in vectors.values()])
        self.kinds = np.array(state.pattern_kinds, str)
        self.hierarchical = np.isin(np.arange(len(self.kinds)), state.hierarchy_patterns)
        """By pattern, like `kinds`."""

    def density(self, role: str) -> Scores:
        """By term, how close it is to its nearest neighbours in the model of that role."""
        return self.traits["density"][:, list(self.state.models).index(role)]

    @cached_property
    def wording(self) -> TermWords:
        return TermWords(self.terms, self.state.affixes)

    @cached_property
    def kin(self) -> Ids:
        """A row for each term, padded with -1."""
        return np.array([[*self.spelling.kin(term), *[-1] * MOST_KIN][:MOST_KIN] for term in self.terms], np.int32)

    @cached_property
    def paired(self) -> Pairings:
        """By `X and Y` and the like."""
        return Pairings(self, ~self.hierarchical)

    @cached_property
    def contrasted(self) -> Pairings:
        return Pairings(self, np.isin(self.kinds, ["contrast", "or", "slash"]))

    @cached_property
    def classed(self) -> Pairings:
        return Pairings(self, self.hierarchical)
