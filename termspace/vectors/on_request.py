"""Vectors for a word or a phrase that is no term of the build, from its words and whatever sentences it has."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from termspace.base.arrays import Matrix, Scores
from termspace.base.text import normalise
from termspace.corpus.positions import Matches
from termspace.corpus.search import Corpus
from termspace.language.term import TAGS, Term
from termspace.vectors.contexts import Contexts
from termspace.vectors.recipes import Blend, Links, Recipe, Window
from termspace.vectors.similarity import Vectors, induce, unit_rows

_MOST_OCCURRENCES = 5000


class LoadedModel(NamedTuple):
    vectors: Vectors
    recipe: Recipe | None


class _OwnWord(NamedTuple):
    text: str
    term: int
    """-1 where it is none."""
    tag: int


class Phrase:
    def __init__(self, corpus: Corpus, load: Callable[[str], LoadedModel], text: str, matches: Matches) -> None:
        """`load` gives a model by its name. The phrase need not have any `matches`."""
        self._load = load
        self.matches = matches
        self._contexts = Contexts(corpus, matches.sample(_MOST_OCCURRENCES))
        self._rows: dict[str, Matrix] = {}
        self._words_read: dict[str, list[str]] = {}
        self._words = _own_words(corpus, text, matches)
        self.words = [word.text for word in self._words]
        self._is_one_word = len(self._words) == 1
        tags = [TAGS[word.tag] for word in self._words if word.tag >= 0]
        self.term = Term(
            key=normalise(text),
            display=" ".join(text.split()),
            forms=(normalise(text),),
            pos={tags[0] if self._is_one_word else "NOUN": 1} if tags else {},
            frequency=len(matches),
            documents=len(np.unique(corpus.documents(matches.sentences))),
        )

    def row(self, model: str) -> Matrix:
        """Of unit length, or zero where the model cannot place the phrase."""
        if model not in self._rows:
            self._rows[model] = self._make_row(model)
        return self._rows[model]

    def has_row(self, model: str) -> bool:
        return bool(abs(self.row(model)).sum())

    def cosines(self, model: str) -> Scores:
        vectors = self._load(model).vectors
        if not self.has_row(model):
            return np.full((1, len(vectors)), -np.inf, np.float32)
        return vectors.cosines(self.row(model))

    def words_read(self, model: str) -> list[str]:
        """Those of its own words that its row in that model is made from."""
        self.row(model)
        return self._words_read.get(model, [])

    def _make_row(self, model: str) -> Matrix:
        vectors, recipe = self._load(model)
        if isinstance(recipe, Blend):
            parts = recipe.models.tolist()
            self._words_read[model] = list(dict.fromkeys(word for part in parts for word in self.words_read(part)))
            return recipe.join([self.row(part) for part in parts])
        values = self._values(model, vectors, recipe) if recipe else np.zeros(vectors.rows.shape[1], np.float32)
        return sparse.csr_array(values[None]) if vectors.sparse else values[None]

    def _values(self, model: str, vectors: Vectors, recipe: Window | Links) -> Scores:
        """A count model takes its contexts, or else its words. A dense one takes both."""
        contexts = self._contexts.weighted(recipe)
        mapping = recipe.mapping if isinstance(recipe, Window) else None
        if mapping is None and contexts.any():
            return np.asarray(unit_rows(contexts))
        word_rows = self._word_rows(vectors, recipe)
        self._words_read[model] = list(word_rows)
        words = sum(word_rows.values(), np.zeros(vectors.rows.shape[1], np.float32))
        if mapping is None or (self._is_one_word and word_rows):
            return np.asarray(unit_rows(words))
        seen = np.flatnonzero(contexts)
        return np.asarray(induce(contexts[seen] @ vectors.rows[seen], mapping, words))

    def _word_rows(self, vectors: Vectors, recipe: Window | Links) -> dict[str, Scores]:
        """For each of its words that the model knows."""
        rows = {}
        for text, term, _ in self._words:
            if term >= 0 and vectors.known[term]:
                rows[text] = vectors.rows[[term]].toarray()[0] if vectors.sparse else vectors.rows[term]
            elif isinstance(recipe, Window) and (row := recipe.row_of_other(normalise(text))) is not None:
                rows[text] = row
        return rows


def _own_words(corpus: Corpus, text: str, matches: Matches) -> list[_OwnWord]:
    """As its first occurrence has them, or else as the corpus has each elsewhere."""
    lexicon = corpus.lexicon
    if len(matches):
        forms = corpus.positions.forms_of(matches[:1])[0].tolist()
        written = [(lexicon.text(form), [form]) for form in forms]
    else:
        written = [(word, lexicon.inflections(word).tolist()) for word in lexicon.split(text)]
    return [
        _OwnWord(word, *lexicon.forms[["term", "tag"]][forms[0]].tolist()) if forms else _OwnWord(word, -1, -1)
        for word, forms in written
    ]
