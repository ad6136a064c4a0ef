"""A document's text in other languages: its paragraphs are left out, and its phrases are marked."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from ingest.readers.documents import Document, ForeignPhrase, paragraph_texts
from ingest.readers.foreign.judging import foreign_stretches
from ingest.readers.foreign.stretches import MAIN_SHARE, Stretch, words_in

_WORDS_OF_A_PARAGRAPH = 5
"""A shorter one may be a name or a heading, so it is only marked."""


class OwnText(NamedTuple):
    document: Document
    left_out: Counter[str]
    """The words of foreign paragraphs and phrases, by language."""


def own_text(document: Document, language: str) -> OwnText:
    texts = paragraph_texts(document)
    stretches = [] if document.verbatim else foreign_stretches(texts, language)
    if not any(stretch.language for stretch in stretches):
        return OwnText(document, Counter())
    by_paragraph = defaultdict(list)
    for stretch in stretches:
        by_paragraph[stretch.paragraph].append(stretch)

    is_mainly_foreign = _foreign_share(stretches) >= MAIN_SHARE
    foreign = {place for place, its in by_paragraph.items() if _is_foreign(its, is_mainly_foreign)}
    left_out: Counter[str] = Counter()
    for place in foreign:
        longest = max((s for s in by_paragraph[place] if s.language), key=lambda stretch: len(stretch.words))
        left_out[longest.language] += len(texts[place].split())
    for stretch in stretches:
        if stretch.language and stretch.paragraph not in foreign:
            left_out[stretch.language] += len(texts[stretch.paragraph][stretch.start : stretch.end].split())

    has_own_words = len(foreign) < len(by_paragraph)
    kept = [has_own_words and place not in foreign for place in range(len(texts))]
    phrases = [
        ForeignPhrase(new_place, stretch.start, stretch.end)
        for new_place, place in enumerate(compress(range(len(texts)), kept))
        for stretch in by_paragraph.get(place, ())
        if stretch.language
    ]
    own = replace(
        document,
        paragraphs=list(compress(document.paragraphs, kept)),
        units=list(compress(document.units, kept)),
        tagged=list(compress(document.tagged, kept)),
        foreign=phrases,
    )
    return OwnText(own, left_out)


def _is_foreign(paragraph: Sequence[Stretch], in_foreign_document: bool) -> bool:
    if _foreign_share(paragraph) <= 0.5:
        return False
    has_own_clause = any(not (stretch.language or stretch.enclosed) for stretch in paragraph)
    return in_foreign_document or (words_in(paragraph) >= _WORDS_OF_A_PARAGRAPH and not has_own_clause)


def _foreign_share(stretches: Sequence[Stretch]) -> float:
    return words_in(stretch for stretch in stretches if stretch.language) / words_in(stretches)
