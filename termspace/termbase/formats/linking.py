"""What holds between the concepts of one file: distinct ids, links by a term's text, and both ends of a link."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from termspace.base.text import normalise
from termspace.errors import InvalidInputError
from termspace.language.codes import check_tag, code_of
from termspace.termbase.formats.fields import flatten, interpret
from termspace.termbase.formats.names import meaning
from termspace.termbase.model import Concept, ConceptLink, Field, LinkKind, Term, check_text
from termspace.termbase.pairs import best_first, stable_id


def assemble(flats: Iterable[Concept], file: str, *, new_in: str = "") -> list[Concept]:
    """The concepts of what a reader found. A link to a text that no concept has makes one, in the language `new_in`."""
    concepts = _with_ids([flat for flat in flats if flat.terms], file)
    index = TextIndex(concepts)
    added: dict[str, Concept] = {}

    def resolved(field: Field, owner: str) -> Field:
        if field.target or not field.value or not isinstance(meaning(field.name), LinkKind):
            return field
        found = [id_ for id_ in index.find(field.value) if id_ != owner]
        if new_in and not found:
            term = Term(text=field.value, language=field.language or new_in)
            id_ = stable_id(file, term.language, term.text, "linked")
            added[id_] = Concept(id=id_, terms=(term,))
            found = [id_]
        return replace(field, target=found[0]) if len(found) == 1 else field

    def linked(flat: Concept) -> Concept:
        terms = [replace(term, fields=tuple(resolved(field, flat.id) for field in term.fields)) for term in flat.terms]
        return Concept(id=flat.id, terms=tuple(terms), fields=tuple(resolved(field, flat.id) for field in flat.fields))

    return [*(interpret(linked(flat)) for flat in concepts), *added.values()]


class TextIndex:
    """The concepts that a text names, as it is written or else as a query would."""

    def __init__(self, concepts: Iterable[Concept]) -> None:
        self._exact = defaultdict[str, dict[str, None]](dict)
        self._normalised = defaultdict[str, dict[str, None]](dict)
        for concept in concepts:
            for term in concept.terms:
                self._exact[term.text][concept.id] = None
                self._normalised[normalise(term.text)][concept.id] = None

    def find(self, text: str) -> list[str]:
        """Three at most, which is enough to tell that it is ambiguous."""
        found = self._exact.get(text) or self._normalised.get(normalise(text), {})
        return list(islice(found, 3))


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


def _with_ids(flats: Sequence[Concept], file: str) -> list[Concept]:
    """A missing or repeated id is made from the file's name and the first term, so other edits do not change it."""
    taken = set()
    seen = Counter[tuple[str, str]]()
    concepts = []
    for flat in flats:
        id_ = flat.id
        if not id_ or id_ in taken:
            first = (flat.terms[0].language, flat.terms[0].text)
            seen[first] += 1
            id_ = stable_id(file, *first, str(seen[first]))
        taken.add(id_)
        concepts.append(replace(flat, id=id_))
    return concepts
