"""Which proposals are ways to write one term."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from ingest.annotation.lexicon import Lexicon
from ingest.evidence.variants import abbreviates, spelling_key
from termspace.extraction.candidates import Kind
from termspace.extraction.sequences import NONE
from termspace.similarity import Ids, Mask
from termspace.terms import fold

_LEAST_SHARE_OF_ACRONYM = 0.6


def find_acronyms(bracketed: Counter[tuple[int, int]], rows: Ids, lexical: Mask, lexicon: Lexicon) -> dict[int, int]:
    """By lemma, the row that it abbreviates. One that the corpus gives several meanings has none."""
    meanings: defaultdict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
    for (row, lemma), count in bracketed.items():
        words = [lexicon.lemmas[word] for word in rows[row][lexical[row]].tolist()]
        if fit := _fit(lexicon.lemmas[lemma], words):
            meanings[lemma][row] = (fit, count)
    found = {}
    for lemma, fits in meanings.items():
        most = max(count for _, count in fits.values())
        usual = [row for row, (_, count) in fits.items() if count * 2 >= most]
        best = max(usual, key=lambda row: (*fits[row], -lexical[row].sum(), -row))
        # Those that end alike are the same words, cut longer or shorter.
        rivals = [fits[row][1] for row in fits if _last(rows[row]) != _last(rows[best])]
        if most >= (most + max(rivals, default=0)) * _LEAST_SHARE_OF_ACRONYM:
            found[lemma] = best
    return found


def _last(row: Ids) -> int:
    return int(row[row != NONE][-1])


def _fit(short: str, words: Sequence[str]) -> int:
    """2 where it is their initials, 1 where it takes further letters from them, and otherwise 0."""
    letters = "".join(filter(str.isalpha, fold(short)))
    parts = [part for word in words for part in fold(word).replace("-", " ").split()]
    if len(letters) < 2 or not parts or short in words:
        return 0
    if letters in ("".join(part[0] for part in parts), "".join(fold(word)[:1] for word in words)):
        return 2
    remaining = iter(letters)
    every_initial = all(fold(word)[:1] in remaining for word in words)
    return int(every_initial and abbreviates(short, " ".join(parts)))


def group_variants(
    rows: Mapping[int, Sequence[int]], acronyms: Mapping[int, int], nouns: Mask, lexicon: Lexicon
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
    shortened = {row: long for row, long in acronyms.items() if row in rows and long in rows and long not in acronyms}
    for row, lemmas in rows.items():
        if row not in shortened:
            bare = [lemma for place, lemma in enumerate(lemmas) if not (place and lemma in articles)]
            group_of[row], own = key(compounded(bare)), key(bare)
            in_order = head_keys.setdefault(group_of[row], own) == own
            groups[group_of[row]][row] = Kind.SPELLING if in_order else Kind.REORDERING
    for row, long in shortened.items():
        groups[group_of[long]][row] = Kind.ACRONYM
    return list(groups.values())
