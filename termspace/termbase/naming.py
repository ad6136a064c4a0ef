"""Which concepts a text names."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from termspace.base.text import normalise
from termspace.errors import InvalidInputError
from termspace.language.codes import code_of
from termspace.language.matching import closest, same_spelling, same_term, term_stem
from termspace.termbase.model import Concept, ConceptTerm
from termspace.termbase.pairs import name_of, terms_in

_CHOICES_NAMED = 8


class ConceptsByTerm:
    """Some concepts, to look up by a text. Those that an imported file has retired have no name."""

    def __init__(self, concepts: Iterable[Concept]) -> None:
        self._holders = defaultdict[tuple[str, str], list[tuple[str, Concept]]](list)
        for concept in concepts:
            for term in () if concept.is_retired else concept.terms:
                self._holders[code_of(term.language), term_stem(term.text)].append((term.text, concept))

    def find(self, text: str, language: str) -> dict[str, Concept]:
        """In the order in which they were given."""
        code = code_of(language)
        holders = self._holders.get((code, term_stem(text))) if self._holders else None
        if not holders:
            return {}
        texts = set(closest(text, (own for own, _ in holders), code))
        return {concept.id: concept for own, concept in holders if own in texts}

    def holds_any(self, terms: Iterable[ConceptTerm]) -> bool:
        return any(self.find(term.text, term.language) for term in terms)


def meanings_of(text: str, language: str, concepts: Mapping[str, Concept]) -> list[str]:
    """For a search: the ids of those that the text names in one language, or in any. `ghg` also finds `GHG`."""
    terms = [
        (id_, term)
        for id_, concept in concepts.items()
        for term in concept.terms
        if not language or code_of(term.language) == language
    ]
    found = (
        [id_ for id_, term in terms if same_spelling(term.text, text)]
        or [id_ for id_, term in terms if same_term(term.text, text, code_of(term.language))]
        or [id_ for id_, term in terms if normalise(term.text) == normalise(text)]
    )
    return list(dict.fromkeys(found))


def term_named(concept: Concept, text: str, language: str) -> ConceptTerm | None:
    """The concept's term that the text is."""
    terms = terms_in(concept, language)
    texts = closest(text, (term.text for term in terms), code_of(language))
    return min((term for term in terms if term.text in texts), key=lambda term: term.text != text, default=None)


def ambiguity(text: str, choices: Iterable[Concept], language: str) -> InvalidInputError:
    def described(concept: Concept) -> str:
        name = name_of(concept, language)
        others = (term.text for term in concept.terms if term.text != name)
        hint = concept.subject or next((definition.text for definition in concept.definitions), ", ".join(others))
        return f"{concept.id[:80]} ('{name[:60]}'{hint and ': '}{hint[:60]})"

    listed = ", ".join(map(described, list(choices)[:_CHOICES_NAMED]))
    return InvalidInputError(f"'{text[:80]}' is ambiguous; name the concept that is meant, one of: {listed}")
