"""Go through the corpus for the chosen candidates: how each is written, in how many documents, and a good sentence."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ingest.compute.arrays import changes, pair_keys, starts_of
from ingest.compute.cache import Slot
from ingest.compute.workers import Workers
from ingest.corpus.blocks import Block
from ingest.corpus.encoding import Corpus
from ingest.extraction.measuring import Occurrences, holds
from ingest.extraction.proposing import LONGEST
from ingest.extraction.roles import Roles
from ingest.vocabulary.wordings import Wording, WordingCounter, tally_wordings
from termspace.build import Records
from termspace.extraction.sequences import NONE, Trie, lengths_of
from termspace.similarity import Ids

_BEST_LENGTH = 22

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
    wordings, documents, latest = WordingCounter(), np.zeros(size, int), np.full(size, -1)
    examples = np.zeros(size, _EXAMPLE)
    examples["flaws"] = np.inf
    task = partial(_in_block, roles, Trie(rows), lengths_of(rows), owners)
    all_seen = workers.map(task, corpus.blocks, "Wording terms")
    for seen, sentences_before in zip(all_seen, starts_of(np.array(corpus.totals.sentences)), strict=True):
        wordings.add(seen.wordings)
        holders, numbers = seen.documents >> 32, seen.documents & 0xFFFFFFFF
        documents += np.bincount(holders[numbers != latest[holders]], minlength=size)  # one may span blocks
        latest[holders] = numbers
        seen.examples["sentence"] += np.uint32(sentences_before)
        better = seen.examples["flaws"] < examples["flaws"][seen.candidates]
        examples[seen.candidates[better]] = seen.examples[better]
    return Sightings(wordings.by_row(len(rows)), documents, examples)


def _in_block(roles: Roles, trie: Trie, lengths: Ids, owners: Ids, slot: Slot[Block]) -> _Seen:
    block = slot.load()
    found = Occurrences(block, roles.lemma_of, trie, lengths)
    holders = owners[found.rows]
    documents = np.sort(pair_keys(holders, block.sentence_documents[found.sentences]))
    wordings = tally_wordings(block, found.rows, found.firsts, found.lasts, LONGEST)
    return _Seen(wordings, documents[changes(documents)], *_examples(found, roles, holders))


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
