"""Put an entry together: the term's parts, and then its equivalent's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from termspace import pb
from termspace.corpus.positions import Matches
from termspace.entries.broader import broader_part
from termspace.entries.meanings import (
    ConceptSource,
    concept_meant,
    concept_of_variants,
    concepts_named,
    is_rejected,
    waiting_partner,
)
from termspace.entries.parts import CorpusTerm, Part, Value, part_of, times
from termspace.entries.passages import UNTRANSLATED, Passages, Translation
from termspace.entries.sources import EntrySources
from termspace.entries.stored import with_stored
from termspace.errors import InvalidInputError, NotFoundError
from termspace.termbase.contents import combined
from termspace.termbase.model import Concept, LinkKind, Status
from termspace.termbase.naming import term_named
from termspace.termbase.pairs import name_of, terms_in
from termspace.terms.candidates import Kind
from termspace.translations.parallel import ParallelText

_LIKELY_EQUIVALENT = 0.4


@dataclass(frozen=True, kw_only=True)
class OtherLanguage:
    sources: EntrySources
    equivalents: Callable[[str], Sequence[pb.Equivalent]]
    """Of a term, best first."""
    parallel: ParallelText

    def translated_definition(self, ours: Passages) -> Translation:
        if not ours.definitions:
            return UNTRANSLATED
        best = ours.definitions[0]
        return Translation(self._translate(ours.matches, best), ours.text_of(best))

    def translated_context(self, ours: Passages, theirs: Passages) -> tuple[list[int], Translation]:
        """The best of the term's contexts whose translation has the equivalent, if there is one."""
        for sentence in ours.contexts:
            if uses := theirs.uses_among(self._translate(ours.matches, sentence)):
                return [sentence], Translation(uses, ours.text_of(sentence))
        return [], UNTRANSLATED

    def _translate(self, matches: Matches, sentence: int) -> list[int]:
        """The sentences of this language that translate one of those with the matches."""
        pairs = self.parallel.source.pairs_with(matches[matches.sentences == sentence])
        return [number for pair in pairs.tolist() for number in self.parallel.target.sentences[pair]]


