"""Add the corpus's best candidates to a client's termbase or list, as guesses."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from termspace import Client, pb
from termspace.base.text import normalise
from termspace.relations.kinds import Direction, Link, Relation
from termspace.termbase.contents import is_bare
from termspace.termbase.formats import (
    PAIR_WRITERS,
    Corrections,
    is_termbase_format,
    read_file,
    write_concepts,
    write_pairs,
)
from termspace.termbase.model import Concept, Guess
from termspace.termbase.pairs import Termbase, pairs_of, undirected, with_guesses
from termspace.wire import DIRECTIONS

_TERMS_AT_ONCE = 10_000


class Proposal(NamedTuple):
    link: Link
    score: float
    likely: bool


class Draft(NamedTuple):
    concepts: Sequence[Concept]
    language: str
    termbase: Termbase
    proposals: list[Proposal]
    absent: list[str]
    """The entries for which the build has no candidates."""
    omissions: list[str]
    """What of the file was not used."""

    def write(self, format_: str, layout: str, proposals: Sequence[Proposal]) -> bytes:
        guesses = [Guess(link=link, language=self.language, score=score) for link, score, _ in proposals]
        if format_ in PAIR_WRITERS and layout == "pairs":
            return write_pairs(undirected(self.termbase.links), format_, guesses)
        return write_concepts(with_guesses(self.concepts, guesses), format_, [self.language])


def draft(client: Client, path: Path, languages: Sequence[str], limit: int, min_score: float) -> Draft:
    language = client.pin().language
    file = read_file(path.read_bytes(), path.name, [language], Corrections(languages=tuple(languages)))
    concepts = file.concepts
    termbase = pairs_of(concepts, language)
    found = look_up(client, termbase.entries)
    absent = [text for text, result in found.items() if result.status != pb.STATUS_OK]
    proposed = proposals(client, termbase, found, limit, min_score)
    return Draft(concepts, language, termbase, proposed, absent, list(map(str, file.reading.omissions)))


def natural_layout(path: Path, concepts: Sequence[Concept]) -> str:
    """A table stays a table of entries if it holds more than pairs could."""
    languages = {term.language for concept in concepts for term in concept.terms}
    plain = len(languages) == 1 and all(map(_has_only_texts, concepts))
    return "pairs" if plain or is_termbase_format(path) else "entries"


def look_up(client: Client, entries: Sequence[str]) -> dict[str, pb.BatchResponse.Result]:
    return dict(zip(entries, _results(client, entries, Relation.SYNONYM, 1), strict=True))


def proposals(
    client: Client, termbase: Termbase, found: dict[str, pb.BatchResponse.Result], limit: int, min_score: float
) -> list[Proposal]:
    """The candidates that nobody has rejected, and that the termbase does not relate to their entry already."""

    def pair(*texts: str) -> frozenset[str]:
        return frozenset(normalise((found[text].term if text in found else "") or text) for text in texts)

    paired = {pair(link.term, link.related) for link in termbase.links}
    entries = [text for text, result in found.items() if result.status == pb.STATUS_OK]
    return [
        _proposal(result.query, relation, candidate)
        for relation in Relation
        for result in _results(client, entries, relation, limit)
        for candidate in result.candidates
        if candidate.score >= min_score
        and candidate.verdict in (pb.VERDICT_UNSPECIFIED, pb.VERDICT_ACCEPTED)
        and pair(result.query, candidate.term) not in paired
    ]


def _proposal(entry: str, relation: Relation, candidate: pb.Candidate) -> Proposal:
    direction = DIRECTIONS.get(candidate.direction, Direction.UNKNOWN)
    link = Link(term=entry, related=candidate.term, relation=relation, direction=direction)
    return Proposal(link, candidate.score, candidate.likely or candidate.verdict == pb.VERDICT_ACCEPTED)


def _results(
    client: Client, entries: Sequence[str], relation: Relation, limit: int
) -> Iterator[pb.BatchResponse.Result]:
    for start in range(0, len(entries), _TERMS_AT_ONCE):
        yield from client.batch(entries[start : start + _TERMS_AT_ONCE], relation=relation, limit=limit)


def _has_only_texts(concept: Concept) -> bool:
    details = concept.subject or concept.definitions or concept.notes or concept.fields
    return not details and all(map(is_bare, concept.terms))
