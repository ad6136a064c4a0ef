"""Choose one lemma for a word, wherever it stands."""

import re
from collections import Counter

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from ingest.annotation.votes import Votes
from ingest.languages import Language
from termspace.terms import normalise

_ACRONYM = re.compile(r"([A-Z][A-Z\d]+)s?")
_TELLING_SHARE = 1 / 5
_ATTESTED_SHARE = 1 / 50


def has_dictionary(code: str) -> bool:
    return code in SUPPORTED_LANGUAGES


def by_dictionary(spelling: str, code: str) -> str:
    """`spelling` is the word in its usual letter case, which tells `GHGs` from `gas`."""
    if acronym := _ACRONYM.fullmatch(spelling):
        return normalise(acronym[1])
    return normalise(simplemma.lemmatize(spelling, code) if has_dictionary(code) else spelling)


def by_vote(spelling: str, votes: Votes | None, words: Counter[str], language: Language) -> str:
    """The tagger's choice, unless the corpus and the dictionary both fail to back it (`develope`)."""
    word, listed = normalise(spelling), by_dictionary(spelling, language.code)
    elected = _elected(word, votes, language) if votes else None
    if elected == listed or _ACRONYM.fullmatch(spelling):
        return listed
    attested = (lemma for lemma in (elected, listed) if lemma and words[lemma] >= words[word] * _ATTESTED_SHARE)
    return next(attested, word)


def _elected(word: str, votes: Votes, language: Language) -> str:
    enough = votes.total() * _TELLING_SHARE
    nominal = sum(n for (_, pos), n in votes.items() if pos in ("NOUN", "ADJ"))
    if word.endswith(language.participles) and nominal >= enough:
        return word  # `warming` is a term of its own
    # A capital letter makes the tagger see a name, and leave `Parties` as it is.
    common: Counter[str] = Counter()
    for (lemma, pos), n in votes.items():
        common[lemma] += n * (pos != "PROPN")
    return common.most_common(1)[0][0] if common.total() >= enough else word
