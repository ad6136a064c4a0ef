"""Count how each proposal is used: what stands beside it, how it is written, and in what kind of sentence."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from termspace.base.arrays import Ids, Mask, Scores, changes
from termspace.corpus.blocks import Block, OverBlocks
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.sequences import Trie, lengths_of, sentence_ends
from termspace.terms.extraction.roles import Roles

_PASSAGE = 1000
"""In words. Spread is counted in these, since a document may be an abstract or a book."""
_HEADING_WORDS_BESIDE = 2


@dataclass(frozen=True, kw_only=True)
class Usage:
    frequencies: Ids
    shares: Mapping[str, Scores]
    """For each trait, the share of each proposal's occurrences that have it."""
    bracketed: Counter[tuple[int, int]]
    """How often a proposal and a lemma in capitals stand side by side, one of them in brackets."""


class Traits(NamedTuple):
    names: list[str]
    by_form: Scores
    """One more row, the last, stands for the edge of a sentence."""


class Occurrences:
    """Of some sequences in a block, by sequence and then in the order of the text."""

    def __init__(self, block: Block, lemma_of: Ids, trie: Trie, lengths: Ids) -> None:
        self.block = block
        self.rows, self.firsts = trie.find(lemma_of[block.forms], sentence_ends(block.sentence_lengths))
        self.lasts = self.firsts + lengths[self.rows] - 1
        self.sentences = block.sentences[self.firsts]
        self._opened = block.sentence_starts[self.sentences]
        self._closed = self._opened + block.sentence_lengths[self.sentences]

    def before(self, distance: int = 1) -> Ids:
        """The form so far before each, or -1 outside its sentence."""
        at = self.firsts - distance
        return np.where(at >= self._opened, self.block.forms.take(at, mode="clip"), -1)

    def after(self, distance: int = 1) -> Ids:
        at = self.lasts + distance
        return np.where(at < self._closed, self.block.forms.take(at, mode="clip"), -1)

    def sentence_means(self, by_form: Scores | Mask) -> Scores:
        """For each, the mean over the words of its sentence."""
        sums = np.bincount(self.block.sentences, by_form[self.block.forms], len(self.block.sentence_lengths))
        means: Scores = (sums / np.maximum(self.block.sentence_lengths, 1)).astype(np.float32)[self.sentences]
        return means


def holds(role: Mask, forms: Ids) -> Mask:
    """Whether each form has the role, which the edge of a sentence never has."""
    found: Mask = np.append(role, False)[forms]
    return found


def measure(over_blocks: OverBlocks, lexicon: Lexicon, roles: Roles, rows: Ids, key_words: Mask) -> Usage:
    """`key_words` is by form."""
    task = partial(
        _in_block,
        roles,
        _own_traits(lexicon),
        _neighbour_traits(lexicon, roles),
        key_words,
        Trie(rows),
        lengths_of(rows),
    )
    sums: dict[str, Scores] = {}
    bracketed = Counter[tuple[int, int]]()
    for present, counts, pairs in over_blocks(task, "Measuring terms"):
        for name, some in counts.items():
            sums.setdefault(name, np.zeros(len(rows), np.float32))[present] += some
        bracketed.update(pairs)
    frequencies = sums.pop("occurs")
    shares: dict[str, Any] = {name: total / np.maximum(frequencies, 1) for name, total in sums.items()}
    return Usage(frequencies=frequencies.astype(np.int64), shares=shares, bracketed=bracketed)


def _own_traits(lexicon: Lexicon) -> Traits:
    tags = {tag.lower(): lexicon.share(tag) for tag in ("NOUN", "PROPN", "ADJ", "VERB", "ADV")}
    lemmas = np.array(lexicon.lemmas, object)[lexicon.lemma_of]
    return _traits(tags | {"inflected": lemmas != np.array(lexicon.words, object)})


