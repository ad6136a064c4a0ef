"""Tell acronyms from words in capitals, and keep them apart from their lower-case twins: `WHO` is not `who`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from ingest.compute.cache import Slot
from ingest.compute.workers import Workers
from ingest.corpus.encoding import EncodedCorpus
from termspace.base.arrays import Ids, Mask
from termspace.corpus.blocks import Block
from termspace.language.capitals import usages
from termspace.language.lemmatiser import has_dictionary, is_listed, listed_lemma
from termspace.language.rules import Language
from termspace.language.term import as_acronym

_LONGEST_TWIN = 5
_LEAST_AMID_TEXT = 2
_TWIN_SHARE = 1 / 50
_TWIN_SHARE_UNLISTED = 1 / 5
_REACH = 2


def find_twins(corpus: EncodedCorpus, texts: Sequence[str], workers: Workers) -> dict[str, str]:
    """The texts of the acronyms that are also another word, each with its singular: `POPs` and `POP`."""
    counts = corpus.totals.form_counts.tolist()
    acronym_of = {id_: acronym for id_, text in enumerate(texts) if (acronym := _short_acronym(text))}
    if corpus.verbatim or not acronym_of:
        return {}
    amid_text = _count_amid_text(corpus, texts, workers)
    totals, free = Counter[str](), Counter[str]()
    for id_, acronym in acronym_of.items():
        totals[acronym] += counts[id_]
        free[acronym] += amid_text[id_]
    acronyms = [acronym for acronym, total in totals.items() if free[acronym] >= max(_LEAST_AMID_TEXT, total / 2)]

    short = (id_ for id_, text in enumerate(texts) if len(text) <= _LONGEST_TWIN + 1 and id_ not in acronym_of)
    others = usages((texts[id_], counts[id_]) for id_ in short)
    lower = Counter({word: usage.lower for word, usage in others.items() if usage.spelling.islower()})
    twins = {acronym for acronym in acronyms if _has_twin(acronym.lower(), totals[acronym], lower, corpus.language)}
    return {texts[id_]: acronym for id_, acronym in acronym_of.items() if acronym in twins}


def _short_acronym(text: str) -> str | None:
    acronym = as_acronym(text) if text[:2].isupper() else None
    return acronym if acronym and acronym.isalpha() and len(acronym) <= _LONGEST_TWIN else None


def _has_twin(word: str, count: int, lower: Mapping[str, int], language: Language) -> bool:
    """A stray `ghg` is only `GHG` typed in haste, and a stray `WATER` is only emphasis."""
    if word in language.stop_words:
        return True
    written = lower[word] + lower[word + "s"]
    if not written or count < written * _TWIN_SHARE:
        return False
    if not has_dictionary(language.code):
        return written >= count * _TWIN_SHARE_UNLISTED
    inflected = listed_lemma(word, language.code).lower() != word
    return is_listed(word, language.code) and (inflected or written >= count * _TWIN_SHARE)


def _count_amid_text(corpus: EncodedCorpus, texts: Sequence[str], workers: Workers) -> Ids:
    """By form, how often it is near a lower-case word, and not next to capitals or a colon as in a heading."""
    capitals = np.array([text == ":" or (text.isupper() and text.isalpha() and len(text) > 1) for text in texts])
    lower = np.array([text.islower() for text in texts])
    counts: Ids = np.sum(list(workers.map(partial(_amid_text, capitals, lower), corpus.blocks, "Finding acronyms")), 0)
    return counts


def _amid_text(capitals: Mask, lower: Mask, slot: Slot[Block]) -> Ids:
    block = slot.load()
    at = np.flatnonzero(~lower[block.forms])

    def beside(kind: Mask, distance: int) -> Mask:
        there = (at + distance).clip(0, len(block.forms) - 1)
        found: Mask = kind[block.forms[there]] & (block.sentences[there] == block.sentences[at]) & (there != at)
        return found

    near_lower = np.any([beside(lower, distance) for distance in range(-_REACH, _REACH + 1)], axis=0)
    free = near_lower & ~beside(capitals, -1) & ~beside(capitals, 1)
    return np.bincount(block.forms[at[free]], minlength=len(lower))
