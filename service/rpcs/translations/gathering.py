"""Gather what the corpora and the termbases know of a term's equivalents."""

from collections.abc import Collection, Iterable

from service.builds.bridges import aligned_builds
from service.call import Call
from service.rpcs.termbase.access import language_of
from termspace.base.text import normalise
from termspace.corpus.forms import WILDCARD
from termspace.errors import InvalidInputError
from termspace.language.dictionary import is_valid
from termspace.language.matching import spellings_of
from termspace.store.database import Database
from termspace.store.termbase.stored import reading
from termspace.termbase.model import Status
from termspace.termbase.pairs import terms_in
from termspace.translations.evidence import Evidence
from termspace.translations.sides import Expression, Side
from termspace.translations.words import RecordedEquivalent, parts_of


def gather(call: Call, other: Call, term: str) -> tuple[Evidence, list[RecordedEquivalent]]:
    """The evidence, and the termbases' equivalents of the whole term. Those of its words are in the evidence."""
    bridge = aligned_builds(call.catalogue, call.active, other.active).bridge
    query = _query(call, bridge.source, term)
    whole = {normalise(query.text)} if query.term is None else spellings_of(bridge.source.terms[query.term])
    termbases, languages = (call.termbase, other.termbase), (language_of(call), language_of(other))
    glossary = _look_up(call.catalogue.database, termbases, whole | parts_of(query), *languages)
    evidence = Evidence(bridge, query, [entry for entry in glossary if entry.original not in whole])
    return evidence, [entry for entry in glossary if entry.original in whole]


def _query(call: Call, side: Side, text: str) -> Expression:
    """A term of the termbase is taken at its word: `left` is not `leave`."""
    if is_valid(text) and call.snapshot().verdict_index.has_term(text, call.generation):
        return side.expression(" ".join(text.split()))
    if WILDCARD in text:
        raise InvalidInputError(f"this is for one term; write it out without {WILDCARD}")
    return side.attested(text)


def _look_up(
    database: Database, termbases: Iterable[str], keys: Collection[str], language: str, to_language: str
) -> list[RecordedEquivalent]:
    """The terms that share a concept with one of these normalised texts; of each concept, the preferred first."""
    entries = []
    for termbase in dict.fromkeys(termbases):
        with reading(database, termbase) as stored:
            concepts = stored.named(language, keys)
        for id_, concept in concepts.items():
            originals = dict.fromkeys(normalise(term.text) for term in terms_in(concept, language))
            entries += [
                RecordedEquivalent(original, term.text, term.status == Status.DEPRECATED, termbase, id_)
                for original in originals
                if original in keys
                for term in terms_in(concept, to_language)
            ]
    return entries
