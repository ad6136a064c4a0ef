"""Which forms can be terms, and what part they can play in a noun phrase."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import regex

from ingest.annotation.lexicon import Lexicon
from ingest.compute.cache import Slot
from ingest.compute.workers import Workers
from ingest.config import VocabularySettings
from ingest.corpus.blocks import Block
from ingest.corpus.encoding import Corpus
from ingest.languages import Language
from termspace.similarity import Ids, Mask
from termspace.termbase import read_term_list
from termspace.terms import MAX_TERM_LENGTH, fold, normalise
from termspace.words import is_word

# Letters, digits and inner hyphens, as in the 2016 paper, and not a bare number.
_PLAIN_WORD = regex.compile(r"(?=.*\p{L})[\p{L}\p{M}\p{N}]+(?:[-_][\p{L}\p{M}\p{N}]+)*")
_VERB_CUE_SHARE = 0.03


@dataclass(frozen=True, kw_only=True)
class WordClasses:
    """Each is a mask over the forms."""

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


def stop_list(settings: VocabularySettings, language: Language) -> list[str]:
    if isinstance(settings.stop_words, bool):
        return sorted(language.stop_words) if settings.stop_words else []
    return list(read_term_list(settings.stop_words))


def classify(corpus: Corpus, lexicon: Lexicon, stop_words: Sequence[str], workers: Workers) -> WordClasses:
    language = corpus.language
    stopped = {spell(word) for word in stop_words for spell in ((normalise, fold) if lexicon.folded else (normalise,))}
    stop = np.array([lemma in stopped for lemma in lexicon.lemmas])[lexicon.lemma_of]
    verbatim = corpus.verbatim
    plain = [_can_be_term(lemma, verbatim=verbatim) for lemma in lexicon.lemmas]
    content = np.array(plain)[lexicon.lemma_of] & ~stop
    lexical = content & ~lexicon.forms_of(language.function_words)
    if lexicon.tagged:
        head = lexical & (lexicon.share("NOUN", "PROPN") >= 0.25)
        nominal = head | lexical & (lexicon.share("NOUN", "PROPN", "ADJ") >= 0.4)
    else:
        head = nominal = lexical & ~_verbs(corpus, lexicon, workers)
    return WordClasses(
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


def _verbs(corpus: Corpus, lexicon: Lexicon, workers: Workers) -> Mask:
    """Without a tagger, a verb is a lemma that often follows a pronoun, a negation or a modal."""
    cues = lexicon.forms_of(corpus.language.before_verbs)
    cued = sum(workers.map(partial(_count_after, cues), corpus.blocks, "Telling verbs from nouns"))
    shares = np.bincount(lexicon.lemma_of, cued) / lexicon.frequencies
    verbs: Mask = (shares > _VERB_CUE_SHARE)[lexicon.lemma_of]
    return verbs


def _count_after(cues: Mask, block: Slot[Block]) -> Ids:
    forms = block.load().forms
    return np.bincount(forms[1:][cues[forms[:-1]]], minlength=len(cues))
