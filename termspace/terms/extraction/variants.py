"""Which proposals are ways to write one term."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from termspace.base.arrays import Ids, Mask
from termspace.base.text import fold
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.sequences import NONE
from termspace.language.spelling import abbreviates, spelling_key
from termspace.terms.candidates import Kind

_LEAST_SHARE_OF_ACRONYM = 0.6


class LongForm(NamedTuple):
    row: int
    introduced: int
    """How often it stands beside its acronym."""


def find_acronyms(
    bracketed: Mapping[tuple[int, int], int], rows: Ids, lexical: Mask, lexicon: Lexicon
) -> dict[int, LongForm]:
    """By lemma, what it abbreviates. One that the corpus gives several meanings has none."""
    folded = cache(lambda lemma: fold(lexicon.lemmas[lemma]))
    meanings: defaultdict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
    for (row, lemma), count in bracketed.items():
        if folded(lemma)[:1] == folded(rows[row, 0])[:1] and (
            fit := _fit(folded(lemma), list(map(folded, rows[row][lexical[row]].tolist())))
        ):
            meanings[lemma][row] = (fit, count)
    found = {}
    for lemma, fits in meanings.items():
        most = max(count for _, count in fits.values())
        usual = [row for row, (_, count) in fits.items() if count * 2 >= most]
        best = max(usual, key=lambda row: (*fits[row], -lexical[row].sum(), -row))
        # Those that end alike are the same words, cut longer or shorter.
        rivals = [fits[row][1] for row in fits if _last(rows[row]) != _last(rows[best])]
        if most >= (most + max(rivals, default=0)) * _LEAST_SHARE_OF_ACRONYM:
            found[lemma] = LongForm(best, fits[best][1])
    return found


def _last(row: Ids) -> int:
    return int(row[row != NONE][-1])


def _fit(short: str, words: Sequence[str]) -> int:
    """2 where it is their initials, 1 where it takes further letters from them, and otherwise 0."""
    letters = "".join(filter(str.isalpha, short))
    parts = " ".join(words).replace("-", " ").split()
    if len(letters) < 2 or short in words:
        return 0
    if letters in ("".join(part[:1] for part in parts), "".join(word[:1] for word in words)):
        return 2
    remaining = iter(letters)
    return int(all(word[:1] in remaining for word in words) and abbreviates(short, " ".join(parts)))


def group_variants(
    rows: Mapping[int, Sequence[int]], acronyms: Mapping[int, LongForm], nouns: Mask, lexicon: Lexicon
) -> list[dict[int, Kind]]:
    """`rows` are lemmas by proposal, the commonest first, and `nouns` is by lemma. Each group starts with its head."""
    language = lexicon.language
    linkers = {lexicon.find(word, as_form=True) for word in language.linkers}
    articles = {lexicon.find(word, as_form=True) for word in language.after_linkers}
    spelt = cache(lambda lemma: spelling_key(lexicon.lemmas[lemma], language))

    def compounded(lemmas: Sequence[int]) -> Sequence[int]:
        """`speed of wind` as `wind speed`."""
        joints = [place for place, lemma in enumerate(lemmas) if lemma in linkers]
        if language.head == "first" or len(joints) != 1 or not (nouns[lemmas[joints[0] - 1]] and nouns[lemmas[-1]]):
            return lemmas
        return [*lemmas[joints[0] + 1 :], *lemmas[: joints[0]]]

    def key(lemmas: Sequence[int]) -> str:
        return "".join(map(spelt, lemmas))

    groups: defaultdict[str, dict[int, Kind]] = defaultdict(dict)
    group_of, head_keys = {}, dict[str, str]()
    shortened = {row: long for row, (long, _) in acronyms.items() if row in rows and long in rows}
    for row, lemmas in rows.items():
        if row not in shortened:
            bare = [lemma for place, lemma in enumerate(lemmas) if not (place and lemma in articles)]
            group_of[row], own = key(compounded(bare)), key(bare)
            in_order = head_keys.setdefault(group_of[row], own) == own
            groups[group_of[row]][row] = Kind.SPELLING if in_order else Kind.REORDERING
    for row, long in shortened.items():
        groups[group_of[long]][row] = Kind.ACRONYM
    return list(groups.values())
