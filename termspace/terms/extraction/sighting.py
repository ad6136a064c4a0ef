"""Go through the corpus for the chosen candidates: how each is written, in how many documents, and a good sentence."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from termspace.base.arrays import Ids, Records, Scores, changes, pair_keys
from termspace.corpus.blocks import Block, OverBlocks
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.quality import SentenceQuality
from termspace.corpus.sequences import NONE, Trie, lengths_of
from termspace.corpus.wordings import Wording, WordingCounter, tally_wordings
from termspace.terms.extraction.measuring import Occurrences, holds
from termspace.terms.extraction.proposing import WIDTH
from termspace.terms.extraction.roles import Roles

_COST_OF_A_LONGER_PHRASE = 2

_EXAMPLE = np.dtype([("quality", "f4"), ("sentence", "u4"), ("start", "u2"), ("end", "u2")])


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
    sentences: int


def sight(over_blocks: OverBlocks, lexicon: Lexicon, roles: Roles, rows: Ids, owners: Ids) -> Sightings:
    """`owners` gives the candidate of each row, and rises."""
    size = int(owners.max(initial=NONE)) + 1
    wordings, documents, latest = WordingCounter(), np.zeros(size, int), np.full(size, -1)
    examples = np.zeros(size, _EXAMPLE)
    examples["quality"] = -np.inf
    task = partial(_in_block, roles, SentenceQuality.of(lexicon), Trie(rows), lengths_of(rows), owners)
    sentences_before = 0
    for seen in over_blocks(task, "Wording terms"):
        wordings.add(seen.wordings)
        holders, numbers = seen.documents >> 32, seen.documents & 0xFFFFFFFF
        documents += np.bincount(holders[numbers != latest[holders]], minlength=size)  # one may span blocks
        latest[holders] = numbers
        seen.examples["sentence"] += np.uint32(sentences_before)
        sentences_before += seen.sentences
        better = seen.examples["quality"] > examples["quality"][seen.candidates]
        examples[seen.candidates[better]] = seen.examples[better]
    return Sightings(wordings.by_row(len(rows)), documents, examples)


def _in_block(roles: Roles, quality: SentenceQuality, trie: Trie, lengths: Ids, owners: Ids, block: Block) -> _Seen:
    found = Occurrences(block, roles.lemma_of, trie, lengths)
    holders = owners[found.rows]
    documents = np.sort(pair_keys(holders, block.sentence_documents[found.sentences]))
    wordings = tally_wordings(block, found.rows, found.firsts, found.lasts, WIDTH)
    candidates, examples = _examples(found, roles, quality(block), holders)
    return _Seen(wordings, documents[changes(documents)], candidates, examples, len(block.sentence_lengths))


def _examples(found: Occurrences, roles: Roles, by_sentence: Scores, holders: Ids) -> tuple[Ids, Records]:
    """Each candidate's best sentence, preferring those in which it is no part of a longer phrase."""
    in_longer_phrase = holds(roles.nominal, found.before()) | holds(roles.nominal, found.after())
    quality = by_sentence[found.sentences] - _COST_OF_A_LONGER_PHRASE * in_longer_phrase
    highest = np.full(int(holders.max(initial=NONE)) + 1, -np.inf)
    np.maximum.at(highest, holders, quality)
    best = np.flatnonzero(quality == highest[holders])
    best = best[changes(holders[best])]
    examples = np.empty(len(best), _EXAMPLE)
    examples["quality"] = quality[best]
    examples["sentence"] = found.sentences[best]
    examples["start"] = found.block.tokens["start"][found.firsts[best]]
    examples["end"] = found.block.tokens["end"][found.lasts[best]]
    return holders[best], examples
