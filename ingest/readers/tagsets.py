"""Parts of speech from the common tagsets, as Universal Dependencies tags."""

import re
from functools import cache

# Universal Dependencies, Penn and TreeTagger's English, CLAWS and SUSANNE, STTS, and TreeTagger's French.
# The first pattern that matches the beginning of a tag wins.
_TAGS = {
    "PROPN": "PROPN|NNP|NP|NE$|NAM",
    "NOUN": "NOUN|NN|NOM",
    "AUX": "AUX|MD|VM|VA",
    "VERB": "VERB|V[BVHD]|VER",
    "ADJ": "ADJ|JJ|AJ",
    "ADV": "ADV|RB|RR|AV",
    "NUM": "NUM|CD|CARD|MC|CRD",
    "DET": "DET|DT|ART|AT|DD",
    "ADP": "ADP|IN$|APP[ROZ]|PRP$|PRF|I[IOFW]",
    "PRON": "PRO|PP|PRP|PN|WP",
    "CCONJ": "CC|KON|CJC",
    "SCONJ": "SCONJ|CS|KOU|CJS",
}


@cache
def universal(tag: str) -> str:
    if tag in ("", "_"):
        return ""
    return next((name for name, pattern in _TAGS.items() if re.match(pattern, tag)), "X")
