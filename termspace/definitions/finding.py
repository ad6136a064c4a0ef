"""Find and rank the sentences that define a phrase."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from termspace.corpus.positions import Matches
from termspace.corpus.search import Corpus
from termspace.definitions.patterns import Alphabet
from termspace.definitions.rules import Rules

_MOST_OCCURRENCES = 100_000
_CONVINCING = 3
_WORTH_SHOWING = 1.5
_CIRCULAR = -1.5
_WORDS_THAT_TELL_COPIES = 10


class Definition(NamedTuple):
    score: float
    sentence: int
    part: range
    """The defining words, counted from the start of the corpus."""

    @property
    def convincing(self) -> bool:
        return self.score >= _CONVINCING


class DefinitionFinder:
    def __init__(self, corpus: Corpus, alphabet: Alphabet, rules: Rules) -> None:
        self._corpus, self._alphabet = corpus, alphabet
        self._styles = [(style.weight, alphabet.compile(style.pattern)) for style in rules.styles]
        self._in_part = alphabet.scale(rules.signs_in_part)
        self._in_sentence = alphabet.scale(rules.signs_in_definition)

    def find(self, matches: Matches) -> list[Definition]:
        """The best first, with one for each sentence and for each wording."""
        lemmas, forms = self._corpus.lexicon.forms["lemma"], self._corpus.positions.forms
        ranked = sorted(self._candidates(matches.sample(_MOST_OCCURRENCES)), key=lambda d: (-d.score, d.sentence))
        kept: dict[int, Definition] = {}
        wordings = set()
        for definition in ranked:
            wording = lemmas[forms[definition.part[:_WORDS_THAT_TELL_COPIES]]].tobytes()
            if wording not in wordings:
                wordings.add(wording)
                kept.setdefault(definition.sentence, definition)
        return list(kept.values())

    def _candidates(self, matches: Matches) -> Iterator[Definition]:
        text, line_starts = self._alphabet.spell(self._corpus.positions, matches)
        for weight, style in self._styles:
            for found in style.finditer(text):
                line = int(np.searchsorted(line_starts, found.start(), "right")) - 1
                start, sentence = int(line_starts[line]), int(matches.sentences[line])
                whole = text[start : text.index("\n", start)]
                score = weight + self._in_part(found["part"]) + self._in_sentence(whole)
                shift = int(self._corpus.positions.sentence_starts[sentence]) - start
                part = range(found.start("part") + shift, found.end("part") + shift)
                if any(place in part for place in matches.in_sentence(sentence).tolist()):
                    score += _CIRCULAR
                if score >= _WORTH_SHOWING:
                    yield Definition(score, sentence, part)
