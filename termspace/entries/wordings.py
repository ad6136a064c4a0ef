"""Other ways to write a term, and the words that go with it."""

from collections.abc import Iterator

from termspace.base.text import normalise
from termspace.collocations.grammar import Role
from termspace.collocations.sketches import Sketcher
from termspace.corpus.search import Corpus
from termspace.entries.parts import CorpusTerm, Part, Value, part_of, times
from termspace.language.matching import same_term
from termspace.language.rules import load_language
from termspace.terms.candidates import Kind

_MOST_VARIANTS = 4
_VARIANTS = {
    Kind.ACRONYM: (Part.KIND_ACRONYM, "the documents give it as the short form"),
    Kind.SPELLING: (Part.KIND_VARIANT, "another spelling"),
    Kind.REORDERING: (Part.KIND_VARIANT, "the same words in another order"),
}
_ROLES = {
    Role.OBJECT_OF: "a verb with the term as its object",
    Role.SUBJECT_OF: "a verb with the term as its subject",
    Role.OBJECTS: "an object of the term",
    Role.MODIFIERS: "a word that modifies the term",
}
_LIKELY_COUNT = 3


def variant_parts(headword: CorpusTerm, language: str) -> Iterator[Part]:
    """A reordering may mean something else, so it is not filled in."""
    listed = [headword.text]
    for text, kind, frequency in headword.variants:
        is_new = not any(normalise(text) == normalise(one) or same_term(text, one, language) for one in listed)
        if kind in _VARIANTS and is_new and len(listed) <= _MOST_VARIANTS:
            listed.append(text)
            part_kind, reason = _VARIANTS[kind]
            value = Value(text=text, reasons=[reason, f"written {times(frequency)}"])
            yield part_of(part_kind, [value], likely=kind != Kind.REORDERING)


def collocation_parts(headword: CorpusTerm, language: str, corpus: Corpus, sketcher: Sketcher) -> Iterator[Part]:
    """One for each grammatical relation, with the strongest collocate that recurs.

    A subject's verb is only suggested, as its wording is often the start of a clause: `effluent that contains`.
    """
    defining_verbs = set(load_language(language).defining_verbs)  # `means honey` is no way to use the term
    for role, group in sketcher.sketch(headword.matches).items():
        usable = [one for one in group if defining_verbs.isdisjoint(one.wording.split())]
        if role in _ROLES and usable:
            ranked = sorted(usable, key=lambda one: one.count < _LIKELY_COUNT)
            values = [Value(text=one.wording, reasons=[f"{_ROLES[role]}, {times(one.count)}"]) for one in ranked]
            ours, theirs = sketcher.occurrences(headword.matches, role, ranked[0].term)
            best = ours.sentences[corpus.sentence_quality[ours.sentences].argmax()]
            values[0].sentence.CopyFrom(corpus.quote([int(best)], [ours, theirs])[0])
            likely = role != Role.SUBJECT_OF and ranked[0].count >= _LIKELY_COUNT
            yield part_of(Part.KIND_COLLOCATION, values, likely=likely)