def _neighbour_traits(lexicon: Lexicon, roles: Roles) -> Traits:
    return _traits(
        {
            "nominal": roles.nominal,
            "adj": lexicon.share("ADJ"),
            "other word": roles.lexical & ~roles.nominal,
            "capital": roles.capital & roles.lexical,
            "determiner": roles.determiner,
            "linker": roles.linker,
            "conjunction": roles.conjunction,
            "function word": roles.function,
            "number": roles.number,
            "mark": roles.mark,
            "opening": roles.opening,
            "closing": roles.closing,
        }
    )


def _traits(columns: Mapping[str, Scores | Mask]) -> Traits:
    return Traits(list(columns), np.pad(np.column_stack(list(columns.values())).astype(np.float32), ((0, 1), (0, 0))))


def _in_block(
    roles: Roles, own: Traits, beside: Traits, key_words: Mask, trie: Trie, lengths: Ids, block: Block
) -> tuple[Ids, dict[str, Scores], Counter[tuple[int, int]]]:
    found = Occurrences(block, roles.lemma_of, trie, lengths)
    before, first, last, after = found.before(), block.forms[found.firsts], block.forms[found.lasts], found.after()
    again = ~changes(found.rows)
    edges = np.append(np.flatnonzero(~again), len(again))
    counts: dict[str, Scores] = {}
    places = {"before": (before, beside), "first": (first, own), "last": (last, own), "after": (after, beside)}
    for place, (forms, traits) in places.items():
        size = len(traits.by_form)
        seen = sparse.csr_array((np.ones(len(forms), np.float32), forms % size, edges), (len(edges) - 1, size))
        counts |= dict(zip((f"{place}: {name}" for name in traits.names), (seen @ traits.by_form).T, strict=True))

    prose = found.sentence_means(roles.lower)
    telling = (before >= 0) & (prose > 0.5)  # elsewhere a capital says nothing
    flags = {
        "occurs": np.ones(len(again), bool),
        "free": ~holds(roles.nominal, before) & ~holds(roles.nominal, after),
        "quoted": holds(roles.quote, before) & holds(roles.quote, after),
        "heading": block.sentence_lengths[found.sentences] <= lengths[found.rows] + _HEADING_WORDS_BESIDE,
        "lower case": roles.lower[first] & roles.lower[last],
        "telling": telling,
        "first: telling capital": telling & roles.capital[first],
        "last: telling capital": telling & roles.capital[last],
        "first: capital": roles.capital[first],
        "last: capital": roles.capital[last],
        "acronym": roles.acronym[first] | roles.acronym[last],
        "before: the same": again & ~changes(before),
        "after: the same": again & ~changes(after),
        "same passage": again & ~changes(found.firsts // _PASSAGE),
        "sentence: prose": prose,
        "sentence: numbers": found.sentence_means(roles.number),
        "sentence: function words": found.sentence_means(roles.function),
        "sentence: key words": found.sentence_means(key_words),
    }
    counts |= {name: np.add.reduceat(flag, edges[:-1], dtype=np.float32) for name, flag in flags.items()}
    return found.rows[edges[:-1]], counts, _bracketed(found, roles, before, after)


def _bracketed(found: Occurrences, roles: Roles, before: Ids, after: Ids) -> Counter[tuple[int, int]]:
    """`greenhouse gas (GHG)`, and `GHG (greenhouse gas)`."""
    following, leading = found.after(2), found.before(2)
    ends_short = holds(roles.opening, after) & holds(roles.acronym, following) & holds(roles.mark, found.after(3))
    starts_short = holds(roles.opening, before) & holds(roles.closing, after) & holds(roles.acronym, leading)
    rows = np.concatenate([found.rows[ends_short], found.rows[starts_short]])
    lemmas = roles.lemma_of[np.concatenate([following[ends_short], leading[starts_short]])]
    return Counter(zip(rows.tolist(), lemmas.tolist(), strict=True))
