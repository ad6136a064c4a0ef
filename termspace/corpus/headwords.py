"""The dictionary form of a term, from the ways in which the corpus writes it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from termspace.base.text import fold, normalise
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.wordings import Wording
from termspace.language.capitals import in_case_of, usages
from termspace.language.lemmatiser import is_listed
from termspace.language.term import TAGS, as_acronym

_SINGULAR_SHARE = 1 / 50
_CASE_ENDING = re.compile("e[mnrs]?$")
_MODIFIERS = (TAGS.index("ADJ"), TAGS.index("VERB"))


class Headword(NamedTuple):
    display: str
    forms: tuple[str, ...]
    """Normalised, the commonest first. A term that is only written in the plural has its singular last."""


def headword(wordings: Mapping[Wording, int], lexicon: Lexicon, *, always_singular: bool = False) -> Headword:
    """For counted wordings of the same lemmas. It is singular, unless it is hardly ever written so (`human rights`)."""
    if all(len(wording.forms) == 1 for wording in wordings):
        found = _of_word({wording.forms[0]: count for wording, count in wordings.items()}, lexicon)
    else:
        found = _of_phrase(wordings, lexicon, always_singular)
    has_stray_capital = found.display.partition(" ")[0] in lexicon.stray_capitals and found.display[1:].islower()
    return found._replace(display=found.display.lower()) if has_stray_capital else found


def _of_phrase(wordings: Mapping[Wording, int], lexicon: Lexicon, always_singular: bool) -> Headword:
    written, singular, in_singular = Counter[str](), Counter[str](), 0
    for wording, count in wordings.items():
        texts = [lexicon.texts[form] for form in wording.forms]
        head = _head(wording.forms, lexicon)
        cited = _cited(wording.forms, head, lexicon)
        written[wording.join(texts)] += count
        singular[wording.join(cited)] += count
        # A head such as `frais` does not show its number, so the words that agree with it must.
        shows_number = not lexicon.language.singulars(texts[head])
        if cited == texts or (cited[head] == texts[head] and shows_number):
            in_singular += count
    as_written, as_singular = usages(written.items()), usages(singular.items())
    chosen = as_singular if always_singular or in_singular >= written.total() * _SINGULAR_SHARE else as_written
    forms = dict.fromkeys([*as_written, next(iter(as_singular))])
    return Headword(tidy(next(iter(chosen.values())).spelling), tuple(forms))


def _of_word(counts: Mapping[int, int], lexicon: Lexicon) -> Headword:
    commonest = max(counts, key=counts.__getitem__)
    lemma = lexicon.lemmas[lexicon.lemma_of[commonest]]
    if lexicon.twins[commonest]:
        return Headword(lemma, tuple(dict.fromkeys(lexicon.texts[form] for form in counts)))
    written = usages((lexicon.texts[form], count) for form, count in counts.items())
    tag = TAGS[lexicon.tags[commonest]]
    for word, usage in written.items():
        if (fold(word) if lexicon.folded else word) == lemma:
            opens_sentences = tag in ("VERB", "ADV") and usage.spelling.istitle()
            return Headword(tidy(word if opens_sentences else usage.spelling), tuple(written))
    model = next(iter(written.values())).spelling
    keeps_capitals = as_acronym(model) or tag == "PROPN" or (tag == "NOUN" and lexicon.language.capital_nouns)
    return Headword(tidy(in_case_of(model, lemma) if keeps_capitals else lemma), tuple(written))


def _head(forms: Sequence[int], lexicon: Lexicon) -> int:
    places = range(_before_complement(forms, lexicon))
    if lexicon.language.head == "last":
        return places[-1]
    return next((place for place in places if lexicon.tags[forms[place]] not in _MODIFIERS), 0)


def _before_complement(forms: Sequence[int], lexicon: Lexicon) -> int:
    """How many words come before a linker or a determiner. Those after keep their number: `gestion des déchets`."""
    openers = (*lexicon.language.linkers, *lexicon.language.determiners)
    places = (place for place, form in enumerate(forms) if place and lexicon.words[form] in openers)
    return next(places, len(forms))


def _cited(forms: Sequence[int], head: int, lexicon: Lexicon) -> list[str]:
    """The texts, with the head in the singular, and so too the words that agree with it."""
    cited = [lexicon.texts[form] for form in forms]
    if lexicon.language.head == "first":
        cited[head] = _agreeing(forms[head], lexicon)
    else:
        cited[head] = _lemma(forms[head], lexicon)
    for place in range(_before_complement(forms, lexicon)):
        if place != head:
            cited[place] = _declined(forms[place], forms[head], lexicon) or _agreeing(forms[place], lexicon)
    return cited


def _lemma(form: int, lexicon: Lexicon) -> str:
    text, word, lemma = lexicon.texts[form], lexicon.words[form], lexicon.lemmas[lexicon.lemma_of[form]]
    return text if lemma in (word, fold(word)) else in_case_of(text, normalise(lemma))


def _agreeing(form: int, lexicon: Lexicon) -> str:
    """The singular in the same gender, which the lemma need not be: `usées` gives `usée`."""
    text, word, lemma = lexicon.texts[form], lexicon.words[form], lexicon.lemma_of[form]
    if _lemma(form, lexicon) == text:
        return text
    singulars = lexicon.language.singulars(word)
    attested = [singular for singular in singulars if lexicon.find(singular, as_form=True) == lemma]
    known = attested or [singular for singular in singulars if is_listed(singular, lexicon.language.code)]
    return in_case_of(text, known[0]) if known else text


def _declined(form: int, head: int, lexicon: Lexicon) -> str | None:
    """An adjective with the ending that the gender of its noun asks for: `heißen Wasser` gives `heißes`."""
    gender = lexicon.genders.get(lexicon.lemmas[lexicon.lemma_of[head]], "")
    ending = dict(lexicon.language.gender_endings).get(gender)
    text = lexicon.texts[form]
    if ending and lexicon.tags[form] in _MODIFIERS and _lemma(form, lexicon) != text:
        return _CASE_ENDING.sub(ending, text)
    return None


def tidy(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("\xad", "")
