"""Find and rank the sentences that define a phrase."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel

from termspace.base.arrays import Ids
from termspace.corpus.positions import Matches, Positions
from termspace.definitions.patterns import Alphabet
from termspace.definitions.rules import Rules

WEIGHTS = files(__package__) / "weights.json"

_EXTENDING = "style: legal by extension"
_MOST_OCCURRENCES = 100_000
_MOST_PER_STYLE = 300
_WORDS_THAT_TELL_COPIES = 10

# The least chances. The model learnt from any candidate term, whereas editors ask about real ones, which texts define
# far more often. So a term's best sentence needs little.
_WORTH_SHOWING = 0.05
_DEFINING_IF_BEST = 0.12
_DEFINING = 0.6


class DefinitionModel(BaseModel):
    """A logistic regression."""

    credit: str
    bias: float
    weights: Mapping[str, float]

    def chance(self, features: Mapping[str, float]) -> float:
        odds = self.bias + sum(self.weights[name] * value for name, value in features.items())
        return 1 / (1 + math.exp(-odds))


@cache
def shipped_model() -> DefinitionModel:
    return DefinitionModel.model_validate_json(WEIGHTS.read_bytes())


class StyledSentence(NamedTuple):
    """One that has the shape of a definition."""

    sentence: int
    part: range
    """The defining words, counted from the start of the corpus. Empty where they follow as a list."""
    features: dict[str, float]


class Definition(NamedTuple):
    sentence: int
    part: range
    chance: float
    defining: bool
    """Whether it convinces. The others only have the shape of a definition."""
    extends: bool
    """Whether it says what the term includes, and not what it is."""


class DefinitionFinder:
    def __init__(self, alphabet: Alphabet, rules: Rules) -> None:
        self._speller = alphabet.speller
        self._doubts = frozenset(rules.doubts)
        self._styles = {f"style: {name}": alphabet.compile(style.pattern) for name, style in rules.styles.items()}
        self._formal = {f"style: {name}" for name, style in rules.styles.items() if style.formal}
        self._in_part = {f"part {name}": alphabet.compile(sign) for name, sign in rules.signs_in_part.items()}
        self._in_sentence = {
            f"sentence {name}": alphabet.compile(sign) for name, sign in rules.signs_in_sentence.items()
        }

    @property
    def feature_names(self) -> list[str]:
        return [*self._styles, *self._in_part, *self._in_sentence, *_placement(0, 1), "circular"]

    def find(self, positions: Positions, matches: Matches, among: Ids | None = None) -> list[Definition]:
        """The best first, with one for each sentence and for each wording. `among` limits the sentences."""
        model = shipped_model()
        scored = [(model.chance(found.features), found) for found in self.occurrences(positions, matches, among)]
        kept: dict[int, Definition] = {}
        wordings = set()
        for chance, (sentence, part, features) in sorted(scored, key=lambda pair: (-pair[0], pair[1].sentence)):
            wording = positions.forms[part.start : part.stop][:_WORDS_THAT_TELL_COPIES].tobytes()
            if chance >= _WORTH_SHOWING and sentence not in kept and wording not in wordings:
                wordings.add(wording)
                is_clear_best = not kept and self._doubts.isdisjoint(features)
                defining = chance >= (_DEFINING_IF_BEST if is_clear_best else _DEFINING)
                kept[sentence] = Definition(sentence, part, chance, defining, _EXTENDING in features)
        return list(kept.values())

    def occurrences(self, positions: Positions, matches: Matches, among: Ids | None = None) -> Iterator[StyledSentence]:
        searched = matches.sample(_MOST_OCCURRENCES) if among is None else matches[np.isin(matches.sentences, among)]
        text, line_starts = self._speller.spell(positions, searched)
        sentences = matches.first_of_each_sentence().sentences
        for line, (styles, span) in self._styled_lines(text, line_starts).items():
            start, sentence = int(line_starts[line]), int(searched.sentences[line])
            whole, words = text[start : text.index("\n", start)], text[span]
            shift = int(positions.sentence_starts[sentence]) - start
            part = range(span.start + shift, span.stop + shift)

            features = dict.fromkeys(styles, 1.0)
            features |= {name: 1 for name, sign in self._in_part.items() if sign.search(words)}
            features |= {name: 1 for name, sign in self._in_sentence.items() if sign.search(whole)}
            if self._formal.isdisjoint(styles):
                features |= _placement(int(np.searchsorted(sentences, sentence)), len(sentences))
            if any(place in part for place in matches.in_sentence(sentence).tolist()):
                features["circular"] = 1
            yield StyledSentence(sentence, part, features)

    def _styled_lines(self, text: str, line_starts: Ids) -> dict[int, tuple[list[str], slice]]:
        """For each line, the styles that it has, and the defining part by the first of them."""
        lines: dict[int, tuple[list[str], slice]] = {}
        for name, style in self._styles.items():
            for _, found in zip(range(_MOST_PER_STYLE), style.finditer(text), strict=False):
                line = int(np.searchsorted(line_starts, found.start(), "right")) - 1
                styles, _ = lines.setdefault(line, ([], slice(*found.span("part"))))
                styles.append(name)
        return lines


def _placement(rank: int, sentences: int) -> dict[str, float]:
    """Authors define a term where they introduce it. The counts are capped, as a large corpus has many authors."""
    return {
        "first sentence with the term": float(rank == 0),
        "earlier sentences with the term": math.log1p(min(rank, 20)),
        "sentences with the term": math.log(min(sentences, 50)),
    }
