"""What holds between the concepts of one file: distinct ids, links by a term's text, and both ends of a link."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from termspace.base.deadline import check_deadline
from termspace.base.files import stem
from termspace.base.text import normalise
from termspace.errors import InvalidInputError
from termspace.language.codes import check_tag, code_of
from termspace.termbase.formats.fields import flatten, interpret
from termspace.termbase.formats.input_file import InputFile
from termspace.termbase.formats.names import STATUS, meaning, status_of
from termspace.termbase.model import Concept, ConceptLink, ConceptTerm, Field, LinkKind, Status, check_text
from termspace.termbase.pairs import best_first, stable_id

_LIKE_AN_ID = re.compile(r"[\d.]+|[A-Za-z][-_]?\d{3,}|(https?|urn):\S+")
"""It is never made into a term. The termbase may have the concept, though the file does not."""


def assemble(flats: Iterable[Concept], file: InputFile, *, links_make_concepts: bool = False) -> list[Concept]:
    """The concepts of what a reader found. A link may name its concept by a term or by its id."""
    concepts = _with_ids(_with_terms(flats, file), file)
    links = _LinkResolver(concepts, file, links_make_concepts)
    interpreted = []
    for flat in concepts:
        check_deadline()
        terms = tuple(links.resolved_on(term, flat) for term in flat.terms)
        interpreted.append(interpret(Concept(id=flat.id, terms=terms, fields=links.resolved(flat.fields, flat))))
    return [*interpreted, *links.implied.values()]


def joined(flats: Sequence[Concept]) -> Concept:
    """Rows that are one concept. A term that several of them have is one term."""
    if len(flats) == 1:
        return flats[0]
    same_terms = defaultdict(list)
    for flat in flats:
        for term in flat.terms:
            same_terms[term.language, term.text].append(term)
    terms = (
        replace(
            same[0],
            status=next((term.status for term in same if term.status), None),
            fields=tuple(field for term in same for field in term.fields),
        )
        for same in same_terms.values()
    )
    return Concept(id=flats[0].id, terms=tuple(terms), fields=tuple(field for flat in flats for field in flat.fields))


def with_forbidden_joined(flats: Sequence[Concept]) -> list[Concept]:
    """In a glossary of pairs, a forbidden translation belongs to the one entry that gives the right one."""
    usable = defaultdict(list)
    forbidden = {}
    for place, flat in enumerate(flats):
        if len(flat.terms) > 1 and not flat.id:
            source, *targets = flat.terms
            if all(map(_is_deprecated, targets)) and not _is_deprecated(source):
                forbidden[place] = source.language, source.text
            else:
                usable[source.language, source.text].append(place)
    entries = {place: [flat] for place, flat in enumerate(flats)}
    for place, source_term in forbidden.items():
        if len(usable[source_term]) == 1:
            entries[usable[source_term][0]] += entries.pop(place)
    return [joined(rows) for rows in entries.values()]


class TextIndex:
    """The concepts that a text names, as it is written or else as a query would."""

    def __init__(self, concepts: Iterable[Concept]) -> None:
        self._exact = defaultdict[tuple[str, str], dict[str, None]](dict)
        self._normalised = defaultdict[tuple[str, str], dict[str, None]](dict)
        for concept in concepts:
            for term in concept.terms:
                key = normalise(term.text)
                for language in ("", code_of(term.language)):
                    self._exact[term.text, language][concept.id] = None
                    self._normalised[key, language][concept.id] = None

    def find(self, text: str, language: str = "") -> list[str]:
        """Three at most, which is enough to tell that it is ambiguous."""
        found = self._exact.get((text, language)) or self._normalised.get((normalise(text), language), {})
        return list(islice(found, 3))


class _LinkResolver:
    def __init__(self, concepts: Sequence[Concept], file: InputFile, makes_concepts: bool) -> None:
        self._concepts = concepts
        self._ids = {concept.id for concept in concepts}
        self._file = file
        texts = [field.value for flat in concepts for field in flat.fields if _is_link_by_text(field)]
        are_by_id = sum(text in self._ids for text in texts) * 2 >= len(texts)
        self._makes_concepts = makes_concepts and not are_by_id
        self.implied: dict[str, Concept] = {}

    @cached_property
    def _index(self) -> TextIndex:
        return TextIndex(self._concepts)

    def resolved(self, fields: Iterable[Field], owner: Concept) -> tuple[Field, ...]:
        return tuple(
            replace(field, target=self._target(field, owner)) if _is_link_by_text(field) else field for field in fields
        )

    def resolved_on(self, term: ConceptTerm, owner: Concept) -> ConceptTerm:
        has_links = any(map(_is_link_by_text, term.fields))
        return replace(term, fields=self.resolved(term.fields, owner)) if has_links else term

    def _target(self, link: Field, owner: Concept) -> str:
        language = link.language or self._file.language
        found = self._others(link.value, "", owner)
        if len(found) > 1:
            found = self._others(link.value, code_of(language), owner) or found
        if len(found) == 1:
            return found[0]
        if not found and (link.value in self._ids or _LIKE_AN_ID.fullmatch(link.value)):
            return link.value
        if not found and self._makes_concepts:
            id_ = stable_id(stem(self._file.path), language, link.value, "linked")
            self.implied[id_] = Concept(id=id_, terms=(ConceptTerm(text=link.value, language=language),))
            self._file.implied_ids.add(id_)
            return id_
        reason = f"Links that name {'several concepts' if found else 'no concept'} are kept only as text"
        self._file.leave_out(reason, f"from '{owner.terms[0].text}' to '{link.value}'")
        return ""

    def _others(self, text: str, language: str, owner: Concept) -> list[str]:
        return [id_ for id_ in self._index.find(text, language) if id_ != owner.id]


def reciprocated(concepts: Sequence[Concept]) -> list[Concept]:
    """With each link stated at both its ends, so that every entry shows all that concerns it."""
    links = {concept.id: dict.fromkeys(concept.links) for concept in concepts}
    for concept in concepts:
        for link in concept.links:
            if link.target in links and link.kind != LinkKind.CROSS_REFERENCE:
                back = ConceptLink(kind=link.kind.inverse, target=concept.id, term=link.related, related=link.term)
                links[link.target][back] = None
    return [replace(concept, links=tuple(links[concept.id])) for concept in concepts]


def for_writing(concepts: Sequence[Concept], language: str) -> list[Concept]:
    """The flat concepts that every writer takes, or the reason why no file can hold them."""
    for concept in concepts:
        if not concept.terms or not all(term.text.strip() for term in concept.terms):
            raise InvalidInputError(f"the concept {concept.id!r} has no term, or a blank one")
    labels = {concept.id: _label(concept, language) for concept in concepts}
    if len(labels) < len(concepts):
        [(repeated, _)] = Counter(concept.id for concept in concepts).most_common(1)
        raise InvalidInputError(f"two concepts have the id {repeated!r}")
    flats = [flatten(concept, labels) for concept in reciprocated(concepts)]
    for flat in flats:
        check_deadline()
        check_text(flat.id)
        _check(flat.fields)
        for term in flat.terms:
            check_text(term.text)
            check_tag(term.language)
            _check(term.fields)
    return flats


def _label(concept: Concept, language: str) -> str:
    return min(best_first(concept.terms), key=lambda term: code_of(term.language) != code_of(language)).text


def _check(fields: Iterable[Field]) -> None:
    for field in fields:
        check_text(field.value + field.name + field.target)
        if field.language:
            check_tag(field.language)
        _check(field.details)


def _is_link_by_text(field: Field) -> bool:
    return bool(field.value) and not field.target and isinstance(meaning(field.name), LinkKind)


def _is_deprecated(term: ConceptTerm) -> bool:
    stated = [status_of(field.value) for field in term.fields if meaning(field.name) == STATUS]
    return Status.DEPRECATED in (term.status, *stated)


def _with_terms(flats: Iterable[Concept], file: InputFile) -> Iterator[Concept]:
    for number, flat in enumerate(flats, 1):
        if flat.terms:
            yield flat
        else:
            file.leave_out("Entries without a term are left out", f"'{flat.id}'" if flat.id else f"entry {number}")


def _with_ids(flats: Iterable[Concept], file: InputFile) -> list[Concept]:
    """A missing or repeated id is made from the file's name and the first term, so other edits do not change it."""
    name = stem(file.path)
    taken = set()
    seen = Counter[tuple[str, str]]()
    concepts = []
    for flat in flats:
        id_ = flat.id
        if id_ in taken:
            file.leave_out("Ids that an earlier entry has are not used", f"'{id_}' of '{flat.terms[0].text}'")
        if not id_ or id_ in taken:
            first = (flat.terms[0].language, flat.terms[0].text)
            seen[first] += 1
            id_ = stable_id(name, *first, str(seen[first]))
            file.made_up_ids.add(id_)
        taken.add(id_)
        concepts.append(replace(flat, id=id_))
    return concepts
