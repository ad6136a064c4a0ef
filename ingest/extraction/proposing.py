"""Propose the words and runs of words that could be terms. The grammar is loose, as the model does the choosing."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ingest.compute.arrays import changes, extend_hashes
from ingest.compute.cache import Slot
from ingest.compute.workers import Workers
from ingest.corpus.blocks import Block
from ingest.corpus.encoding import Corpus
from ingest.extraction.roles import Roles
from termspace.build import Records
from termspace.extraction.sequences import NONE, sentence_ends
from termspace.similarity import Ids, Mask

LONGEST = 7
"""In words, function words among them."""
MOST_PROPOSED = 120_000
"""It bounds the memory and the work after counting, whatever the size of the corpus."""

_KEPT_WHILE_COUNTING = 3 * MOST_PROPOSED
_WEIGHT_OF_FREE = 4
"""An occurrence that is no part of a longer noun phrase counts as so many that are."""
_PROPOSAL = np.dtype([("key", "i8"), ("weight", "i8"), ("lemmas", "i4", LONGEST)])


def propose(corpus: Corpus, roles: Roles, workers: Workers) -> Ids:
    """A padded row of lemmas for each. The words of a phrase are all there too."""
    found = np.empty(0, _PROPOSAL)
    for more in workers.map(partial(_in_block, roles), corpus.blocks, "Proposing terms"):
        both = np.concatenate([found, more])
        places, weights = _heaviest(both["key"], both["weight"], _KEPT_WHILE_COUNTING)
        found = both[places]
        found["weight"] = weights
    rows = found["lemmas"][_heaviest(found["key"], found["weight"], MOST_PROPOSED)[0]]
    lemmas = np.intersect1d(rows, roles.lemma_of[roles.lexical])
    words = np.full((len(lemmas), LONGEST), NONE, np.int32)
    words[:, 0] = lemmas
    return np.concatenate([words, rows[rows[:, 1] != NONE]])


def _in_block(roles: Roles, slot: Slot[Block]) -> Records:
    block = slot.load()
    lemmas = np.pad(roles.lemma_of[block.forms], (0, LONGEST))
    runs = [(starts, np.full(len(starts), length, np.int8), free) for length, starts, free in _runs(block, roles)]
    keys = np.concatenate([_hashes(lemmas, starts, length) for length, (starts, _, _) in enumerate(runs, 1)])
    starts, lengths, free = map(np.concatenate, zip(*runs, strict=True))
    places, weights = _heaviest(keys, np.where(free, _WEIGHT_OF_FREE, 1), _KEPT_WHILE_COUNTING)
    found, offsets = np.empty(len(places), _PROPOSAL), np.arange(LONGEST)
    found["key"], found["weight"] = keys[places], weights
    found["lemmas"] = np.where(offsets < lengths[places, None], lemmas[starts[places, None] + offsets], NONE)
    return found


def _runs(block: Block, roles: Roles) -> Iterator[tuple[int, Ids, Mask]]:
    """For each length: where its runs start, and whether each stands free of a longer noun phrase."""
    lexical, nominal, joins, follows_join = (
        np.pad(role[block.forms], (0, 1)) for role in (roles.lexical, roles.nominal, roles.joins, roles.follows_join)
    )
    goes_on = np.pad(~sentence_ends(block.sentence_lengths), (0, 1))
    starts = np.flatnonzero(lexical)
    yield 1, starts, np.ones(len(starts), bool)
    opens = ~(nominal & goes_on)[starts - 1]
    others, joints = (~nominal[starts]).astype(np.int8), np.zeros(len(starts), np.int8)
    for length in range(2, LONGEST + 1):
        last = starts + length - 1
        opens_joint = joins[last] & lexical[last - 1]
        inside_joint = follows_join[last] & joins[last - 1] & lexical[last - 2] & ~lexical[last - 1]
        others, joints = others + (lexical[last] & ~nominal[last]), joints + opens_joint
        # A tagger takes many a modifier for a verb, so one word may be no noun or adjective.
        fits = goes_on[last - 1] & (lexical[last] | opens_joint | inside_joint) & (others <= 1) & (joints <= 2)
        starts, last, opens, others, joints = starts[fits], last[fits], opens[fits], others[fits], joints[fits]
        closes = ~(goes_on[last] & nominal[last + 1])
        free = opens & closes & (others == 0)
        # The longer a run, the more it must look like a whole noun phrase.
        plausible = free if length > 5 else free | (opens | closes) & (others == 0) | (joints == 0) & (length <= 3)
        chosen = lexical[last] & plausible
        yield length, starts[chosen], (free & (joints < 2))[chosen]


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
