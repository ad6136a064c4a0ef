"""A word or a phrase of the corpus as a query, though it is no term of the build."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from service.builds.snapshot import Snapshot
from termspace.base.arrays import Matrix, Scores
from termspace.base.text import normalise
from termspace.collocations.collocates import COLLOCATE
from termspace.corpus.forms import WILDCARD
from termspace.corpus.positions import Matches
from termspace.errors import NotFoundError
from termspace.language.dictionary import is_valid
from termspace.language.lookup import How
from termspace.language.term import TAGS, Term
from termspace.relations.candidates import Candidates, Query
from termspace.relations.profiles import MATCH, Profile
from termspace.store.builds.reading import ModelInfo
from termspace.vectors.on_request import Contexts
from termspace.vectors.recipes import Window
from termspace.vectors.similarity import best, induce, unit_rows

_LEAST_OCCURRENCES = 5
_MOST_OCCURRENCES = 5000
_GRAMMAR_PEERS = 5


class Phrase:
    def __init__(self, snapshot: Snapshot, text: str, matches: Matches) -> None:
        corpus = snapshot.corpus()
        self._snapshot = snapshot
        self._contexts = Contexts(corpus, matches.sample(_MOST_OCCURRENCES))
        self._rows: dict[int, Matrix] = {}
        forms = corpus.lexicon.forms[corpus.positions.forms[matches.starts[0] :][: matches.length]]
        self._own_words = forms["term"][forms["term"] >= 0]
        tags = [TAGS[tag] for tag in forms["tag"].tolist() if tag >= 0]
        self.term = Term(
            key=normalise(text),
            display=" ".join(text.split()),
            forms=(normalise(text),),
            pos={tags[0] if matches.length == 1 else "NOUN": 1} if tags else {},
            frequency=len(matches),
            documents=len(np.unique(corpus.documents(matches.sentences))),
        )

    def row(self, model: ModelInfo) -> Matrix:
        """Of unit length, or zero where the model cannot place the phrase."""
        if model.id not in self._rows:
            row = self._values(model)[None]
            self._rows[model.id] = sparse.csr_array(row) if model.sparse else row
        return self._rows[model.id]

    def cosines(self, model: ModelInfo) -> Scores:
        cosines = self._snapshot.vectors(model).cosines(self.row(model))
        return cosines if abs(self.row(model)).sum() else np.full_like(cosines, -np.inf)

    def _values(self, model: ModelInfo) -> Scores:
        recipe = self._snapshot.recipe(model)
        if recipe is None:
            return np.zeros(model.dimensions, np.float32)
        weighted = self._contexts.weighted(recipe)
        if not isinstance(recipe, Window) or recipe.mapping is None:
            return np.asarray(unit_rows(weighted))
        rows, seen = self._snapshot.vectors(model).rows, np.flatnonzero(weighted)
        return np.asarray(induce(weighted[seen] @ rows[seen], recipe.mapping, rows[self._own_words].sum(axis=0)))


Seed: TypeAlias = int | Phrase
"""A term's id, or a phrase."""


class Resolved(NamedTuple):
    seed: Seed
    how: How


def resolve_seed(snapshot: Snapshot, text: str) -> Resolved:
    """A term, or else any phrase that occurs often enough. The error says why it is neither."""
    if found := snapshot.dictionary.find(text):
        return Resolved(found.term, found.how)
    matches = _occurrences(snapshot, text)
    if matches is not None and len(matches) >= _LEAST_OCCURRENCES:
        return Resolved(Phrase(snapshot, text, matches), How.EXACT)
    if matches is None or matches.length == 1:
        return Resolved(*snapshot.dictionary.resolve(text))
    too_rare = f"is too rare (frequency {len(matches)}); add it to the termbase to make it a term"
    cause = too_rare if len(matches) else "is not in the corpus"
    raise NotFoundError(f"'{normalise(text)}' {cause}", snapshot.dictionary.suggestions(text))


def find_phrase(snapshot: Snapshot, text: str) -> Phrase | None:
    matches = _occurrences(snapshot, text)
    return Phrase(snapshot, text, matches) if matches and len(matches) >= _LEAST_OCCURRENCES else None


def term_of(snapshot: Snapshot, seed: Seed) -> Term:
    return seed.term if isinstance(seed, Phrase) else snapshot.terms[seed]


def candidates_of(snapshot: Snapshot, seeds: Sequence[Seed]) -> Candidates:
    facts, queries, by_seed = snapshot.facts(), [], []
    for seed in seeds:
        if isinstance(seed, Phrase):
            cosines = {name: seed.cosines(model) for name, model in snapshot.ranked_by.items()}
            queries.append(Query(seed.term, _profile(snapshot, cosines[facts.state.models["syntactic"]][0])))
        else:
            cosines = {name: model.similar_to([seed]) for name, model in facts.vectors.items()}
            queries.append(Query(facts.terms[seed], facts.profiles[seed], seed))
        by_seed.append(cosines)
    return Candidates(facts, queries, {name: np.vstack([rows[name] for rows in by_seed]) for name in facts.vectors})


def _profile(snapshot: Snapshot, syntactic_cosines: Scores) -> Profile:
    """A phrase has no patterns, and takes its grammar from the terms that are used most like it."""
    traits = np.zeros(1, snapshot.rankers.trait_type)
    peers = best(syntactic_cosines, _GRAMMAR_PEERS)
    traits["grammar"] = unit_rows(snapshot.facts().traits["grammar"][peers].sum(axis=0))
    return Profile(np.empty(0, COLLOCATE), np.empty(0, MATCH), traits.view("<f4"))


def _occurrences(snapshot: Snapshot, text: str) -> Matches | None:
    """None for what could be no term, such as stop words and numbers alone."""
    if not snapshot.has_corpus or not is_valid(text) or WILDCARD in text or not any(map(str.isalpha, text)):
        return None
    corpus = snapshot.corpus()
    places = corpus.lexicon.phrase(" ".join(text.split()))
    lexicon = corpus.lexicon
    if all(len(forms) and (lexicon.forms["stop"][forms] | ~lexicon.is_word[forms]).any() for forms in places):
        return None
    return corpus.positions.find(places)
