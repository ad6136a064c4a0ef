"""Parts of speech from the common tagsets, as Universal Dependencies tags."""

import re
from collections.abc import Collection, Mapping
from functools import cache

from ingest.readers.options import Tagset

_UNIVERSAL = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"

# One tag means different things in different sets: PRP is a pronoun in Penn and a preposition in CLAWS.
_TAGSETS: Mapping[Tagset, Mapping[str, str]] = {
    "ud": {name: name for name in _UNIVERSAL.split()},
    "penn": {  # with TreeTagger's and Sketch Engine's English
        "PROPN": "NN?PS?Z?",
        "NOUN": "NNS?Z?",
        "AUX": "MD",
        "VERB": "V[BVHD][DGNPZ]?",
        "ADJ": "JJ[RS]?",
        "ADV": "RB[RS]?|WRB",
        "NUM": "CD",
        "DET": "[PW]?DT",
        "ADP": "IN|RP",
        "PRON": "(PRP|PP|WP)[$Z]?|EX",
        "CCONJ": "CC",
        "SCONJ": "IN/that",
        "PART": "TO|POS",
        "INTJ": "UH",
        "PUNCT": r"SENT|HYPH|-[LR]RB-|[^\w$#]+",
    },
    "claws": {  # C5, C7 and SUSANNE
        "PROPN": "NP.*",
        "NOUN": "N[ND].*",
        "AUX": "VM[0Kdo]?",
        "VERB": "V[BVHD].*",
        "ADJ": "J[ABJK].*|AJ[0CS]",
        "ADV": "R[AEGLRT].*|AV[0PQ]",
        "NUM": "M[CDF].*|[CO]RD",
        "DET": "AT.*|D[ABD][^A-Z]*|DDQ.*|DT[0Q]|DPS|APPG.*",
        "ADP": "I[CIOFW].*|PR[PF]",
        "PRON": "PP[GHIXY].*|PN.*|EX0?",
        "CCONJ": "CCB?[a-z]*|CJC",
        "SCONJ": "CS.*|CJ[ST]",
        "PART": "TO0?|XX0?|GE|GG",
        "PUNCT": "PU[LNQR]|Y[A-Z]+",
    },
    "stts": {
        "PROPN": "NE",
        "NOUN": "NN",
        "AUX": "V[AM](FIN|INF|IMP|PP)",
        "VERB": "VV(FIN|INF|IMP|IZU|PP)",
        "ADJ": "ADJ[AD]",
        "ADV": "(P|PRO|PW)?A[D]?V",
        "NUM": "CARD",
        "DET": "ART|P[A-Z]+AT",
        "ADP": "APPR(ART)?|APPO|APZR",
        "PRON": "PPER|PRF|P(D|I|POS|REL|W)S",
        "CCONJ": "KON|KOKOM",
        "SCONJ": "KOU[IS]",
        "PART": "PTK.*",
        "PUNCT": r"\$[.,(]",
    },
    "french": {  # TreeTagger's, which its Italian follows
        "PROPN": "NAM|NPR",
        "NOUN": "NOM",
        "VERB": "VER(:.*)?",
        "ADJ": "ADJ",
        "ADV": "ADV",
        "NUM": "NUM",
        "DET": "DET(:.*)?",
        "ADP": "PR[PE](:det)?",
        "PRON": "PRO(:.*)?",
        "CCONJ": "[KC]ON",
        "INTJ": "INT",
        "PUNCT": "SENT|P[UO]N(:.*)?",
    },
    "freeling": {  # EAGLES
        "PROPN": "NP[A-Z0]{3,}",
        "NOUN": "NC[A-Z0]{2,}",
        "AUX": "V[AS][A-Z0-3]{3,}",
        "VERB": "VM[A-Z0-3]{3,}",
        "ADJ": "A[QOP][A-Z0-3]{3,}",
        "ADV": "R[GN]",
        "NUM": "Z[dmpu]?|W",
        "DET": "D[ADEINPRT][0-3][A-Z0]{2,}",
        "ADP": "SP[A-Z0]*",
        "PRON": "P[0DEINPRTX][0-3][A-Z0]{2,}",
        "CCONJ": "CC",
        "SCONJ": "CS",
        "INTJ": "I",
        "PUNCT": "F[a-z]{1,2}",
    },
    "multext": {
        "PROPN": "Np.*",
        "NOUN": "Nc.*",
        "AUX": "V[aoc].*",
        "VERB": "Vm.*",
        "ADJ": "A[a-z-].*",
        "ADV": "R([a-z-].*)?",
        "NUM": "M[a-z-].*",
        "DET": "[DT][a-z-].*",
        "ADP": "S[a-z-].*",
        "PRON": "P[a-z-].*",
        "CCONJ": "Cc.*|C",
        "SCONJ": "Cs.*",
        "PART": "Q.?",
        "PUNCT": "Z",
    },
}


def guess_tagset(tags: Collection[str]) -> Tagset:
    """The first of the sets that know the most of these tags."""
    return max(_TAGSETS, key=lambda tagset: sum(bool(_meaning(tag, tagset)) for tag in tags))


@cache
def universal(tag: str, tagset: Tagset = "ud") -> str:
    """A tag that its own set lacks is read as in the first set that has it."""
    if tag in ("", "_"):
        return ""
    return _meaning(tag, tagset) or _meaning(tag, guess_tagset([tag])) or "X"


@cache
def _meaning(tag: str, tagset: Tagset) -> str:
    return next((name for name, pattern in _TAGSETS[tagset].items() if re.fullmatch(pattern, tag)), "")
