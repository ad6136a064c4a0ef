"""Find the pairs of terms that a pattern such as `Y such as X` joins."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from ingest.relations.evidence.text import Text
from termspace.base.arrays import Ids, Records, Scores, tally
from termspace.definitions.defined_terms import DefinedTerm
from termspace.language.rules import Language, Pattern

PAIR = np.dtype([("x", "i4"), ("y", "i4"), ("pattern", "u1"), ("count", "u4"), ("sentence", "u4"), ("quality", "f4")])

_LONGEST_LIST = 6


def cues_of(language: Language) -> set[str]:
    texts = (*(pattern.text for pattern in language.patterns), ",", _conjunction(language))
    return {cue for text in texts for cue in text.split(" ")} - {"X", "Y"}


def find_pairs(text: Text, defined: Sequence[DefinedTerm], quality: Scores, first_sentence: int) -> Records:
    """Each pair with the best of its sentences, by the `quality` of the block's sentences."""
    found = [np.empty(0, PAIR)]
    for number, pattern in enumerate(text.grammar.language.patterns):
        matches = _in_definitions(text, defined, pattern) if pattern.in_definitions else _matches(text, pattern)
        for xs, ys, at in matches:
            joined = (xs >= 0) & (ys >= 0) & (xs != ys)
            sentences = text.sentences[at[joined]]
            pairs = np.empty(len(sentences), PAIR)
            pairs["x"], pairs["y"], pairs["pattern"], pairs["count"] = xs[joined], ys[joined], number, 1
            pairs["sentence"], pairs["quality"] = first_sentence + sentences, quality[sentences]
            found.append(pairs)
    return merge_pairs(np.concatenate(found))


def merge_pairs(pairs: Records) -> Records:
    pairs = pairs.take(np.argsort(-pairs["quality"], kind="stable"))
    keys = pairs["x"].astype(np.int64) << 35 | pairs["y"].astype(np.int64) << 8 | pairs["pattern"]
    _, firsts, counts = tally(keys, pairs["count"])
    merged = pairs.take(firsts)
    merged["count"] = counts
    return merged


def _conjunction(language: Language) -> str:
    return "|".join(language.conjunctions)


def _matches(text: Text, pattern: Pattern) -> Iterator[tuple[Ids, Ids, Ids]]:
    """The term at X, the term at Y and the position of each match. A term is -1 where there is none."""
    cues = pattern.text.split()
    first, second = sorted(map(cues.index, "XY"))
    left = text.find(cues[first + 1 : second]) - 1
    right = _past_determiner(text, left + second - first, 1)
    around = np.ones(len(left), bool)
    for distance, cue in enumerate(reversed(cues[:first]), 1):
        around &= text.is_at(_far_edge(text, left, "first") - distance, cue) | text.is_at(left - distance, cue)
    for distance, cue in enumerate(cues[second + 1 :], 1):
        around &= text.is_at(_far_edge(text, right, "last") + distance, cue)
    left, right, x_is_left = left[around], right[around], cues[first] == "X"

    if not pattern.hierarchy:
        lefts, rights = ((text.words[at], text.phrases[edge][at]) for at, edge in ((left, "last"), (right, "first")))
        for a, b in product(lefts, rights):
            yield (a, b, left) if x_is_left else (b, a, left)
        return
    x, y = (left, right) if x_is_left else (right, left)
    for _ in range(_LONGEST_LIST if pattern.hierarchy == "list" else 1):
        for xs, ys in product(_heads(text, x), _heads(text, y)):
            yield xs, ys, y
        x, goes_on = _next_in_list(text, x, -1 if x_is_left else 1)
        x, y = x[goes_on], y[goes_on]


def _in_definitions(text: Text, defined: Sequence[DefinedTerm], pattern: Pattern) -> Iterator[tuple[Ids, Ids, Ids]]:
    """A definition opens with the broader term, unless it lists narrower ones: `vessel means a ship, boat or raft`."""
    worded = [one for one in defined if one.part]
    terms = np.array([text.grammar.defined_terms.get(one.lemmas, -1) for one in worded], int)
    opening = text.positions[np.array([one.part.start for one in worded], int)]
    extends = np.array([one.extends for one in worded], bool)
    at = _past_determiner(text, opening + extends, 1)
    lists = extends | np.isin(np.arange(len(at)), _next_in_list(text, at, 1)[1])
    if pattern.hierarchy == "pair":
        yield from ((terms[~lists], heads, at[~lists]) for heads in _heads(text, at[~lists]))
        return
    terms, at = terms[lists], at[lists]
    for _ in range(_LONGEST_LIST):
        yield from ((heads, terms, at) for heads in _heads(text, at))
        at, goes_on = _next_in_list(text, at, 1)
        terms, at = terms[goes_on], at[goes_on]


def _far_edge(text: Text, at: Ids, edge: str) -> Ids:
    edges = text.noun_phrases[edge][at]
    return np.where(edges >= 0, edges, at)


def _past_determiner(text: Text, at: Ids, step: int) -> Ids:
    forms = text.forms[at]
    return at + step * (text.grammar.classes.determiner[forms] & (forms >= 0))


def _heads(text: Text, at: Ids) -> tuple[Ids, Ids]:
    """The head word of the noun phrase at each position, and the multi-word term that it heads."""
    edge = text.grammar.language.head
    heads = text.noun_phrases[edge][at]
    is_noun = text.grammar.classes.head[text.forms[heads]]
    return np.where(is_noun, text.words[heads], -1), text.phrases[edge][heads]


def _next_in_list(text: Text, at: Ids, step: int) -> tuple[Ids, Ids]:
    """Step over `,`, `and` or both, to the next noun phrase. Also gives the lists that have one."""
    edges = text.noun_phrases["last" if step > 0 else "first"][at]
    joint = edges + step if step > 0 else _past_determiner(text, edges + step, step)
    item = joint + step * text.is_at(joint, ",")
    if step > 0:
        item += text.is_at(item, _conjunction(text.grammar.language))
    joined = (edges >= 0) & (item != joint)
    item = _past_determiner(text, item, 1) if step > 0 else item
    return item, np.flatnonzero(joined & (text.noun_phrases["first"][item] >= 0))
