"""Find the long forms of acronyms that the texts never put in brackets: `BOD means the biochemical oxygen demand`."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from termspace.base.arrays import Ids, runs
from termspace.base.text import fold
from termspace.corpus.blocks import Block, OverBlocks
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.sequences import NONE, Trie, sentence_ends
from termspace.terms.extraction.roles import Roles

_FEWEST_LETTERS = 3  # two initials fit by chance


def count_with_initials(over_blocks: OverBlocks, lexicon: Lexicon, roles: Roles, rows: Ids) -> Counter[tuple[int, int]]:
    """For a proposal and the lemma of an acronym that is its initials: the sentences that have both."""
    acronyms = _acronyms_by_row(lexicon, roles, rows)
    phrases, pairs = list(acronyms), Counter[tuple[int, int]]()
    if phrases:
        task = partial(_in_block, roles, Trie(rows[phrases]), list(acronyms.values()))
        for found in over_blocks(task, "Matching initials"):
            pairs.update({(phrases[place], lemma): count for (place, lemma), count in found.items()})
    return pairs


def _acronyms_by_row(lexicon: Lexicon, roles: Roles, rows: Ids) -> Mapping[int, Sequence[int]]:
    """The initials may be those of all words, as in `MES` for `matières en suspension`, or of the lexical ones."""
    by_letters = {fold(lexicon.lemmas[lemma]): lemma for lemma in np.unique(roles.lemma_of[roles.acronym]).tolist()}
    lexical = set(roles.lemma_of[roles.lexical].tolist())
    initials = {lemma: fold(lexicon.lemmas[lemma])[:1] for lemma in np.unique(rows).tolist()}
    found = defaultdict(list)
    for row, padded in enumerate(rows.tolist()):
        lemmas = [lemma for lemma in padded if lemma != NONE]
        of_all = "".join(initials[lemma] for lemma in lemmas)
        of_lexical = "".join(initials[lemma] for lemma in lemmas if lemma in lexical)
        for letters in sorted({of_all, of_lexical}):
            if len(letters) >= _FEWEST_LETTERS and letters in by_letters:
                found[row].append(by_letters[letters])
    return found


def _in_block(roles: Roles, trie: Trie, acronyms: Sequence[Sequence[int]], block: Block) -> Counter[tuple[int, int]]:
    lemmas, is_acronym = roles.lemma_of[block.forms], roles.acronym[block.forms]
    present = set(zip(block.sentences[is_acronym].tolist(), lemmas[is_acronym].tolist(), strict=True))
    phrases, starts = trie.find(lemmas, sentence_ends(block.sentence_lengths))
    counts = Counter[tuple[int, int]]()
    for phrase, stretch in runs(phrases):
        for sentence in set(block.sentences[starts[stretch]].tolist()):
            counts.update((phrase, lemma) for lemma in acronyms[phrase] if (sentence, lemma) in present)
    return counts
