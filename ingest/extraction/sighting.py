"""Go through the corpus for the chosen candidates: how each is written, in how many documents, and a good sentence."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ingest.arrays import changes, pair_keys, starts_of, tally
from ingest.cache import Slot
from ingest.corpus.blocks import Block
from ingest.corpus.encoding import Corpus
from ingest.extraction.measuring import Occurrences, holds
from ingest.extraction.proposing import LONGEST
from ingest.extraction.roles import Roles
from ingest.vocabulary.headwords import Wording
from ingest.workers import Workers
from termspace.build import Records
from termspace.extraction.sequences import NONE, Trie, lengths_of
from termspace.similarity import Ids

_BEST_LENGTH = 22

_WORDING = np.dtype([("key", "i8"), ("count", "i8"), ("row", "i4"), ("glue", "i4"), ("forms", "i4", LONGEST)])
"""Bit n of `glue` is set where form n has no space before it."""
_EXAMPLE = np.dtype([("flaws", "f4"), ("sentence", "u4"), ("start", "u2"), ("end", "u2")])


@dataclass(frozen=True)
class Sightings:
    wordings: list[Counter[Wording]]
    """By row."""
    documents: Ids
    """By candidate, like the examples."""
    examples: Records


class _Seen(NamedTuple):
    wordings: Records
    documents: Ids
    """Each candidate with each of its documents, as `pair_keys`."""
    candidates: Ids
    examples: Records


def sight(corpus: Corpus, roles: Roles, rows: Ids, owners: Ids, workers: Workers) -> Sightings:
    """`owners` gives the candidate of each row, and rises."""
    size = int(owners.max(initial=NONE)) + 1
    wordings, documents, latest = np.empty(0, _WORDING), np.zeros(size, int), np.full(size, -1)
    examples = np.zeros(size, _EXAMPLE)
    examples["flaws"] = np.inf
    task = partial(_in_block, roles, Trie(rows), lengths_of(rows), owners)
    all_seen = workers.map(task, corpus.blocks, "Wording terms")
    for seen, sentences_before in zip(all_seen, starts_of(np.array(corpus.totals.sentences)), strict=True):
        wordings = np.concatenate([wordings, seen.wordings])
        _, firsts, counts = tally(wordings["key"], wordings["count"])
        wordings = wordings[firsts]
        wordings["count"] = counts
        holders, numbers = seen.documents >> 32, seen.documents & 0xFFFFFFFF
        documents += np.bincount(holders[numbers != latest[holders]], minlength=size)  # one may span blocks
        latest[holders] = numbers
        seen.examples["sentence"] += np.uint32(sentences_before)
        better = seen.examples["flaws"] < examples["flaws"][seen.candidates]
        examples[seen.candidates[better]] = seen.examples[better]
    return Sightings(_counted(wordings, len(rows)), documents, examples)


def _in_block(roles: Roles, trie: Trie, lengths: Ids, owners: Ids, slot: Slot[Block]) -> _Seen:
    block = slot.load()
    found = Occurrences(block, roles.lemma_of, trie, lengths)
    holders = owners[found.rows]
    documents = np.sort(pair_keys(holders, block.sentence_documents[found.sentences]))
    return _Seen(_wordings(found), documents[changes(documents)], *_examples(found, roles, holders))


def _wordings(found: Occurrences) -> Records:
    forms, tokens = found.block.forms.astype(np.int64), found.block.tokens
    touches = np.append(False, tokens["end"][:-1] == tokens["start"][1:])
    keys, going = forms[found.firsts], np.arange(len(found.firsts))
    for place in range(1, LONGEST):
        going = going[found.firsts[going] + place <= found.lasts[going]]
        at = found.firsts[going] + place
        keys[going] = (keys[going] + 1) * np.int64(0x5851F42D4C957F2D) + forms[at] * 2 + touches[at]
    order = np.argsort(keys)
    edges = np.flatnonzero(changes(keys[order]))
    chosen, places = order[edges], np.arange(LONGEST)
    at = found.firsts[chosen, None] + places
    inside = at <= found.lasts[chosen, None]
    wordings = np.empty(len(chosen), _WORDING)
    wordings["key"], wordings["row"] = keys[chosen], found.rows[chosen]
    wordings["count"] = np.diff(edges, append=len(keys))
    wordings["forms"] = np.where(inside, forms.take(at, mode="clip"), NONE)
    wordings["glue"] = (touches.take(at, mode="clip") & inside & (places > 0)) @ (1 << places)
    return wordings


def _examples(found: Occurrences, roles: Roles, holders: Ids) -> tuple[Ids, Records]:
    """The best is a whole sentence of prose and of medium length, in which the term stands free."""
    block = found.block
    lengths = block.sentence_lengths[found.sentences]
    opening = block.forms[block.sentence_starts[found.sentences]]
    closing = block.forms[block.sentence_starts[found.sentences] + lengths - 1]
    bound = holds(roles.nominal, found.before()) | holds(roles.nominal, found.after())
    unfinished = roles.lower[opening] | roles.number[opening] | roles.mark[opening] | ~roles.mark[closing]
    flaws = np.abs(np.log(lengths / _BEST_LENGTH)) + bound + unfinished - 3 * found.sentence_means(roles.lower)
    least = np.full(int(holders.max(initial=NONE)) + 1, np.inf)
    np.minimum.at(least, holders, flaws)
    best = np.flatnonzero(flaws == least[holders])
    best = best[changes(holders[best])]
    examples = np.empty(len(best), _EXAMPLE)
    examples["flaws"], examples["sentence"] = flaws[best], found.sentences[best]
    examples["start"], examples["end"] = (
        block.tokens["start"][found.firsts[best]],
        block.tokens["end"][found.lasts[best]],
    )
    return holders[best], examples


def _counted(wordings: Records, rows: int) -> list[Counter[Wording]]:
    counted = [Counter[Wording]() for _ in range(rows)]
    wordings = wordings[np.argsort(-wordings["count"], kind="stable")]
    columns = (wordings["row"], wordings["count"], wordings["glue"], wordings["forms"], lengths_of(wordings["forms"]))
    for row, count, glue, forms, length in zip(*(column.tolist() for column in columns), strict=True):
        glued = tuple(place for place in range(length) if glue >> place & 1) if glue else ()
        counted[row][Wording(tuple(forms[:length]), glued)] = count
    return counted
