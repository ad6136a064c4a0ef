"""From lines to paragraphs: wrapped lines are joined, and headings and list items stand alone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from ingest.readers.hyphens import mend_broken_words

LONGEST_PARAGRAPH = 200_000
_WRAPPED_LINE = range(30, 140)
_LINES_JUDGED_TOGETHER = 1000
_ENOUGH_LINES = 20
_FULL_LINE = 0.75

_SENTENCE_END = re.compile(r"""[.!?:;。！？؟।]["'”’»)\]]*$""")
_BROKEN = re.compile(r"\w[-‐\xad]$")
_LABEL = r"\(?(?:\d{1,3}[a-z]?|[a-z]{1,2}|[ivxl]{1,6})\)|\d{1,3}(?:\.\d{1,3})*\.|[•▪◦‣●■*]"
_LONE_LABEL = re.compile(rf"{_LABEL}|[a-z]\.|[-–—]")
_ITEM = re.compile(rf"(?:{_LABEL}|-|#+|\|)\s")
_NUMBERED = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})+\.?|\d{1,2}|[IVX]+\.)\s+(\w)")
_RUN_IN_HEADING = re.compile(
    r"(?:\d[\d.]* [A-Z][A-Z -]{8,120}[A-Z]|[A-Z]{2}[A-Z -]{20,120}[A-Z]|ABSTRACT|INTRODUCTION|CONCLUSIONS?)"
    r"(?= (?:A|[A-Z][a-z]+) [a-z])"
)
_UNSPACED_SCRIPT = re.compile("[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]{2}")


def is_label(text: str) -> bool:
    """The number or bullet of a paragraph, such as `(1)`."""
    return bool(_LONE_LABEL.fullmatch(text))


def opens_item(line: str) -> bool:
    return bool(_ITEM.match(line))


def is_finished(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-8:]))


def join_lines(lines: Sequence[str]) -> str:
    """A hyphen at the end of a line keeps its newline, for `mend_broken_words` to settle."""
    parts = [lines[0]]
    for line, following in pairwise(lines):
        if _BROKEN.match(line[-2:]):
            parts.append("\n")
        elif not _UNSPACED_SCRIPT.match(line[-1] + following[0]):
            parts.append(" ")
        parts.append(following)
    return "".join(parts)


def with_labels(paragraphs: Iterable[str]) -> Iterator[str]:
    """A number that stands alone is joined to the paragraph that it numbers."""
    label = ""
    for paragraph in paragraphs:
        if is_label(paragraph) and not label:
            label = paragraph
        else:
            yield f"{label} {paragraph}" if label else paragraph
            label = ""
    if label:
        yield label


def field_paragraphs(text: str, language: str) -> list[str]:
    """Those of a record's text. Each line is one, unless the text is plainly wrapped."""
    lines = text.splitlines()
    if max(map(len, lines), default=0) in _WRAPPED_LINE and _continuations(lines) > 0:
        return mend_broken_words(list(unwrap(lines)), language)
    return list(_headings_apart(lines))


def unwrap(lines: Iterable[str]) -> Iterator[str]:
    """Paragraphs, whether each is one line or is wrapped over several."""
    return _headings_apart(with_labels(map(join_lines, _grouped(map(str.strip, lines)))))


def _headings_apart(paragraphs: Iterable[str]) -> Iterator[str]:
    """Text that was copied out of a PDF may have a heading in capitals on the line of its first sentence."""
    for paragraph in paragraphs:
        if heading := _RUN_IN_HEADING.match(paragraph):
            yield heading[0]
            yield paragraph[heading.end() + 1 :]
        else:
            yield paragraph


def _grouped(lines: Iterator[str]) -> Iterator[list[str]]:
    paragraph: list[str] = []
    size = 0
    while batch := list(islice(lines, _LINES_JUDGED_TOGETHER)):
        wrapped = _is_wrapped(batch)
        for line in batch:
            if paragraph and not (line and size < LONGEST_PARAGRAPH and _runs_on(paragraph, line, wrapped)):
                yield paragraph
                paragraph = []
                size = 0
            if line:
                paragraph.append(line)
                size += len(line)
    if paragraph:
        yield paragraph


def _continuations(lines: Sequence[str]) -> int:
    """How often a sentence plainly goes on in the next line."""
    return sum(
        len(line) in _WRAPPED_LINE
        and (following[:1].islower() or line.endswith("-"))
        and not is_finished(line.rstrip())
        for line, following in pairwise(lines)
    )


def _is_wrapped(lines: Sequence[str]) -> bool:
    long_lines = sum(len(line) >= _WRAPPED_LINE.stop for line in lines)
    too_few_to_tell = sum(map(bool, lines)) < _ENOUGH_LINES
    return _continuations(lines) + too_few_to_tell > long_lines


def _runs_on(paragraph: Sequence[str], following: str, wrapped: bool) -> bool:
    line = paragraph[-1]
    if opens_item(following) or line.startswith(("# ", "##", "| ")):
        return False
    if is_label(following) and is_finished(line):
        return False
    if len(line) in _WRAPPED_LINE and _BROKEN.match(line[-2:]):
        return True
    if following[0].islower():
        return not line.endswith(".") or (len(paragraph) > 1 and _is_full(paragraph, following))
    caseless = following[0].isalpha() and not following[0].isupper()
    if len(line) not in _WRAPPED_LINE or not (wrapped or caseless) or not _is_full(paragraph, following):
        return False
    if len(paragraph) > 1:
        return True
    return not is_finished(line) and not _is_heading(line, following)


def _is_full(paragraph: Sequence[str], following: str) -> bool:
    """Whether the last line had no room for the next word, going by the lines around it."""
    width = max(map(len, (*paragraph[-2:], following)))
    return len(paragraph[-1]) + len(following.partition(" ")[0]) >= width * _FULL_LINE


def _is_heading(line: str, following: str) -> bool:
    if line.isupper():
        return not following.isupper()
    words = line.split()
    if not following[0].isupper() or line.endswith(",") or (words[-1].islower() and len(words[-1]) < 4):
        return False
    numbered = _NUMBERED.match(line)
    in_title_case = not any(word.islower() for word in words if len(word) > 4)
    return in_title_case or bool(numbered and numbered[1].isupper() and len(line) < len(following))
