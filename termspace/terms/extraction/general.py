"""How often words occur in general language, by wordfreq's lists."""

from collections.abc import Mapping

import numpy as np
from langcodes import Language

from termspace.base.arrays import Ids, Scores
from termspace.corpus.lexicon import Lexicon

RAREST = 1e-8
"""What the longest lists go down to, and so the share of a word that a list lacks."""

_LISTED_AS = {"no": "nb", "nn": "nb", "hr": "sh", "bs": "sh", "sr": "sh", "tl": "fil"}
_UNSEGMENTED = ("ja", "ko", "zh")  # their lists hold another segmenter's words
_COMPOUND_SHARE = 1 / 100


def general_shares(lexicon: Lexicon, lemmas: Ids) -> Scores | None:
    """By lemma, the share of general text that its forms in this corpus make up. None where there is no list.

    Only the given lemmas are looked up.
    """
    import wordfreq
    from wordfreq.preprocess import preprocess_text

    code = lexicon.language.code
    listed_as = _LISTED_AS.get(code, code)
    if listed_as not in wordfreq.available_languages() or code in _UNSEGMENTED:
        return None
    listed = wordfreq.get_frequency_dict(listed_as)
    forms = np.flatnonzero(np.isin(lexicon.lemma_of, lemmas)).tolist()
    words = {(int(lexicon.lemma_of[form]), lexicon.words[form]) for form in forms}
    shares, language = np.zeros(len(lexicon.lemmas)), Language.get(code)
    for lemma, word in sorted(words):
        shares[lemma] += _share(word.lower() if word.isascii() else preprocess_text(word, language), listed)
    return np.maximum(shares, RAREST).astype(np.float32)


def _share(word: str, listed: Mapping[str, float]) -> float:
    """The lists split at hyphens, so such a word is taken to be much rarer than its rarest part."""
    if "-" in word:
        return min(listed.get(part, 0) for part in word.split("-")) * _COMPOUND_SHARE
    return listed.get(word, 0)
