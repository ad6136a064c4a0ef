"""Find the capitals that only open sentences, as a rare term's often do: `Invertase is an enzyme`."""

from collections import Counter

import numpy as np

from ingest.corpus.encoding import EncodedCorpus
from termspace.corpus.lexicon import Lexicon
from termspace.language.lemmatiser import listed_lemma


def stray_capitals(corpus: EncodedCorpus, lexicon: Lexicon) -> frozenset[str]:
    """The texts that never stand inside a sentence, and that neither the tagger nor the dictionary takes for names."""
    if corpus.language.capital_nouns:
        return frozenset()
    opening = np.zeros(len(lexicon.texts), int)
    for block in (slot.load() for slot in corpus.blocks):
        opening += np.bincount(block.forms[block.sentence_starts], minlength=len(opening))
    inside: Counter[str] = Counter()
    for text, count in zip(lexicon.texts, (lexicon.counts - opening).tolist(), strict=True):
        inside[text] += count

    # An adjective may be made from a name, as `European` is.
    tagged_as_common = lexicon.share("NOUN", "VERB", "ADV") > 0.5
    return frozenset(
        text
        for text, is_common in zip(lexicon.texts, tagged_as_common.tolist(), strict=True)
        if text[0].isupper() and not inside[text]
        if inside[text.lower()] or (is_common and listed_lemma(text.lower(), corpus.language.code).islower())
    )
