"""Split a paragraph into sentences."""

import re
from collections.abc import Iterable, Iterator

import sentencex

from termspace.language.rules import Language

# Longer sentences are cut at a space, so that offsets fit in 16 bits and a concordance stays readable.
LONGEST_SENTENCE = 2000
_STRETCH = re.compile(rf"\S(?:.{{0,{LONGEST_SENTENCE}}}\S)?(?!\S)", re.DOTALL)
# sentencex crashes on one of these after an initial.
_WIDE_SPACE = re.compile("[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
_INITIAL = re.compile(r"\b[A-Z]\.")


def sentence_spans(paragraph: str, language: Language, *, verbatim: bool = False) -> Iterator[tuple[int, int]]:
    """Where each starts and ends. A `verbatim` paragraph is one sentence."""
    paragraph = _WIDE_SPACE.sub(" ", paragraph)
    sentences = [paragraph] if verbatim else sentencex.segment(language.code, paragraph)
    for start, end in _located(sentences, paragraph, language):
        if end - start > LONGEST_SENTENCE:
            yield from (stretch.span() for stretch in _STRETCH.finditer(paragraph, start, end))
        else:
            yield start, end


def _located(sentences: Iterable[str], paragraph: str, language: Language) -> list[tuple[int, int]]:
    """Joined again where they were cut at an abbreviation, as sentencex does in `o.a. turf` and `L. 541-1`."""
    spans: list[tuple[int, int]] = []
    end = 0
    for sentence in filter(None, map(str.strip, sentences)):
        is_number = sentence[0].isdigit() and _INITIAL.search(paragraph, max(0, end - 2), end)
        goes_on = is_number or paragraph.endswith(language.abbreviations, 0, end)
        start = paragraph.index(sentence, end)
        end = start + len(sentence)
        spans.append((spans.pop()[0] if goes_on else start, end))
    return spans
