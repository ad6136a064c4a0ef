"""Terms of a build and phrases that are none, as queries for its rankers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from termspace.base.arrays import Scores
from termspace.collocations.collocates import COLLOCATE
from termspace.language.term import Term
from termspace.relations.candidates import Candidates, Query
from termspace.relations.facts import Facts
from termspace.relations.profiles import MATCH, OF_THE_FIELD, Profile
from termspace.vectors.on_request import Phrase
from termspace.vectors.similarity import best, unit_rows

Seed: TypeAlias = int | Phrase
"""A term's id, or a phrase."""

_GRAMMAR_PEERS = 5


def candidates_of(facts: Facts, seeds: Sequence[Seed]) -> Candidates:
    queries, by_seed = [], []
    for seed in seeds:
        if isinstance(seed, Phrase):
            cosines = {name: seed.cosines(name) for name in facts.vectors}
            queries.append(Query(_term(facts, seed.term), _profile(facts, cosines[facts.state.models["syntactic"]][0])))
        else:
            cosines = {name: model.similar_to([seed]) for name, model in facts.vectors.items()}
            queries.append(Query(facts.terms[seed], facts.profiles[seed], seed))
        by_seed.append(cosines)
    return Candidates(facts, queries, {name: np.vstack([rows[name] for rows in by_seed]) for name in facts.vectors})


def _term(facts: Facts, typed: Term) -> Term:
    """With its other spellings. A typed capital does not make it a name, though all capitals make an acronym."""
    display = typed.display if typed.display.isupper() else typed.key
    return replace(typed, display=display, variants=tuple(facts.spelling.same_letters(typed)))


def _profile(facts: Facts, syntactic_cosines: Scores) -> Profile:
    """A phrase has no patterns, and takes its grammar from the terms that are used most like it."""
    traits = np.zeros(1, facts.state.trait_type)
    peers = best(syntactic_cosines, _GRAMMAR_PEERS)
    traits["grammar"] = unit_rows(facts.traits["grammar"][peers].sum(axis=0))
    traits["termhood"], traits["wholeness"] = OF_THE_FIELD, 1
    return Profile(np.empty(0, COLLOCATE), np.empty(0, MATCH), traits.view("<f4"))
