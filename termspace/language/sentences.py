"""Split a paragraph into sentences. sentencex makes most of the cuts, and the rules here mend what it gets wrong."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import sentencex

from termspace.language.rules import Language

LONGEST_LINE = 2000
"""Of ready tokens or tagged text. It is cut at a space, so that offsets fit in 16 bits."""
_LONG_SENTENCE = 600
"""A longer one is cut at its semicolons."""
_LONGEST_SENTENCE = 1000
"""A longer one is cut at a colon, a comma or a space, so that a concordance stays readable."""

# sentencex crashes on one of these after an initial.
_WIDE_SPACE = re.compile("[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
_INITIAL = re.compile(r"\b[A-Z]\.\s*$")
_ENDS_WITHIN = re.compile(r"[.!?。！？]\s*\w")
_QUOTATION_MARK = re.compile(r"""["“”„«»‹›「」‘]|['’](?!\w)|'(?<!\w')""")
_UNITS = "[cdkm]?m[23²³]?|[km]?g|m?l|t|s|h|min|sec|ha|ft|in|yd|mi|lbs?|oz|gal|ppm"
_AFTER_A_NUMBER = re.compile(rf"\d ?(?:(?P<unit>{_UNITS})|[\w/°]{{1,8}})\. +(?=(?P<next>\w++)(?!\.))")
_GLOSS = re.compile(r"[.;] \((?![a-z]{1,2}\)|[ivxl]+\))(?=[^\W\d])[^().;:]{2,120}\)(?: +|$)")
_SEMICOLON = re.compile(r"; +")
_BREAKS = [re.compile(rf"{mark} +") for mark in ("[.!?:]", ",", "")]
_TRIMMED = re.compile(r"\S(?:.*\S)?", re.DOTALL)


def sentence_spans(paragraph: str, language: Language) -> Iterator[tuple[int, int]]:
    text = _WIDE_SPACE.sub(" ", paragraph)
    starts = set(_starts(text, language))
    for start, end in pairwise(sorted({0, *starts, len(text)})):
        if _ENDS_WITHIN.search(text, start, end):
            starts.update(start + place for place in _missed_starts(text[start:end], language))
    if ";" in text or "(" in text:
        starts = _definitions_apart(text, starts, language)
    for start, end in pairwise(sorted({0, *starts, len(text)})):
        if end - start > _LONG_SENTENCE:
            yield from _trimmed(text, _shortened(text, start, end))
        elif sentence := _TRIMMED.search(text, start, end):
            yield sentence.span()


def line_spans(line: str) -> Iterator[tuple[int, int]]:
    """Of a line of ready tokens, which is one sentence."""
    text = _WIDE_SPACE.sub(" ", line)
    return (found.span() for found in re.finditer(rf"(?s)\S(?:.{{0,{LONGEST_LINE}}}\S)?(?!\S)", text))


def _starts(text: str, language: Language) -> Iterator[int]:
    """Those of sentencex, less its cuts at an abbreviation, as in `o.a. turf` and `L. 541-1`."""
    if language.elision:  # or it misses the abbreviation in `l'art. 5`
        text = re.sub(rf"(?i)\b({language.elision})['’](?=\w+\.)", r"\1 ", text)
    end = 0
    for sentence in filter(None, map(str.strip, sentencex.segment(language.code, text))):
        start = text.index(sentence[0], end)
        is_number = sentence[0].isdigit() and _INITIAL.search(text, max(0, end - 2), end)
        if not (is_number or text.endswith(language.abbreviations, 0, end)):
            yield start
        end = start + len(sentence)


def _missed_starts(sentence: str, language: Language) -> Iterator[int]:
    """sentencex never cuts within a quotation, and takes the unit of `80 m.` for an initial."""
    unquoted, marks = _QUOTATION_MARK.subn(" ", sentence)
    for start in _starts(unquoted, language) if marks else ():
        before = sentence[:start].rstrip()
        if before.endswith(tuple(".!?。！？")) and not sentence[start].islower() and sentence[start].isalpha():
            yield start
    for found in _AFTER_A_NUMBER.finditer(sentence):
        opens_sentence = found["next"].lower() in language.stop_words or found["unit"]
        if found["next"][0].isupper() and opens_sentence:
            yield found.end()


def _definitions_apart(text: str, starts: set[int], language: Language) -> set[int]:
    """A statute's definitions run on in one paragraph, and each may end in the other language's term in brackets."""
    glosses = list(_GLOSS.finditer(text))
    if len(glosses) > 1 or (glosses and (glosses[0].end() == len(text) or text[glosses[0].end()].islower())):
        starts = starts - {gloss.start() + 2 for gloss in glosses} | {gloss.end() for gloss in glosses}
    if language.defining_verbs:
        starts.update(found.end() for found in _before_a_definition(language.defining_verbs).finditer(text))
    return starts


@cache
def _before_a_definition(verbs: tuple[str, ...]) -> re.Pattern[str]:
    label = r"(?:\(?\w{1,4}[).] )?"
    term = r"""(?:["“‘'«„][^;.]{1,100}["”’'»“][^;.]{0,60}?|(?:[\w'’-]+ ){0,5}[\w'’-]+)"""
    verb = "|".join(verbs).replace("'", "['’]")
    return re.compile(rf"(?:;|\.(?= +[a-z])) +(?!\((?!\w{{1,4}}\)))(?={label}{term},? (?:{verb})\b)")


def _shortened(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for first, last in _cut(text, start, end, _LONG_SENTENCE):
        while last - first > _LONGEST_SENTENCE:
            cut = _last_break(text, first + _LONGEST_SENTENCE // 3, first + _LONGEST_SENTENCE)
            yield first, cut
            first = cut
        yield first, last


def _cut(text: str, start: int, end: int, limit: int) -> Iterator[tuple[int, int]]:
    """At the fewest semicolons that keep each part within the limit."""
    breaks = [*(found.end() for found in _SEMICOLON.finditer(text, start, end)), end]
    for here, following in pairwise(breaks):
        if following - start > limit:
            yield start, here
            start = here
    yield start, end


def _last_break(text: str, start: int, end: int) -> int:
    for pattern in _BREAKS:
        if breaks := [found.end() for found in pattern.finditer(text, start, end)]:
            return breaks[-1]
    return end


def _trimmed(text: str, spans: Iterator[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    return (found.span() for start, end in spans if (found := _TRIMMED.search(text, start, end)))
