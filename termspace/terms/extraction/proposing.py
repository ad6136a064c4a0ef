"""Propose the words and runs of words that could be terms. The grammar is loose, as the model does the choosing."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from termspace.base.arrays import Ids, Mask, Records, changes, extend_hashes
from termspace.corpus.blocks import Block, OverBlocks
from termspace.corpus.sequences import NONE, padded, sentence_ends
from termspace.terms.extraction.roles import Roles

LONGEST = 7
"""In words, function words among them."""
WIDTH = 10
"""Of the rows of proposals. A phrase that the documents define may be so long."""
MOST_PROPOSED = 120_000
"""It bounds the memory and the work after counting, whatever the size of the corpus."""

_KEPT_WHILE_COUNTING = 3 * MOST_PROPOSED
_WEIGHT_OF_FREE = 4
"""An occurrence that is no part of a longer noun phrase counts as so many that are."""
_MOST_JOINTS = 2
_LONGEST_FRAGMENT = 3
_LONGEST_HALF_FREE = 5
"""In words. The longer a run, the more it must look like a whole noun phrase."""
_PROPOSAL = np.dtype([("key", "i8"), ("weight", "i8"), ("lemmas", "i4", LONGEST)])


def propose(over_blocks: OverBlocks, roles: Roles, defined: Sequence[Sequence[int]]) -> Ids:
    """A padded row of lemmas for each, the `defined` phrases among them. The words of a phrase are all there too."""
    found = np.empty(0, _PROPOSAL)
    for more in over_blocks(partial(_in_block, roles), "Proposing terms"):
        both = np.concatenate([found, more])
        places, weights = _heaviest(both["key"], both["weight"], _KEPT_WHILE_COUNTING)
        found = both[places]
        found["weight"] = weights
    heaviest = found["lemmas"][_heaviest(found["key"], found["weight"], MOST_PROPOSED)[0]]
    given = [phrase for phrase in defined if len(phrase) <= WIDTH]
    rows = np.unique(np.concatenate([_widened(heaviest), _widened(padded(given))]), axis=0)
    ends = np.array([lemma for phrase in given for lemma in (phrase[0], phrase[-1])], np.int32)
    words = np.union1d(np.intersect1d(rows, roles.lemma_of[roles.lexical]), ends)
    return np.concatenate([_widened(words[:, None]), rows[rows[:, 1] != NONE]])


def _widened(rows: Ids) -> Ids:
    return np.pad(rows, ((0, 0), (0, WIDTH - rows.shape[1])), constant_values=NONE).astype(np.int32)


def _in_block(roles: Roles, block: Block) -> Records:
    lemmas = np.pad(roles.lemma_of[block.forms], (0, LONGEST))
    by_length = list(_runs(_Words.of(block, roles)))
    keys = np.concatenate([_hashes(lemmas, runs.starts, runs.length) for runs in by_length])
    starts = np.concatenate([runs.starts for runs in by_length])
    lengths = np.concatenate([np.full(len(runs.starts), runs.length, np.int8) for runs in by_length])
    free = np.concatenate([runs.free for runs in by_length])
    places, weights = _heaviest(keys, np.where(free, _WEIGHT_OF_FREE, 1), _KEPT_WHILE_COUNTING)

    found, offsets = np.empty(len(places), _PROPOSAL), np.arange(LONGEST)
    found["key"], found["weight"] = keys[places], weights
    found["lemmas"] = np.where(offsets < lengths[places, None], lemmas[starts[places, None] + offsets], NONE)
    return found


class _Words(NamedTuple):
    """The role of each word of a block, and of one more that has none and so ends every run."""

    lexical: Mask
    nominal: Mask
    joins: Mask
    follows_join: Mask
    sentence_goes_on: Mask

    @classmethod
    def of(cls, block: Block, roles: Roles) -> "_Words":
        by_form = (roles.lexical, roles.nominal, roles.joins, roles.follows_join)
        by_word = [*(role[block.forms] for role in by_form), ~sentence_ends(block.sentence_lengths)]
        return cls(*(np.append(role, False) for role in by_word))


class _Runs(NamedTuple):
    length: int
    starts: Ids
    free: Mask
    """Whether each is no part of a longer noun phrase."""


class _Growing(NamedTuple):
    """Runs of one length that may yet take another word."""

    starts: Ids
    non_nominals: Ids
    joints: Ids


def _runs(words: _Words) -> Iterator[_Runs]:
    starts = np.flatnonzero(words.lexical)
    yield _Runs(1, starts, np.ones(len(starts), bool))
    growing = _Growing(starts, (~words.nominal[starts]).astype(np.int8), np.zeros(len(starts), np.int8))
    for length in range(2, LONGEST + 1):
        growing = _grown(growing, length, words)
        yield _plausible(growing, length, words)


def _grown(runs: _Growing, length: int, words: _Words) -> _Growing:
    """Those that can take their next word: a lexical one, or one that joins two, as `de la` does."""
    last = runs.starts + length - 1
    is_lexical = words.lexical[last]
    opens_joint = words.joins[last] & words.lexical[last - 1]
    after_joining_word = words.joins[last - 1] & ~words.lexical[last - 1] & words.lexical[last - 2]
    continues_joint = words.follows_join[last] & after_joining_word
    non_nominals = runs.non_nominals + (is_lexical & ~words.nominal[last])
    joints = runs.joints + opens_joint

    fits = words.sentence_goes_on[last - 1] & (is_lexical | opens_joint | continues_joint)
    fits &= non_nominals <= 1  # a tagger takes many a modifier for a verb
    fits &= joints <= _MOST_JOINTS
    return _Growing(runs.starts[fits], non_nominals[fits], joints[fits])


def _plausible(runs: _Growing, length: int, words: _Words) -> _Runs:
    before, last = runs.starts - 1, runs.starts + length - 1
    opens_phrase = ~(words.nominal[before] & words.sentence_goes_on[before])
    closes_phrase = ~(words.sentence_goes_on[last] & words.nominal[last + 1])
    all_nominal = runs.non_nominals == 0
    whole_phrase = opens_phrase & closes_phrase & all_nominal

    plausible = whole_phrase.copy()
    if length <= _LONGEST_HALF_FREE:
        plausible |= (opens_phrase | closes_phrase) & all_nominal
    if length <= _LONGEST_FRAGMENT:
        plausible |= runs.joints == 0
    chosen = plausible & words.lexical[last]
    free = whole_phrase & (runs.joints < _MOST_JOINTS)
    return _Runs(length, runs.starts[chosen], free[chosen])


def _hashes(lemmas: Ids, starts: Ids, length: int) -> Ids:
    keys = np.zeros(len(starts), np.int64)
    for place in range(length):
        keys[:] = extend_hashes(keys, lemmas[starts + place])
    return keys


def _heaviest(keys: Ids, weights: Ids, most: int) -> tuple[Ids, Ids]:
    """A place of each of the keys whose weights sum highest, and those sums."""
    order = np.argsort(keys)
    firsts = np.flatnonzero(changes(keys[order]))
    sums = np.add.reduceat(weights[order], firsts)
    kept = np.sort(np.argsort(-sums, kind="stable")[:most])
    return order[firsts[kept]], sums[kept]
