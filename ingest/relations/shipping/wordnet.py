"""Pairs of related words from WordNet's database files."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from termspace.errors import InvalidInputError

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_COMMON_SENSES = 2

Key = tuple[str, str]
"""A part of speech and an offset."""


class Synset(NamedTuple):
    words: list[str]
    pointers: list[tuple[str, Key, int, int]]
    """A symbol, a target, and the numbers of the two words that it joins, or 0 for all."""


def read_wordnet(folder: Path, words: Collection[tuple[str, str]]) -> dict[str, set[tuple[str, str]]]:
    """Pairs by kind, in both orders, among the commonest senses of the given (word, part of speech)."""
    if not (folder / "data.noun").exists():
        raise InvalidInputError(f"{folder}: no WordNet here; install Debian's wordnet-base, or name its folder")
    synsets = dict(_synsets(folder))
    common = {sense for sense in _common_senses(folder) if (sense[0], sense[1][0]) in words}
    members = {key: [word for word in synset.words if (word, key) in common] for key, synset in synsets.items()}
    pairs = defaultdict[str, set[tuple[str, ...]]](set)
    for key, synset in synsets.items():
        for symbol, target, source_word, target_word in synset.pointers:
            if symbol in ("!", "+", "\\") and source_word:
                one, other = synset.words[source_word - 1], synsets[target].words[target_word - 1]
                if (one, key[0]) in words and (other, target[0]) in words and "r" not in (key[0], target[0]):
                    pairs["antonym" if symbol == "!" else "derivative"].add((one, other))
            elif symbol == "@":
                above = [target, *(higher for kind, higher, _, _ in synsets[target].pointers if kind == "@")]
                pairs[f"{_FILES[key[0]]} hierarchy"].update(
                    product(members[key], (w for k in above for w in members[k]))
                )
    return {kind: {p for a, b in found if a != b for p in ((a, b), (b, a))} for kind, found in pairs.items()}


def _records(path: Path) -> Iterator[list[str]]:
    return (line.split() for line in path.read_text(encoding="latin-1").splitlines() if line[0] != " ")


def _common_senses(folder: Path) -> Iterator[tuple[str, Key]]:
    for pos, name in _FILES.items():
        for fields in _records(folder / f"index.{name}"):
            yield from ((fields[0], (pos, offset)) for offset in fields[-int(fields[2]) :][:_COMMON_SENSES])


def _synsets(folder: Path) -> Iterator[tuple[Key, Synset]]:
    for pos, name in _FILES.items():
        for fields in _records(folder / f"data.{name}"):
            end = 4 + 2 * int(fields[3], 16)
            pointers = (fields[at : at + 4] for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4))
            yield (
                (pos, fields[0]),
                Synset(
                    [word.lower().partition("(")[0] for word in fields[4:end:2]],
                    [
                        (symbol, (kind.replace("s", "a"), offset), int(ends[:2], 16), int(ends[2:], 16))
                        for symbol, offset, kind, ends in pointers
                    ],
                ),
            )
