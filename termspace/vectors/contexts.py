"""Count and weigh a phrase's contexts as the build did its terms', though within their sentences."""

import numpy as np

from termspace.base.arrays import Ids, Scores
from termspace.corpus.positions import Matches
from termspace.corpus.search import Corpus
from termspace.vectors.recipes import Links, Window, link_context
from termspace.vectors.weighting import WEIGHTINGS

_LONGEST_LINK = 8


class Contexts:
    def __init__(self, corpus: Corpus, matches: Matches) -> None:
        self._corpus = corpus
        self._forms = corpus.lexicon.forms
        self._matches = matches

    def weighted(self, recipe: Window | Links) -> Scores:
        """A value for each column."""
        counts = self._linked(recipe) if isinstance(recipe, Links) else self._in_window(recipe)
        seen = np.flatnonzero(counts)
        weighted = np.zeros(len(counts), np.float32)
        weighted[seen] = WEIGHTINGS[recipe.weighting](counts[seen], counts.sum() * recipe.shares[seen])
        return weighted

    def _around(self, sign: int, reach: int) -> Ids:
        """A row of forms for each distance, with -1 past the sentence."""
        return np.array([self._corpus.positions.around(self._matches, sign * step) for step in range(1, reach + 1)])

    def _in_window(self, window: Window) -> Scores:
        sides = []
        for sign in (-1, 1):
            forms = self._around(sign, len(window.offsets))
            distances, _ = np.nonzero(forms >= 0)
            lemmas = self._forms["lemma"][forms[forms >= 0]]
            sides.append(np.bincount(lemmas, window.offsets[distances], window.lemmas.max() + 1)[window.lemmas])
        return np.asarray(np.concatenate(sides) if window.sided else sum(sides), np.float32)

    def _linked(self, links: Links) -> Scores:
        counts = np.zeros(len(links.contexts), np.float32)
        for side, sign in enumerate((-1, 1)):
            link, word = self._nearest_content(links, sign)
            counted = (word >= 0) & (word < links.words)
            contexts = link_context(link[counted], side, word[counted], links.words)
            columns = np.searchsorted(links.contexts, contexts)
            np.add.at(counts, columns[np.append(links.contexts, -1)[columns] == contexts], 1)
        return counts

    def _nearest_content(self, links: Links, sign: int) -> tuple[Ids, Ids]:
        """For each match, the last link in the text between it and the next content word; and that word's term."""
        link, word = np.zeros(len(self._matches), int), np.full(len(self._matches), -1)
        searching = np.ones(len(self._matches), bool)
        for forms in self._around(sign, _LONGEST_LINK):
            searching &= forms >= 0
            found = searching & ~links.functional[forms]
            word[found] = self._forms["term"][forms[found]]
            searching &= ~found
            linking = searching & (links.link_of[forms] > 0) & ((sign > 0) | (link == 0))
            link[linking] = links.link_of[forms[linking]]
        return link, word
