"""A term's definition and its context. In two languages they translate each other where they can."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from termspace import pb
from termspace.corpus.positions import Matches
from termspace.corpus.search import Corpus
from termspace.definitions.finding import Definition
from termspace.definitions.quoting import Quoter
from termspace.entries.parts import MOST_VALUES, Part, Value, part_of
from termspace.language.term import TAGS

_LIKELY_DEFINITION = 0.5
_EXAMPLES_READ = 20
_LINKING_TAGS = (TAGS.index("ADP"), TAGS.index("SCONJ"))
_QUOTED_CHARACTERS = 70


class Translation(NamedTuple):
    """The sentences that translate one of the other language."""

    sentences: Sequence[int]
    original: str

    @property
    def reason(self) -> str:
        """It quotes the original, since she may swap that for another, or have her own in the termbase."""
        opening = self.original[:_QUOTED_CHARACTERS]
        return f"it translates “{opening}”" if opening == self.original else f"it translates “{opening}…”"


UNTRANSLATED = Translation((), "")


class Passages:
    """What one corpus has to quote for one term."""

    def __init__(self, corpus: Corpus, quoter: Quoter, matches: Matches) -> None:
        self._corpus, self.matches = corpus, matches
        self._definitions = [found for found in quoter.definition_finder.find(corpus.positions, matches) if found.part]
        self.definitions = [found.sentence for found in self._definitions if self._is_likely(found)]
        """The sentences of the likely ones, best first."""
        defining = {found.sentence for found in self._definitions if found.defining}
        self._uses = matches[~np.isin(matches.sentences, list(defining))]
        examples = quoter.example_finder.find(self._uses, _EXAMPLES_READ) if len(self._uses) else []
        self.contexts = sorted(examples, key=lambda sentence: not self._stands_alone(sentence))
        """Best first."""

    def text_of(self, sentence: int) -> str:
        return self._corpus.quote([sentence], [])[0].text

    def uses_among(self, sentences: Collection[int]) -> list[int]:
        """Those of the sentences that have the term and do not define it."""
        return [sentence for sentence in sentences if len(self._uses.in_sentence(sentence))]

    def definition(self, translation: Translation = UNTRANSLATED) -> Part:
        """The translation of the other language's definition comes first, and then the likely ones."""
        translating = translation.sentences
        ranked = sorted(self._definitions, key=lambda one: (one.sentence not in translating, not self._is_likely(one)))
        ranked = ranked[:MOST_VALUES]
        parts = {found.sentence: found.part for found in ranked}
        values = []
        for found, sentence in zip(ranked, self._corpus.quote(list(parts), [self.matches], parts), strict=True):
            reason = translation.reason if found.sentence in translating else self._in_words(found)
            text = sentence.text[sentence.definition.start : sentence.definition.end]
            values.append(Value(text=text, source=_cited(sentence), reasons=[reason], sentence=sentence))
        likely = any(found.sentence in translating or self._is_likely(found) for found in ranked)
        return part_of(Part.KIND_DEFINITION, values, likely=likely)

    def context(self, first: Sequence[int] = (), reason: str = "") -> Part:
        """The first of `first` goes before the best ones, for the `reason`."""
        numbers = list(dict.fromkeys([*first[:1], *self.contexts]))[:MOST_VALUES]
        values = [
            Value(text=sentence.text, source=_cited(sentence), sentence=sentence)
            for sentence in self._corpus.quote(numbers, [self.matches])
        ]
        if first and reason:
            values[0].reasons.append(reason)
        return part_of(Part.KIND_CONTEXT, values, likely=True)

    def _is_likely(self, found: Definition) -> bool:
        """One that opens with a preposition mostly points elsewhere: `has the same meaning as in the Code`."""
        opening = self._corpus.lexicon.forms["tag"][self._corpus.positions.forms[found.part.start]]
        return found.chance >= _LIKELY_DEFINITION and opening not in _LINKING_TAGS

    def _in_words(self, found: Definition) -> str:
        if found.extends:
            return "the sentence says what the term includes"
        return "the sentence is worded as a definition" if self._is_likely(found) else "it may not be a definition"

    def _stands_alone(self, sentence: int) -> bool:
        """Whether it is whole, unlike an item of a list, and has the term without a noun that carries it on."""
        positions, lexicon = self._corpus.positions, self._corpus.lexicon
        first, last = positions.forms[[positions.sentence_starts[sentence], positions.sentence_ends[sentence] - 1]]
        following = positions.around(self._uses[self._uses.sentences == sentence], 1)
        is_free = (lexicon.forms["tag"][following] != TAGS.index("NOUN")).any()
        return bool(lexicon.is_capitalised[first] and lexicon.text(last) in ".!?" and is_free)


def _cited(sentence: pb.Sentence) -> str:
    """A title that only repeats the file's name is left out."""
    title, source = sentence.title, sentence.source
    return f"{title} ({source})" if title and title not in source else source
