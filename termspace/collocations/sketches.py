"""A word sketch: a term's collocates, grouped by their grammatical relation to it, each in its usual wording."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log2
from typing import NamedTuple

import numpy as np
import regex

from termspace.base.arrays import Ids
from termspace.collocations.grammar import Role, WordOrder, rules_for
from termspace.collocations.word_classes import OTHER, SketchSettings, acronym_forms, word_classes
from termspace.corpus.forms import FormIndex
from termspace.corpus.positions import Matches
from termspace.corpus.search import Corpus, joined_words
from termspace.language.rules import language_file, load_language
from termspace.language.term import TAGS, Term

MOST_OCCURRENCES = 10_000
"""Of a more frequent term, so many are read, spread evenly over the corpus."""
_REACH = 9
_LINE_LENGTH = 2 * _REACH + 2
_SHORT_GROUP = 8
_LABEL = regex.compile(r"[ivx]+|\w")
_WORDS_TO_TELL_THE_ORDER = 100_000
_VERB_FIRST = (Role.OBJECT_OF, Role.OBJECTS)


class Use(NamedTuple):
    """One occurrence of a term with a collocate. Places are counted in words from the start of the corpus."""

    occurrence: int
    """Which of the matches."""
    place: int
    """Of the collocate."""
    words: range
    """From the collocate to the term, or the other way."""
    phrase: range
    """With the collocate's own modifiers."""
    min_count: int
    """Of the rule that found it."""


@dataclass(frozen=True)
class Collocation:
    term: int
    wording: str
    count: int
    score: float
    """logDice, which is 14 at most."""


