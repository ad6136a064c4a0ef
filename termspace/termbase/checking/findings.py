"""What a text and its translation do against the termbase."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from termspace.base.deadline import check_deadline
from termspace.termbase.checking.glossary import Glossary, Occurrence, Sense
from termspace.termbase.checking.matching import is_rendered
from termspace.termbase.checking.pairing import SentencePair, TextSentence


class Fault(StrEnum):
    DEPRECATED_TERM = "deprecated term"
    DEPRECATED_IN_TRANSLATION = "deprecated in translation"
    MISSING_EQUIVALENT = "missing equivalent"


class TermUse(NamedTuple):
    """A term where it stands in a sentence."""

    sentence: TextSentence
    occurrence: Occurrence

    @property
    def text(self) -> str:
        return self.sentence.text[self.occurrence.start : self.occurrence.end]


class CheckFinding(NamedTuple):
    fault: Fault
    use: TermUse
    sense: Sense
    expected: list[str]
    """The terms to use, the preferred one first."""
    counterpart: Sequence[TextSentence]
    """The same passage in the other language."""

    @property
    def message(self) -> str:
        choices = " or ".join(f"“{text}”" for text in self.expected)
        if self.fault is Fault.MISSING_EQUIVALENT:
            return f"The translation of “{self.use.text}” lacks {choices}"
        return f"“{self.use.text}” is deprecated" + (f": use {choices}" if choices else "")


class CheckReport(NamedTuple):
    findings: list[CheckFinding]
    matches: list[TermUse]
    """The terms of the source text."""


def check(pairs: Iterable[SentencePair], source: Glossary, target: Glossary | None = None) -> CheckReport:
    """Without a `target`, only the source text is checked."""
    report = CheckReport([], [])
    for pair in pairs:
        check_deadline()
        uses = _uses(pair.source, source)
        report.matches.extend(uses)
        report.findings.extend(
            _deprecated(Fault.DEPRECATED_TERM, use, use.occurrence.senses, source, pair.target)
            for use in uses
            if use.occurrence.is_deprecated
        )
        if target is not None:
            report.findings.extend(_check_translation(pair, uses, target))
    return report


def _check_translation(pair: SentencePair, uses: Sequence[TermUse], target: Glossary) -> Iterator[CheckFinding]:
    suspect = (s for s in pair.target if target.may_have_deprecated(target.inflections.words(s.text)))
    translated = _uses(suspect, target)
    deprecated = {place: use.occurrence.senses for place, use in enumerate(translated) if use.occurrence.is_deprecated}
    for use, senses in _unrendered(uses, [*pair.target, *pair.nearby], target):
        # Where a deprecated term stands for the equivalent, that is the one thing to mend.
        concepts = {sense.concept for sense in senses}
        instead = {
            place: misused
            for place, other in enumerate(translated)
            if (misused := [sense for sense in other.occurrence.senses if sense.concept in concepts])
            and all(sense.is_deprecated for sense in misused)
        }
        deprecated |= instead
        if not instead:
            expected = _usable(senses, target.language)
            yield CheckFinding(Fault.MISSING_EQUIVALENT, use, senses[0], expected, pair.target)
    for place, senses in sorted(deprecated.items()):
        yield _deprecated(Fault.DEPRECATED_IN_TRANSLATION, translated[place], senses, target, pair.source)


def _unrendered(
    uses: Sequence[TermUse], translation: Sequence[TextSentence], target: Glossary
) -> Iterator[tuple[TermUse, list[Sense]]]:
    """The first use of each term that has equivalents, none of which the translation has, with its senses that do."""
    if not uses:
        return
    inflections = target.inflections
    sentences = [[word.word for word in inflections.words(sentence.text)] for sentence in translation]
    seen = set()
    for use in uses:
        senses = [s for s in (*use.occurrence.senses, *use.occurrence.other_senses) if s.usable_in(target.language)]
        concepts = frozenset(sense.concept for sense in senses)
        if concepts and concepts not in seen:
            seen.add(concepts)
            terms = ([word.word for word in inflections.words(text)] for text in _usable(senses, target.language))
            if not any(is_rendered(term, words, inflections.language) for term in terms if term for words in sentences):
                yield use, senses


def _uses(sentences: Iterable[TextSentence], glossary: Glossary) -> list[TermUse]:
    return [
        TermUse(sentence, occurrence)
        for sentence in sentences
        for occurrence in glossary.find(sentence.text, glossary.inflections.words(sentence.text))
    ]


def _deprecated(
    fault: Fault, use: TermUse, senses: Sequence[Sense], glossary: Glossary, counterpart: Sequence[TextSentence]
) -> CheckFinding:
    best = (texts[0] for sense in senses if (texts := sense.usable_in(glossary.language)))
    return CheckFinding(fault, use, senses[0], list(dict.fromkeys(best)), counterpart)


def _usable(senses: Iterable[Sense], language: str) -> list[str]:
    return list(dict.fromkeys(text for sense in senses for text in sense.usable_in(language)))
