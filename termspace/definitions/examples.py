"""Choose examples: whole, readable and informative sentences, from varied documents."""

from collections import Counter

import numpy as np

from termspace.corpus.positions import Matches
from termspace.corpus.search import Corpus
from termspace.definitions.patterns import Alphabet
from termspace.definitions.rules import Rules

_SHORTLIST = 400
_OPENING_WORDS = 8
_MOST_LOST_BY_WAITING = 3


class ExampleFinder:
    def __init__(self, corpus: Corpus, alphabet: Alphabet, rules: Rules) -> None:
        self._corpus, self._speller = corpus, alphabet.speller
        self._signs = [(sign.weight, alphabet.compile(sign.pattern)) for sign in rules.signs_in_example.values()]

    def find(self, matches: Matches, limit: int) -> list[int]:
        """Sentences, the best first. A document's second waits until the other documents have had a turn."""
        corpus, shortlist = self._corpus, self._shortlist(matches, max(_SHORTLIST, limit))
        lines = self._speller.spell(corpus.positions, shortlist)[0].split("\n")[:-1]
        scores = corpus.sentence_quality[shortlist.sentences] + np.array(list(map(self._weight_of_signs, lines)))
        documents = corpus.documents(shortlist.sentences)

        openings, turns, ranked = set(), Counter[int](), []
        for place in np.argsort(-scores, kind="stable").tolist():
            sentence = int(shortlist.sentences[place])
            if (opening := self._opening(sentence)) not in openings:
                openings.add(opening)
                ranked.append((min(turns[documents[place]], _MOST_LOST_BY_WAITING) - scores[place], sentence))
                turns[documents[place]] += 1
        return [sentence for _, sentence in sorted(ranked)[:limit]]

    def _weight_of_signs(self, line: str) -> float:
        return sum(weight for weight, sign in self._signs if sign.search(line))

    def _shortlist(self, matches: Matches, size: int) -> Matches:
        """The best-formed sentences of a sample, since the first of equals would all come from the first files."""
        sample = matches.first_of_each_sentence().sample(4 * size)
        return sample[np.argsort(-self._corpus.sentence_quality[sample.sentences], kind="stable")[:size]]

    def _opening(self, sentence: int) -> bytes:
        """Sentences that open with the same words are mostly copies of one another."""
        positions = self._corpus.positions
        words = positions.forms[positions.sentence_starts[sentence] : positions.sentence_ends[sentence]]
        return words[:_OPENING_WORDS].tobytes()
