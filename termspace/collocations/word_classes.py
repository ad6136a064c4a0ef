"""A letter for each form's part in a sentence, so that grammar can be written as regular expressions.

N noun            A adjective       R adverb          9 number
V verb            E past participle G present participle
X auxiliary       B one that makes the passive        T particle, such as `to`, `not` and `'s`
D determiner      P preposition     O one that links the words of a term, such as `of`
C and, or         S other conjunction                 W pronoun         , ( those marks
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from termspace.base.arrays import Mask
from termspace.base.settings import Settings
from termspace.collocations.grammar import WordOrder
from termspace.corpus.forms import FormIndex
from termspace.language.rules import Words
from termspace.language.term import TAGS, as_acronym

OTHER = "."
_BY_TAG = {
    "NOUN": "N",
    "PROPN": "N",
    "VERB": "V",
    "ADJ": "A",
    "ADV": "R",
    "NUM": "9",
    "ADP": "P",
    "AUX": "X",
    "CCONJ": "C",
    "SCONJ": "S",
    "DET": "D",
    "PRON": "W",
}
_ROMAN_NUMERAL = re.compile("[IVX]+")
_MARKS = {",": ",", "(": "("}


class SketchSettings(Settings):
    """The table [sketches] of a language's file."""

    word_order: WordOrder | None = None
    passive_auxiliaries: Words = ()
    past_participles: Words = ()
    present_participles: Words = ()
    no_collocates: Words = ()


def word_classes(forms: FormIndex, settings: SketchSettings, linkers: Sequence[str]) -> NDArray[np.bytes_]:
    """By form."""
    by_tag = np.array([_BY_TAG.get(tag, OTHER) for tag in (*TAGS, "")], "S1")
    classes: NDArray[np.bytes_] = by_tag[forms.forms["tag"]]
    is_stop = forms.forms["stop"]
    classes[(classes == OTHER.encode()) & is_stop] = "T"
    classes[(classes == b"A") & is_stop] = "D"  # `such`, `other`
    for verb in np.flatnonzero(classes == b"V").tolist():
        classes[verb] = _verb_class(forms.text(verb).lower(), settings)
    for linker in linkers:
        written = forms.written(linker)
        classes[written[classes[written] == b"P"]] = "O"
    for auxiliary in settings.passive_auxiliaries:
        classes[forms.inflections(auxiliary)] = "B"
    for mark, letter in _MARKS.items():
        classes[forms.written(mark)] = letter
    return classes


def acronym_forms(forms: FormIndex) -> Mask:
    """By form. The number of an item, such as `II`, is none."""
    is_acronym = np.zeros(len(forms.forms), bool)
    for form in np.flatnonzero(forms.is_capitalised).tolist():
        text = forms.text(form)
        is_acronym[form] = as_acronym(text) is not None and not _ROMAN_NUMERAL.fullmatch(text)
    return is_acronym


def _verb_class(word: str, settings: SketchSettings) -> str:
    if word.endswith(settings.present_participles):
        return "G"
    return "E" if word.endswith(settings.past_participles) else "V"
