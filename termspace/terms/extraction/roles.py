"""The part that each form can play in a term or beside one, from as much as is known of the language."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from termspace.base.arrays import Ids, Mask
from termspace.corpus.lexicon import Lexicon
from termspace.corpus.word_classes import WordClasses

_CLOSED_CLASSES = ("ADP", "AUX", "CCONJ", "SCONJ", "DET", "PRON")
_GUESSED_FUNCTION_WORDS = 60
_LONGEST_GUESSED = 3
_LEAST_GUESSED_SHARE = 1 / 1000
_FIGURE_WITH_ENDING = re.compile(r"\d+[a-zè]{1,4}")  # 30th, 1er, 1990s
_QUOTES = "\"'‘’“”„«»‹›"


@dataclass(frozen=True, kw_only=True)
class Roles:
    """Each is by form."""

    lemma_of: Ids
    lexical: Mask
    """May open or close a candidate."""
    nominal: Mask
    function: Mask
    joins: Mask
    """May stand between two lexical words of a candidate: `of`, `and`, `'s`, or the `2` of `type 2 diabetes`."""
    follows_join: Mask
    linker: Mask
    conjunction: Mask
    determiner: Mask
    number: Mask
    mark: Mask
    opening: Mask
    closing: Mask
    quote: Mask
    lower: Mask
    capital: Mask
    """Has a capital that its part of speech does not account for."""
    acronym: Mask

    @classmethod
    def of(cls, lexicon: Lexicon, classes: WordClasses) -> Self:
        language, texts = lexicon.language, np.array(lexicon.texts, np.dtypes.StringDType())
        initials = np.array([text[:1] for text in lexicon.texts])
        function = _function_words(lexicon, classes)
        lexical = (classes.content | classes.stop) & ~function & (np.strings.str_len(texts) > 1)
        lexical &= [not _FIGURE_WITH_ENDING.fullmatch(text) for text in lexicon.texts]
        number, lower = np.strings.isdigit(initials) & ~lexical, np.strings.islower(texts)
        known = bool(language.function_words)
        linker = classes.linker if known else function & (lexicon.share("ADP") > 0.5)
        conjunction = lexicon.forms_of(language.conjunctions) if known else lexicon.share("CCONJ") > 0.5
        determiner = classes.determiner | classes.after_linker if known else lexicon.share("DET") > 0.5
        opens_clause = lexicon.share("AUX", "PRON", "SCONJ", "VERB", "ADV") > 0.5
        possessive = np.isin(texts, ["'s", "’s"])
        small_number = number & (np.strings.str_len(texts) == 1)
        capital = np.strings.isupper(initials)
        acronym = np.zeros(len(texts), bool)
        acronym[~lower] = [sum(map(str.isupper, text)) * 2 >= len(text) > 1 for text in texts[~lower].tolist()]
        if language.capital_nouns:
            capital &= acronym | (lexicon.share("PROPN", "ADJ") > 0.5)
        return cls(
            lemma_of=lexicon.lemma_of,
            lexical=lexical,
            nominal=lexical & (classes.nominal | (lexicon.share("NOUN") >= 0.5)),
            function=function,
            joins=linker | conjunction | possessive | small_number | function & ~opens_clause & ~determiner,
            follows_join=determiner if known or lexicon.tagged else function,
            linker=linker,
            conjunction=conjunction,
            determiner=determiner,
            number=number,
            mark=~np.strings.isalnum(initials) & ~lexical & ~possessive,
            opening=np.isin(initials, list("([")),
            closing=np.isin(initials, list(")]")),
            quote=np.isin(initials, list(_QUOTES)) & ~possessive,
            lower=lower,
            capital=capital,
            acronym=acronym,
        )


def _function_words(lexicon: Lexicon, classes: WordClasses) -> Mask:
    language = lexicon.language
    listed = lexicon.forms_of(language.stop_words)
    if not language.function_words:
        closed = lexicon.share(*_CLOSED_CLASSES) > 0.5
        listed |= closed if lexicon.tagged or language.stop_words else _short_and_frequent(lexicon)
    # The list's words may be nouns too: `pouvoir calorifique`.
    function: Mask = np.where(listed, lexicon.share("NOUN") < 0.5, classes.stop) | classes.linker
    return function


def _short_and_frequent(lexicon: Lexicon) -> Mask:
    least = lexicon.frequencies.sum() * _LEAST_GUESSED_SHARE
    commonest = lexicon.lemmas[:_GUESSED_FUNCTION_WORDS]
    short = [
        id_
        for id_, lemma in enumerate(commonest)
        if lemma[:1].isalpha() and len(lemma) <= _LONGEST_GUESSED and lexicon.frequencies[id_] >= least
    ]
    return np.isin(lexicon.lemma_of, short)
