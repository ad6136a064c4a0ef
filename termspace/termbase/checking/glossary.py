"""A termbase's terms in one language, indexed so that finding them in a text costs the same however many there are."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from termspace.base.text import normalise
from termspace.language.codes import code_of
from termspace.language.rules import load_language
from termspace.termbase.checking.inflections import TextWord, Wordform, inflections_of
from termspace.termbase.checking.matching import is_occurrence
from termspace.termbase.model import Concept, Status

_LONGEST_UNLISTED_PREFIX = 2
_HYPHENS = ("-", "‐", "‑")


class Sense(NamedTuple):
    """A term, as one concept has it."""

    concept: str
    term: str
    is_noun: bool
    words: tuple[Wordform, ...]
    is_deprecated: bool
    usable: Mapping[str, Sequence[str]]
    """By language, the concept's terms that are not deprecated, the preferred ones first."""

    def usable_in(self, language: str) -> Sequence[str]:
        return self.usable.get(language, ())


class Occurrence(NamedTuple):
    start: int
    end: int
    senses: list[Sense]
    """Those of the term that is spelt most like the text."""
    other_senses: list[Sense]
    """Those of any other terms that the text is a form of."""

    @property
    def is_deprecated(self) -> bool:
        return all(sense.is_deprecated for sense in self.senses)


class Glossary:
    """One thread may update it while others search it: each change replaces a whole value."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._prefixes = load_language(language).prefixes
        self.inflections = inflections_of(language)
        self._senses: dict[tuple[str, ...], tuple[Sense, ...]] = {}
        self._phrases_of_concept: dict[str, set[tuple[str, ...]]] = {}
        self._beginnings: set[tuple[str, ...]] = set()
        self._forms_by_key: dict[str, tuple[str, ...]] = {}
        self._deprecated_keys: set[str] = set()

    def update(self, concepts: Iterable[Concept], removed: Iterable[str] = ()) -> None:
        for id_ in removed:
            self._replace(id_, [])
        for concept in concepts:
            self._replace(concept.id, list(self._senses_of(concept)))

    def may_have_deprecated(self, words: Iterable[TextWord]) -> bool:
        """A quick test that spares most translations a search."""
        return any(not self._deprecated_keys.isdisjoint(word.word.text_keys) for word in words)

    def find(self, text: str, words: Sequence[TextWord]) -> list[Occurrence]:
        """In the order of the text, whose words are given. Of terms that overlap, the longest wins."""
        forms = [self._term_forms(word.word) for word in words]
        found = [
            (range(first, last + 1), occurrence)
            for first in range(len(words))
            if forms[first] and not _follows_prefix(text, words, first, self._prefixes)
            for last, senses in self._senses_from(first, forms)
            if (occurrence := self._occurrence(text, words[first : last + 1], senses))
        ]
        taken: set[int] = set()
        kept = []
        for places, occurrence in sorted(found, key=lambda item: -len(item[0])):
            if taken.isdisjoint(places):
                taken.update(places)
                kept.append(occurrence)
        return sorted(kept, key=lambda occurrence: occurrence.start)

    def _term_forms(self, word: Wordform) -> list[str]:
        """The words of terms that this one may be a form of."""
        return sorted({form for key in word.text_keys for form in self._forms_by_key.get(key, ())})

    def _senses_from(self, first: int, forms: Sequence[Sequence[str]]) -> Iterator[tuple[int, list[Sense]]]:
        """The terms that may begin at a word, by the place of their last word."""
        beginnings: list[tuple[str, ...]] = [()]
        for last in range(first, len(forms)):
            senses: list[Sense] = []
            longer = []
            for beginning in beginnings:
                for form in forms[last]:
                    phrase = (*beginning, form)
                    senses += self._senses.get(phrase, ())
                    if phrase in self._beginnings:
                        longer.append(phrase)
            if senses:
                yield last, senses
            if not (beginnings := longer):
                return

    def _occurrence(self, text: str, words: Sequence[TextWord], senses: Iterable[Sense]) -> Occurrence | None:
        forms, language = [word.word for word in words], self.inflections.language
        fitting = [sense for sense in senses if is_occurrence(forms, sense.words, language, noun=sense.is_noun)]
        if not fitting:
            return None
        start, end = words[0].start, words[-1].end
        if len(fitting) == 1:
            return Occurrence(start, end, fitting, [])
        likeness = [_likeness(text[start:end], forms, sense) for sense in fitting]
        best = max(likeness)
        closest = [sense for sense, like in zip(fitting, likeness, strict=True) if like == best]
        others = [sense for sense, like in zip(fitting, likeness, strict=True) if like != best]
        return Occurrence(start, end, closest, others)

    def _senses_of(self, concept: Concept) -> Iterator[Sense]:
        allowed = [] if concept.is_retired else [term for term in concept.terms if term.status != Status.DEPRECATED]
        usable: dict[str, list[str]] = {}
        for term in sorted(allowed, key=lambda term: term.status != Status.PREFERRED):
            usable.setdefault(code_of(term.language), []).append(term.text)
        for term in concept.terms:
            if code_of(term.language) == self.language and (words := self.inflections.words(term.text)):
                forms = tuple(word.word for word in words)
                yield Sense(concept.id, term.text, term.part_of_speech == "noun", forms, term not in allowed, usable)

    def _replace(self, concept: str, senses: Sequence[Sense]) -> None:
        phrases = {_phrase(sense) for sense in senses}
        for phrase in phrases | self._phrases_of_concept.pop(concept, set()):
            others = [sense for sense in self._senses.get(phrase, ()) if sense.concept != concept]
            own = [sense for sense in senses if _phrase(sense) == phrase]
            self._senses[phrase] = tuple(sorted(others + own, key=lambda sense: sense.concept))
            self._beginnings.update(phrase[:length] for length in range(1, len(phrase)))
        if phrases:
            self._phrases_of_concept[concept] = phrases
        for sense in senses:
            self._add_words(sense)

    def _add_words(self, sense: Sense) -> None:
        if sense.is_deprecated:
            self._deprecated_keys |= max(sense.words, key=lambda word: len(word.form)).term_keys
        for word in sense.words:
            if word.form not in self._forms_by_key.get(word.form, ()):
                for key in word.term_keys:
                    self._forms_by_key[key] = (*self._forms_by_key.get(key, ()), word.form)


def _phrase(sense: Sense) -> tuple[str, ...]:
    return tuple(word.form for word in sense.words)


def _follows_prefix(text: str, words: Sequence[TextWord], place: int, prefixes: Collection[str]) -> bool:
    """`e-mail` is not `mail`, nor `non-toxic` `toxic`."""
    if not place or text[words[place].start - 1] not in _HYPHENS:
        return False
    before = words[place - 1]
    is_prefix = len(before.word.form) <= _LONGEST_UNLISTED_PREFIX or before.word.form in prefixes
    return is_prefix and before.end == words[place].start - 1


def _likeness(text: str, words: Sequence[Wordform], sense: Sense) -> tuple[bool, int, bool]:
    """A termbase may prefer `half-halt` to `half halt`, or `MHz` to `Mhz`, and tell `works` from `work`."""
    same_hyphens = normalise(text).count("-") == normalise(sense.term).count("-")
    same_words = sum(word.form == own.form for word, own in zip(words, sense.words, strict=True))
    return same_hyphens, same_words, text[1:] == sense.term[1:]
