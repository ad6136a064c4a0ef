"""Link the names of one thing: `GHG` and `greenhouse gas`, `modelling` and `modeling`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from termspace.language.rules import Language
from termspace.language.spelling import abbreviates, spelling_key
from termspace.language.term import Term
from termspace.relations.profiles import Profile

_RIVAL_SHARE = 0.2


def with_variants(
    terms: Sequence[Term], profiles: Sequence[Profile], language: Language, groups: Iterable[Sequence[int]]
) -> list[Term]:
    """`groups` are the terms that extraction took for one."""
    variants = defaultdict(set)
    extracted = (pair for group in groups for pair in combinations(group, 2))
    for one, other in (*extracted, *_spellings(terms, language), *_acronyms(terms, profiles, language)):
        variants[one].add(other)
        variants[other].add(one)
    return [replace(term, variants=tuple(sorted(variants[id_]))) for id_, term in enumerate(terms)]


def _spellings(terms: Sequence[Term], language: Language) -> Iterator[tuple[int, int]]:
    alike = defaultdict(list)
    for id_, term in enumerate(terms):
        alike[spelling_key(term.key, language)].append(id_)
    return (pair for ids in alike.values() for pair in combinations(ids, 2))


def _acronyms(terms: Sequence[Term], profiles: Sequence[Profile], language: Language) -> Iterator[tuple[int, int]]:
    """An acronym is introduced in brackets beside its long form, whose letters it takes in order."""
    brackets = {number for number, pattern in enumerate(language.patterns) if pattern.kind == "brackets"}
    for id_, (term, profile) in enumerate(zip(terms, profiles, strict=True)):
        if term.multi_word or sum(map(str.isupper, term.display)) < 2:
            continue
        long_forms = [
            (count, other)
            for other, pattern, _, count, _ in profile.matches.tolist()
            if pattern in brackets and abbreviates(term.key, terms[other].key)
        ]
        yield from ((id_, other) for count, other in long_forms if count >= max(long_forms)[0] * _RIVAL_SHARE)
