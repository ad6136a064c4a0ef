"""Pairs of related words from Princeton's WordNet, as NLTK reads it."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from termspace.errors import InvalidInputError
from termspace.relations.kinds import Relation

_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a"}
_COMMON_SENSES = 2

Word = tuple[str, str]
"""With its Universal Dependencies tag."""


def _hypernyms(sense: Any) -> list[Any]:
    """Of a noun, two levels up."""
    parents = sense.synset().hypernyms() if sense.synset().pos() == "n" else []
    above = [*parents, *(higher for parent in parents for higher in parent.hypernyms())]
    return [other for synset in above for other in synset.lemmas()]


# WordNet has no frames, and its synonyms are a poor guide to a termbase's.
_LINKS: dict[Relation, Callable[[Any], list[Any]]] = {
    Relation.ANTONYM: lambda sense: sense.antonyms(),
    Relation.HIERARCHY: _hypernyms,
    Relation.DERIVATIVE: lambda sense: sense.derivationally_related_forms() + sense.pertainyms(),
}


def wordnet_pairs(words: Collection[Word]) -> dict[Relation, set[tuple[str, str]]]:
    """In both orders. A hierarchy is among the commonest senses alone, or nearly any two nouns would be in one."""
    senses, pairs = list(_senses(words)), {}
    for relation, links in _LINKS.items():
        kept = {sense.key(): sense for sense, common in senses if common or relation != Relation.HIERARCHY}
        found = ((one.name(), other.name()) for one in kept.values() for other in links(one) if other.key() in kept)
        pairs[relation] = {pair for one, other in found if one != other for pair in ((one, other), (other, one))}
    return pairs


def _senses(words: Collection[Word]) -> Iterator[tuple[Any, bool]]:
    """Each sense of each word, and whether it is one of the commonest."""
    from nltk.corpus import wordnet

    try:
        wordnet.ensure_loaded()
    except LookupError:
        raise InvalidInputError("NLTK finds no WordNet; run: python -m nltk.downloader wordnet") from None
    for word, tag in words:
        senses = wordnet.lemmas(word, _POS[tag]) if tag in _POS else ()
        yield from ((sense, place < _COMMON_SENSES) for place, sense in enumerate(senses) if sense.name() == word)