class Sketcher:
    def __init__(self, corpus: Corpus, terms: Sequence[Term], language: str) -> None:
        self._corpus, self._terms = corpus, terms
        settings = SketchSettings.model_validate(language_file(language).get("sketches", {}))
        self._classes = word_classes(corpus.lexicon, settings, load_language(language).linkers)
        self._is_acronym = acronym_forms(corpus.lexicon)
        self._term_of = _possible_collocates(corpus.lexicon, terms, settings)
        self._order = settings.word_order or self._likely_order()

    def sketch(self, matches: Matches) -> dict[Role, list[Collocation]]:
        """Each group with the strongest first. It is empty where the corpus has no parts of speech."""
        sample = matches.sample(MOST_OCCURRENCES)
        groups = defaultdict(list)
        for (role, term), uses in self._uses(sample).items():
            if len(uses) >= min(use.min_count for use in uses):
                together = len(uses) * len(matches) / len(sample)
                score = 14 + log2(2 * together / (len(matches) + self._terms[term].frequency))
                groups[role].append(Collocation(term, self._wording(role, uses), len(uses), min(score, 14)))
        return {role: _best(groups[role]) for role in Role if role in groups}

    def occurrences(self, matches: Matches, role: Role, term: int) -> tuple[Matches, Matches]:
        """Those of the term that a sketch counts for one collocate, and the collocate's own."""
        sample = matches.sample(MOST_OCCURRENCES)
        uses = sorted(self._uses(sample).get((role, term), []), key=lambda use: use.place)
        ours = sample[np.unique(np.array([use.occurrence for use in uses], int))]
        sentences = sample.sentences[np.array([use.occurrence for use in uses], int)]
        return ours, Matches(np.array([use.place for use in uses], int), sentences, 1)

    def _uses(self, matches: Matches) -> dict[tuple[Role, int], list[Use]]:
        own_words = set(self._term_of[self._corpus.positions.forms_of(matches[:1])].ravel().tolist())
        uses = defaultdict(list)
        taken = set()
        for role, use in self._find(matches):
            term = int(self._term_of[self._corpus.positions.forms[use.place]])
            if term >= 0 and term not in own_words and (use.occurrence, use.place) not in taken:
                taken.add((use.occurrence, use.place))
                uses[role, term].append(use)
        return uses

    def _find(self, matches: Matches) -> Iterator[tuple[Role, Use]]:
        """Where the term has its usual part of speech. Its other tags are mostly the tagger's mistakes."""
        if not len(matches):
            return
        heads = self._head_classes(matches)
        usual = Counter(heads.tolist()).most_common(1)[0][0]
        is_usual = np.isin(heads, [b"N", b"A"]) if usual == b"N" else heads == usual  # as in `effluent outfall`
        chosen = np.flatnonzero(is_usual)
        contexts = self._contexts(matches[chosen])
        for rule in rules_for(usual.decode(), self._order):
            for found in rule.pattern.finditer(contexts):
                occurrence = int(chosen[found.start() // _LINE_LENGTH])
                start = int(matches.starts[occurrence])
                yield rule.role, Use(occurrence, *_places(found, start, matches.length), rule.min_count)

    def _head_classes(self, matches: Matches) -> np.typing.NDArray[np.bytes_]:
        head = 0 if self._order == "head first" else matches.length - 1
        classes = self._classes[self._corpus.positions.forms[matches.starts + head]]
        return np.where(np.isin(classes, [b"E", b"G"]), b"V", classes)

    def _contexts(self, matches: Matches) -> str:
        """A line for each match: the classes of the words around an `@`."""
        forms = np.column_stack([self._corpus.positions.around(matches, step) for step in range(-_REACH, _REACH + 1)])
        in_sentence = forms >= 0
        classes = np.where(in_sentence, self._classes[forms], OTHER.encode())
        # A bracket makes a reference of `paragraph (b)`, but not of `oxygen demand (BOD)`.
        before_acronym = (in_sentence & self._is_acronym[forms])[:, 1:]
        classes[:, :-1][(classes[:, :-1] == b"(") & before_acronym] = OTHER
        classes[:, _REACH] = "@"
        return np.column_stack([classes, np.full(len(matches), b"\n")]).tobytes().decode()

    def _wording(self, role: Role, uses: Sequence[Use]) -> str:
        """The whole phrase where most uses agree on one, or else the commonest words. A verb is cited in the active."""
        if role in _VERB_FIRST:
            uses = [use for use in uses if (use.place == use.words.start) == (role is Role.OBJECT_OF)] or uses
        phrases = Counter(self._written(role, use.phrase) for use in uses)
        phrase, count = phrases.most_common(1)[0]
        if count > len(uses) / 2:
            return phrase
        wordings = Counter(self._written(role, use.words) for use in uses)
        return min(wordings, key=lambda wording: (-wordings[wording], len(wording)))

    def _written(self, role: Role, places: range) -> str:
        forms = self._corpus.positions.forms[places.start : places.stop].tolist()
        words = [self._corpus.lexicon.text(form) for form in forms]
        first = self._term_of[forms[0]]
        is_active = self._classes[forms[0]] in (b"VEG" if role in _VERB_FIRST else b"V")
        if first >= 0 and is_active and next(iter(self._terms[first].pos), "") == "VERB":
            words[0] = self._terms[first].display
        elif first >= 0 and self._terms[first].display.islower():
            words[0] = words[0].lower()  # it may have opened a sentence
        return joined_words(words)

    def _likely_order(self) -> WordOrder:
        text = self._classes[self._corpus.positions.forms[:_WORDS_TO_TELL_THE_ORDER]].tobytes()
        return "head first" if text.count(b"NA") > text.count(b"AN") else "head last"


def _possible_collocates(forms: FormIndex, terms: Sequence[Term], settings: SketchSettings) -> Ids:
    """By form its term, or -1 for a function word, a name or the number of an item."""
    is_word = [not (term.key in settings.no_collocates or _LABEL.fullmatch(term.key)) for term in terms]
    is_acronym = [term.display.isupper() for term in terms]
    term_of, tags = forms.forms["term"], forms.forms["tag"]
    is_name = (tags == TAGS.index("PROPN")) & forms.is_capitalised & ~np.array(is_acronym)[term_of]
    return np.where(np.array(is_word)[term_of] & ~is_name & ~forms.forms["stop"], term_of, -1)


def _places(found: regex.Match[str], start: int, length: int) -> tuple[int, range, range]:
    """Those of a `Use`, for a term of `length` words at `start`."""

    def place(index: int) -> int:
        distance: int = index - found.start()
        return start + distance + (length - 1 if distance > 0 else 0)

    collocate = place(found.start("collocate"))
    words = range(min(start, collocate), max(start + length, collocate + 1))
    first, end = found.span("optional") if "optional" in found.re.groupindex else (0, 0)
    if first == end:
        return collocate, words, words
    return collocate, words, range(min(words.start, place(first)), max(words.stop, place(end - 1) + 1))


def _best(group: list[Collocation]) -> list[Collocation]:
    """Those that occur once only fill up a short group, as a small corpus needs."""
    by_wording = {one.wording: one for one in sorted(group, key=lambda one: (one.score, -one.term))}
    ranked = sorted(by_wording.values(), key=lambda one: (-one.score, one.term))
    once = [collocation for collocation in ranked if collocation.count == 1]
    left_out = set(once[max(0, _SHORT_GROUP - len(ranked) + len(once)) :])
    return [collocation for collocation in ranked if collocation not in left_out]