@dataclass(frozen=True, kw_only=True)
class EntryProposer:
    sources: EntrySources
    termbase: ConceptSource
    broader: Callable[[str], Sequence[pb.ExplainResponse]]
    """Of a term, best first."""
    other: OtherLanguage | None = None

    def propose(self, text: str, meant: str = "", equivalent: str = "") -> pb.ProposedEntry:
        """`meant` is a concept's id, and `equivalent` an editor's choice."""
        sources, language = self.sources, self.sources.language
        headword = sources.headword(text)
        concept = concept_meant(self.termbase, headword.text, language, meant)
        concept = concept or concept_of_variants(self.termbase, [one.text for one in headword.variants], language)
        entry = pb.ProposedEntry(term=headword.text, concept=concept.id if concept else "")
        passages = sources.passages(headword)
        context, theirs = list[int](), list[Part]()
        if self.other:
            heading = self._equivalent(self.other, headword, concept, equivalent)
            context, theirs = self._other_side(self.other, heading, passages, concept)
        ours = [
            _term(headword, concept, language),
            *sources.forms(headword),
            passages.definition(),
            passages.context(context),
            self._stored_broader(concept) or self._broader(headword, concept),
            *sources.collocations(headword),
        ]
        entry.parts.extend([*with_stored(ours, concept, headword.text, language), *theirs])
        return entry

    def _broader(self, headword: CorpusTerm, concept: Concept | None) -> Part:
        explained = self.broader(headword.text)
        return broader_part([one for one in explained if self._may_be_broader(one.candidate.term, concept)])

    def _may_be_broader(self, text: str, concept: Concept | None) -> bool:
        """Not a text that names several concepts, since a link to it would be a guess."""
        named = concepts_named(self.termbase, text, self.sources.language)
        return len(named) < 2 and concept not in named and not is_rejected(self.termbase, text, self.sources.language)

    def _stored_broader(self, concept: Concept | None) -> Part | None:
        if concept is None:
            return None
        edges = [edge.seen_from(concept.id) for edge in self.termbase.edges_of([concept.id])]
        parents = self.termbase.concepts(edge.target for edge in edges if edge.kind == LinkKind.BROADER)
        names = [name_of(parent, self.sources.language) for parent in parents.values()]
        return Part(kind=Part.KIND_BROADER, value=Value(text=names[0]), stored=True) if names else None

    def _equivalent(self, other: OtherLanguage, headword: CorpusTerm, concept: Concept | None, chosen: str) -> Part:
        known = terms_in(concept, other.sources.language) if concept else []
        if not chosen and known and known[0].status != Status.DEPRECATED:
            return Part(kind=Part.KIND_EQUIVALENT, value=Value(text=known[0].text))
        candidates = [found for found in other.equivalents(headword.text) if found.score > 0]
        values = [Value(text=one.term, reasons=one.reasons, sentence=_sentence_of(one)) for one in candidates]
        if chosen:
            value = next((value for value in values if value.text == chosen), Value(text=chosen))
            values = [value, *(value for value in values if value.text != chosen)]
        for value in values:
            value.reasons.extend(self._in_termbase(value.text, other.sources.language, concept))
        likely = bool(chosen) or any(found.score >= _LIKELY_EQUIVALENT for found in candidates)
        return part_of(Part.KIND_EQUIVALENT, values, likely=likely)

    def _in_termbase(self, equivalent: str, language: str, concept: Concept | None) -> Iterator[str]:
        ours = self.sources.language
        if is_rejected(self.termbase, equivalent, language):
            yield "it has been rejected as a term, which accepting takes back"
        if waiting_partner(self.termbase, equivalent, language, ours):
            yield "it has a concept of its own, which accepting joins to this entry"
        for holder in concepts_named(self.termbase, equivalent, language):
            if terms_in(holder, ours) and holder != concept:
                yield f"the termbase also has it for “{name_of(holder, ours)}”, which stays another concept"

    def _other_side(
        self, other: OtherLanguage, heading: Part, ours: Passages, concept: Concept | None
    ) -> tuple[list[int], list[Part]]:
        """The context to prefer for the term, if any, and the equivalent with its parts."""
        sources, text = other.sources, heading.value.text
        [heading] = with_stored([heading], concept, text, sources.language)
        headword = _attested(sources, text)
        if headword is None:
            return [], [heading]
        theirs = sources.passages(headword)
        context, translation = other.translated_context(ours, theirs)
        parts = [
            *sources.forms(headword),
            theirs.definition(other.translated_definition(ours)),
            theirs.context(translation.sentences, translation.reason),
            *sources.collocations(headword),
        ]
        # What a partner has counts as stored. Its term does not, since she may yet choose another equivalent.
        if partner := waiting_partner(self.termbase, text, sources.language, self.sources.language):
            concept = combined(concept, partner) if concept else partner
        return context, [heading, *with_stored(parts, concept, text, sources.language)]


def _term(headword: CorpusTerm, concept: Concept | None, language: str) -> Part:
    inflections = [variant for variant in headword.variants if variant.kind == Kind.INFLECTION]
    values = [Value(text=headword.text, reasons=[f"in the documents {times(len(headword.matches))}"])]
    values += [Value(text=text, reasons=[f"written so {times(frequency)}"]) for text, _, frequency in inflections]
    if concept and not term_named(concept, headword.text, language):
        for value in values:
            value.reasons.append(f"accepting adds it to the concept “{name_of(concept, language)}”")
    return part_of(Part.KIND_TERM, values, likely=True)


def _attested(sources: EntrySources, text: str) -> CorpusTerm | None:
    """An editor's equivalent need not be in the documents."""
    try:
        return replace(sources.headword(text), text=text) if text else None
    except (InvalidInputError, NotFoundError):
        return None


def _sentence_of(equivalent: pb.Equivalent) -> pb.Sentence | None:
    return equivalent.sentence if equivalent.HasField("sentence") else None
