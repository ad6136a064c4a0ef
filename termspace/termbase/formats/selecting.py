"""A part of a termbase, to export by itself."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from termspace.base.text import normalise
from termspace.errors import InvalidInputError
from termspace.termbase.model import Concept, ReviewState


def selected(concepts: Sequence[Concept], subjects: Collection[str], states: Collection[ReviewState]) -> list[Concept]:
    """Those in any of the subject fields and any of the states, less their links to the others. None given is all."""
    _check_known(subjects, concepts)
    wanted = set(map(normalise, subjects))
    chosen = {
        concept.id: concept
        for concept in concepts
        if (not wanted or wanted & _subjects(concept)) and (not states or concept.state in states)
    }
    if not chosen:
        raise InvalidInputError(f"no concept {'of that subject ' if subjects else ''}is {' or '.join(states)}")
    return [
        replace(each, links=tuple(link for link in each.links if link.target in chosen)) for each in chosen.values()
    ]


def _check_known(subjects: Collection[str], concepts: Sequence[Concept]) -> None:
    known = {key for concept in concepts for key in _subjects(concept)}
    for subject in subjects:
        if normalise(subject) not in known:
            others = "; ".join(sorted({concept.subject for concept in concepts if concept.subject}))[:500]
            raise InvalidInputError(f"no concept has the subject {subject[:100]!r}; there are: {others or 'none'}")


def _subjects(concept: Concept) -> set[str]:
    """A concept may have several, with semicolons between them."""
    return {normalise(subject) for subject in (concept.subject, *concept.subject.split(";"))} - {""}
