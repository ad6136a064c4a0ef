"""Which forms can be terms, and what part they can play in a noun phrase."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import regex

from termspace.base.arrays import Ids, Mask
from termspace.base.text import fold, normalise
from termspace.corpus.blocks import Block, OverBlocks
from termspace.corpus.lexicon import Lexicon
from termspace.language.term import MAX_TERM_LENGTH
from termspace.language.words import is_word

# Letters, digits and inner hyphens, as in the 2016 paper, and not a bare number.
_PLAIN_WORD = regex.compile(r"(?=.*\p{L})[\p{L}\p{M}\p{N}]+(?:[-_][\p{L}\p{M}\p{N}]+)*")

_VERB_CUE_SHARE = 0.03


@dataclass(frozen=True, kw_only=True)
class WordClasses:
    """The masks are over the forms."""

    stop_words: Sequence[str]
    stop: Mask
    content: Mask
    head: Mask
    """Can be the head of a noun phrase."""
    nominal: Mask
    """Can stand in a noun phrase."""
    linker: Mask
    after_linker: Mask
    """An article that may follow a linker inside a term, as in `de la`."""
    determiner: Mask


def classify(over_blocks: OverBlocks, lexicon: Lexicon, stop_words: Sequence[str], *, verbatim: bool) -> WordClasses:
    """`verbatim` says that the corpus came as ready tokens."""
    language = lexicon.language
    stopped = {spell(word) for word in stop_words for spell in ((normalise, fold) if lexicon.folded else (normalise,))}
    stop = np.array([lemma in stopped for lemma in lexicon.lemmas])[lexicon.lemma_of]
    plain = [_can_be_term(lemma, verbatim=verbatim) for lemma in lexicon.lemmas]
    content = np.array(plain)[lexicon.lemma_of] & ~stop
    lexical = content & ~lexicon.forms_of(language.function_words)
    if lexicon.tagged:
        head = lexical & (lexicon.share("NOUN", "PROPN") >= 0.25)
        nominal = head | lexical & (lexicon.share("NOUN", "PROPN", "ADJ") >= 0.4)
    else:
        head = nominal = lexical & ~_verbs(over_blocks, lexicon)
    return WordClasses(
        stop_words=stop_words,
        stop=stop,
        content=content,
        head=head,
        nominal=nominal,
        linker=np.array([word in language.linkers for word in lexicon.words]),
        after_linker=np.array([word in language.after_linkers for word in lexicon.words]),
        determiner=lexicon.forms_of(language.determiners),
    )


def _can_be_term(lemma: str, *, verbatim: bool) -> bool:
    if len(lemma) > MAX_TERM_LENGTH:
        return False
    return bool(_PLAIN_WORD.fullmatch(lemma)) or (not verbatim and is_word(lemma))


def _verbs(over_blocks: OverBlocks, lexicon: Lexicon) -> Mask:
    """Without a tagger, a verb is a lemma that often follows a pronoun, a negation or a modal."""
    cues = lexicon.forms_of(lexicon.language.before_verbs)
    cued = sum(over_blocks(partial(_count_after, cues), "Telling verbs from nouns"))
    shares = np.bincount(lexicon.lemma_of, cued) / lexicon.frequencies
    verbs: Mask = (shares > _VERB_CUE_SHARE)[lexicon.lemma_of]
    return verbs


def _count_after(cues: Mask, block: Block) -> Ids:
    forms = block.forms
    return np.bincount(forms[1:][cues[forms[:-1]]], minlength=len(cues))
