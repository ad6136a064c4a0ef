"""A part of a termbase, to export by itself."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from termspace.base.text import normalise
from termspace.errors import InvalidInputError
from termspace.termbase.model import Concept


def in_subjects(concepts: Sequence[Concept], subjects: Collection[str]) -> list[Concept]:
    """Those in any of the subject fields, less their links to the others."""
    known = {key for concept in concepts for key in _subjects(concept)}
    for subject in subjects:
        if normalise(subject) not in known:
            others = "; ".join(sorted({concept.subject for concept in concepts if concept.subject}))
            raise InvalidInputError(
                f"no concept has the subject {subject[:100]!r}; there are: {others[:500] or 'none'}"
            )
    wanted = set(map(normalise, subjects))
    chosen = {concept.id: concept for concept in concepts if wanted & _subjects(concept)}
    return [
        replace(each, links=tuple(link for link in each.links if link.target in chosen)) for each in chosen.values()
    ]


def _subjects(concept: Concept) -> set[str]:
    """A concept may have several, with semicolons between them."""
    return {normalise(subject) for subject in (concept.subject, *concept.subject.split(";"))} - {""}
