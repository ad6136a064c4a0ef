"""All the proposals of a corpus, with what was counted of them and how they hang together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from termspace.base.arrays import Ids, Mask, Scores
from termspace.corpus.blocks import OverBlocks
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.sequences import NONE, Trie, lengths_of
from termspace.corpus.word_classes import WordClasses
from termspace.terms.candidates import Kind
from termspace.terms.extraction.general import general_shares
from termspace.terms.extraction.initials import count_with_initials
from termspace.terms.extraction.measuring import Usage, measure
from termspace.terms.extraction.proposing import WIDTH, propose
from termspace.terms.extraction.roles import Roles
from termspace.terms.extraction.variants import LongForm, find_acronyms, group_variants

_NEARLY_ALWAYS = 0.9
_ENOUGH_TO_TELL = 10
_KEY_WORD_KEYNESS = 20
_KEY_WORD_SHARE = 1 / 20_000


class Nesting(NamedTuple):
    """Each proposal that lies inside another: `wind turbine` in `offshore wind turbine`."""

    inner: Ids
    outer: Ids
    opens: Mask
    closes: Mask


class Counted(NamedTuple):
    """The fields of a `Pool` that take passes over the corpus."""

    roles: Roles
    rows: Ids
    usage: Usage
    general: Scores | None
    defined: Mask
    with_initials: Counter[tuple[int, int]]


def count(
    over_blocks: OverBlocks, lexicon: Lexicon, classes: WordClasses, defined: Sequence[tuple[int, ...]]
) -> Counted:
    """`defined` has the lemmas of the phrases that the documents define."""
    roles = Roles.of(lexicon, classes)
    rows = propose(over_blocks, roles, defined)
    general = general_shares(lexicon, np.unique(rows))
    shares = lexicon.frequencies / lexicon.frequencies.sum()
    is_key = shares > np.maximum(_KEY_WORD_SHARE, 0 if general is None else general * _KEY_WORD_KEYNESS)
    usage = measure(over_blocks, lexicon, roles, rows, is_key[lexicon.lemma_of] & roles.lexical)
    wanted = {(*phrase, *[NONE] * (WIDTH - len(phrase))) for phrase in defined}
    is_defined = np.array([tuple(row) in wanted for row in rows.tolist()], bool)
    return Counted(roles, rows, usage, general, is_defined, count_with_initials(over_blocks, lexicon, roles, rows))


@dataclass(frozen=True)
class Pool:
    lexicon: Lexicon
    roles: Roles
    rows: Ids
    """The padded lemmas of each proposal. Single words come first, the commonest first."""
    usage: Usage
    general: Scores | None
    """By lemma, its share of general language."""
    defined: Mask
    """Whether the documents define each."""
    with_initials: Counter[tuple[int, int]]
    """How many sentences have both a proposal and the lemma of its initials."""

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def tokens(self) -> int:
        return int(self.lexicon.frequencies.sum())

    @cached_property
    def lengths(self) -> Ids:
        return lengths_of(self.rows)

    @cached_property
    def lemmas(self) -> Ids:
        """Those of the single words."""
        return self.rows[:, 0].compress(self.lengths == 1)

    @cached_property
    def words(self) -> Ids:
        """Like `rows`, with each word's own proposal for its lemma, and NONE for a function word."""
        row_of = np.full(len(self.lexicon.lemmas) + 1, NONE, np.int32)
        row_of[self.lemmas] = np.arange(len(self.lemmas))
        places = np.arange(WIDTH)
        at_an_end = (places == 0) | (places == self.lengths[:, None] - 1)
        return np.where(at_an_end | self.usually(self.roles.lexical)[self.rows], row_of[self.rows], NONE)

    @cached_property
    def eligible(self) -> Mask:
        """All but the words that are here only for their phrases: `pouvoir`, for `pouvoir calorifique`."""
        eligible: Mask = (self.lengths > 1) | self.defined | self.usually(self.roles.lexical)[self.rows[:, 0]]
        return eligible

    @cached_property
    def ends(self) -> tuple[Ids, Ids]:
        """The word that heads each proposal, and the one that is farthest from it."""
        first, last = self.words[:, 0], self.words[np.arange(len(self)), self.lengths - 1]
        if self.lexicon.language.head == "first":
            return first, last
        before_joint = np.pad(self.words == NONE, ((0, 0), (0, 1)), constant_values=True).argmax(axis=1) - 1
        return self.words[np.arange(len(self)), before_joint], np.where(before_joint == self.lengths - 1, first, last)

    @cached_property
    def nesting(self) -> Nesting:
        ends = np.tile(np.arange(WIDTH) == WIDTH - 1, len(self))
        inner, starts = Trie(self.rows).find(self.rows.ravel(), ends)
        outer, places = np.divmod(starts, WIDTH)
        closes = places + self.lengths[inner] == self.lengths[outer]
        return Nesting(*(values[inner != outer] for values in (inner, outer, places == 0, closes)))

    @cached_property
    def keyness(self) -> Scores | None:
        """By single word, how many times as frequent it is here as in general language."""
        if self.general is None:
            return None
        return np.asarray(self.lexicon.frequencies[self.lemmas] / self.tokens / self.general[self.lemmas], np.float32)

    @cached_property
    def acronyms(self) -> dict[int, LongForm]:
        """By the acronym's own proposal. `SEA` has none if its lemma is mostly the word `sea`."""
        words = np.flatnonzero(self.usually(self.roles.acronym)[self.lemmas])
        row_of = dict(zip(self.lemmas[words].tolist(), words.tolist(), strict=True))
        short = set(row_of.values())
        long_forms: dict[int, LongForm] = {}
        for pairs in (self.with_initials, self.usage.bracketed):  # brackets have the last word
            usable = {pair: n for pair, n in pairs.items() if pair[1] in row_of and pair[0] not in short}
            long_forms |= find_acronyms(usable, self.rows, self.words != NONE, self.lexicon)
        return {row_of[lemma]: long_form for lemma, long_form in long_forms.items()}

    @cached_property
    def fragments(self) -> Mask:
        """The phrases that are common enough to tell, and hardly ever whole: `gas emission`, `gaz à effet`."""
        inner, outer, opens, _ = self.nesting
        frequencies = self.usage.frequencies
        bound = self.usage.shares["free"] <= 1 - _NEARLY_ALWAYS
        bound[inner[opens & (frequencies[outer] >= frequencies[inner] * _NEARLY_ALWAYS)]] = True
        fragments: Mask = bound & ~self.defined & (self.lengths > 1) & (frequencies >= _ENOUGH_TO_TELL)
        return fragments

    @cached_property
    def boilerplate(self) -> Mask:
        """The proposals with a word by which documents speak of themselves: `subsection`, `ci-après`."""
        is_boilerplate = self.usually(self.lexicon.forms_of(self.lexicon.language.boilerplate))
        found: Mask = (is_boilerplate[self.rows] & (self.rows != NONE)).any(axis=1) & ~self.defined
        return found

    def sequences(self, proposals: Ids) -> list[tuple[int, ...]]:
        """The lemmas of each, without padding."""
        rows = zip(self.rows[proposals].tolist(), self.lengths[proposals].tolist(), strict=True)
        return [tuple(row[:length]) for row, length in rows]

    def variant_groups(self) -> list[dict[int, Kind]]:
        """The eligible proposals, grouped as ways to write one term. Each group starts with its head."""
        proposals = np.flatnonzero(self.eligible)
        proposals = proposals[np.argsort(-self.usage.frequencies[proposals], kind="stable")]
        shares = self.usage.shares
        nouns = np.zeros(len(self.lexicon.lemmas), bool)
        nouns[self.lemmas] = (shares["first: adj"] + shares["first: verb"])[: len(self.lemmas)] < 0.5
        lemmas = dict(zip(proposals.tolist(), self.sequences(proposals), strict=True))
        return group_variants(lemmas, self.acronyms, nouns, self.lexicon)

    def usually(self, role: Mask) -> Mask:
        """By lemma, whether most of its occurrences have the role."""
        usual: Mask = np.bincount(self.roles.lemma_of, self.lexicon.counts * role) * 2 > self.lexicon.frequencies
        return usual

    def over_words(self, by_word: Scores) -> Scores:
        """A column for each proposal with the values of its words, and NaN where there is none."""
        values: Scores = np.append(by_word, np.nan).astype(np.float32)[np.ascontiguousarray(self.words.T)]
        return values
