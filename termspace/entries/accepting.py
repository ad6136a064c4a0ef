"""Store an entry as its editor left it. It adds to the termbase, and replaces nothing there."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from termspace import pb
from termspace.entries.meanings import concept_meant, waiting_partner
from termspace.entries.parts import Part, Value
from termspace.errors import InvalidInputError
from termspace.language.codes import code_of, required_tag
from termspace.termbase import operations
from termspace.termbase.contents import checked, combined
from termspace.termbase.links import Edge
from termspace.termbase.model import COLLOCATION, Concept, ConceptTerm, Field, LinkKind, Passage
from termspace.termbase.naming import term_named
from termspace.termbase.pairs import name_of
from termspace.termbase.working_copy import WorkingCopy

_HEADS = (Part.KIND_TERM, Part.KIND_EQUIVALENT)
_TYPES = {Part.KIND_ACRONYM: "acronym", Part.KIND_VARIANT: "variant"}


class _LanguageSection:
    """The values that an entry has in one language, by kind."""

    def __init__(self, language: str, parts: Sequence[Part]) -> None:
        self.language = language
        self._values = defaultdict[int, list[Value]](list)
        for part in parts:
            self._values[part.kind].append(part.value)
        heads = [text for kind in _HEADS for text in self.texts(kind)]
        if len(heads) != 1:
            raise InvalidInputError(f"an entry with parts in '{language}' needs one term or equivalent in it")
        [self.head] = heads

    def texts(self, kind: int) -> list[str]:
        return list(dict.fromkeys(value.text.strip() for value in self._values[kind]))

    def passages(self, kind: int, language: str = "") -> tuple[Passage, ...]:
        return tuple(Passage(text=v.text.strip(), source=v.source, language=language) for v in self._values[kind])

    def terms(self, concept: Concept | None) -> list[ConceptTerm]:
        """The head is spelt as the concept has it already."""
        own = concept and term_named(concept, self.head, self.language)
        head = ConceptTerm(
            text=own.text if own else self.head,
            language=own.language if own else self.language,
            part_of_speech=next(iter(self.texts(Part.KIND_PART_OF_SPEECH)), ""),
            gender=next(iter(self.texts(Part.KIND_GENDER)), ""),
            contexts=self.passages(Part.KIND_CONTEXT),
            fields=tuple(Field(name=COLLOCATION, value=text) for text in self.texts(Part.KIND_COLLOCATION)),
        )
        types = {text: type_ for kind, type_ in _TYPES.items() for text in self.texts(kind) if text != head.text}
        return [head, *(ConceptTerm(text=text, language=head.language, type=type_) for text, type_ in types.items())]


def accept_entries(edit: WorkingCopy, entries: Sequence[pb.ProposedEntry], language: str) -> str:
    """Returns a sentence for the history. Links come last, so that one may lead to a later entry's concept."""
    sections = [_sections(entry, language) for entry in entries]
    ids = [_store(edit, own, entry.concept) for entry, own in zip(entries, sections, strict=True)]
    for id_, own in zip(ids, sections, strict=True):
        for section in own:
            for text in section.texts(Part.KIND_BROADER):
                _link_to_broader(edit, id_, text, section.language)
    first, more = name_of(edit.concept(ids[0]), language), len(set(ids)) - 1
    return f"Accepted the entry for '{first}'" + (f" and {more:,} more" if more else "")


def _sections(entry: pb.ProposedEntry, language: str) -> list[_LanguageSection]:
    """The term's first."""
    by_language = defaultdict[str, list[Part]](list)
    for part in sorted(entry.parts, key=lambda part: part.kind != Part.KIND_TERM):
        if not part.kind or part.kind not in Part.Kind.values():
            raise InvalidInputError("each part of an entry needs a kind")
        if part.value.text.strip() and (part.kind in _HEADS or not part.stored):
            by_language[required_tag(part.language) if part.language else language].append(part)
    kinds = sorted(part.kind for parts in by_language.values() for part in parts if part.kind in _HEADS)
    if kinds not in ([Part.KIND_TERM], list(_HEADS)):
        raise InvalidInputError(f"the entry {entry.term[:80]!r} needs one term, and may have one equivalent")
    if len(set(map(code_of, by_language))) < len(kinds):
        raise InvalidInputError(f"the equivalent of {entry.term[:80]!r} needs a language other than the term's")
    return [_LanguageSection(tag, parts) for tag, parts in by_language.items()]


def _store(edit: WorkingCopy, sections: Sequence[_LanguageSection], meant: str) -> str:
    concept = _concept_to_complete(edit, sections, meant)
    draft = Concept(
        id=operations.new_id(),
        terms=tuple(term for section in sections for term in section.terms(concept)),
        definitions=tuple(d for section in sections for d in section.passages(Part.KIND_DEFINITION, section.language)),
    )
    if concept is None:
        operations.create(edit, draft)
        return draft.id
    edit.put(checked(replace(combined(concept, draft), state=concept.state)))
    return concept.id


def _link_to_broader(edit: WorkingCopy, id_: str, text: str, language: str) -> None:
    """It may give a link its direction, but would otherwise replace one that the two have in the hierarchy."""
    parent = concept_meant(edit, text, language) or checked(edit.concept(edit.put_placeholder(text, language)))
    edge = Edge(id_, LinkKind.BROADER, parent.id)
    cure = f"drop the broader concept from the entry for '{name_of(edit.concept(id_), language)}'"
    if parent.id == id_:
        raise InvalidInputError(f"'{text[:80]}' is a term of the entry's own concept; {cure}")
    for old in edit.edges_between([id_], [parent.id]):
        if old.slot == edge.slot and old.meaning != edge.meaning and old.kind != LinkKind.HIERARCHY:
            raise InvalidInputError(f"the termbase says that {operations.in_words(edit, old)}; {cure}")
    operations.link(edit, edge)


def _concept_to_complete(edit: WorkingCopy, sections: Sequence[_LanguageSection], meant: str) -> Concept | None:
    ours, *others = sections
    concept = concept_meant(edit, ours.head, ours.language, meant)
    for theirs in others:
        partner = waiting_partner(edit, theirs.head, theirs.language, ours.language)
        if concept and partner and partner.id != concept.id:
            operations.merge(edit, concept.id, partner.id, ours.language)
            return edit.concept(concept.id)
        concept = concept or partner
    return concept
