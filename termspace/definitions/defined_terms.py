"""Find the phrases that a corpus defines, without being asked about any."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from termspace.base.arrays import Ids, runs
from termspace.corpus.blocks import Block
from termspace.corpus.forms import FormIndex
from termspace.corpus.positions import Matches, Positions
from termspace.corpus.sequences import Trie, padded, sentence_ends
from termspace.corpus.text import WordBlock
from termspace.definitions.finding import DefinitionFinder
from termspace.definitions.patterns import Alphabet
from termspace.definitions.rules import load_rules

_LEAST_CHANCE = 0.55
_LEAST_IN_A_LIST = 0.1
_REACH_OF_A_LIST = 3
"""In sentences. Formal definitions come in lists, so a doubtful one counts near two sure ones."""


class DefinedTerm(NamedTuple):
    lemmas: tuple[int, ...]
    sentence: int
    part: range
    """The defining words. Like the sentence, they are counted through the block."""
    extends: bool
    """Whether they open with a verb such as `includes`, and so name kinds of the term."""


class DefinedTermFinder:
    """It can be sent to other processes."""

    def __init__(self, forms: FormIndex, language: str) -> None:
        rules = load_rules(language)
        alphabet = Alphabet(forms, rules.named, rules.patterns())
        self._lemma_of: Ids = forms.forms["lemma"]
        self._speller = alphabet.speller
        self._definienda = [alphabet.compile(pattern) for pattern in rules.definienda]
        self._finder = DefinitionFinder(alphabet, rules)

    def in_block(self, block: Block) -> list[DefinedTerm]:
        positions = Positions(WordBlock(block.forms, block.sentence_lengths))
        lemmas = self._lemma_of[block.forms]
        suspects = defaultdict(list)
        for sentence, words in self._suspects(positions):
            suspects[tuple(lemmas[words].tolist())].append(sentence)

        phrases, found = list(suspects), list[tuple[DefinedTerm, float]]()
        rows, starts = Trie(padded(phrases)).find(lemmas, sentence_ends(block.sentence_lengths))
        for row, stretch in runs(rows):
            phrase = phrases[row]
            matches = Matches(starts[stretch], block.sentences[starts[stretch]], len(phrase))
            for definition in self._finder.find(positions, matches, among=np.array(suspects[phrase])):
                found.append(
                    (DefinedTerm(phrase, definition.sentence, definition.part, definition.extends), definition.chance)
                )
        sure = {term.sentence for term, chance in found if chance >= _LEAST_CHANCE}
        return [term for term, chance in found if chance >= _least_chance(term.sentence, sure)]

    def _suspects(self, positions: Positions) -> Iterator[tuple[int, slice]]:
        """The sentence and the words of each phrase that stands where a defined one would."""
        text, line_starts = self._speller.spell_all(positions)
        for pattern in self._definienda:
            for found in pattern.finditer(text):
                start, end = found.span("part")
                sentence = int(np.searchsorted(line_starts, start, "right")) - 1
                yield sentence, slice(start - sentence, end - sentence)  # less the line breaks before it


def _least_chance(sentence: int, sure: set[int]) -> float:
    """A sentence that surely defines one phrase is no reason to believe that it defines another."""
    steps = range(1, _REACH_OF_A_LIST + 1)
    neighbours = sum(sentence - step in sure for step in steps) + sum(sentence + step in sure for step in steps)
    return _LEAST_IN_A_LIST if neighbours >= 2 and sentence not in sure else _LEAST_CHANCE
