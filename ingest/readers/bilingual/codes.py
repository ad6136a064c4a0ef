"""A segment's text without the codes that stand for its formatting."""

import html
import re
from typing import Any

_PAIRED_CODES = ("bpt", "ept", "it", "bx", "ex", "sc", "ec")
_LONE_CODES = ("ph", "ut", "x", "cp")
_SPACING_CODE = re.compile(r"(?i)<\s*/?(br|p|li|td|div|tab)\b|\\(line|par|tab|n)\b|&nbsp;|^\s+$")

_OMEGAT_PAIR = r"</?(?!h[1-6]>)[a-z]{1,3}\d{1,4}>"
_OMEGAT_LONE = r"<[a-z]{1,3}\d{1,4}/>"
_ATTRIBUTES = r"(?:\s+[\w:-]+=[^<>]*)?\s*/?"
_HTML_INLINE = rf"</?(?:a|abbr|b|code|em|font|i|small|span|strong|sub|sup|tt|u){_ATTRIBUTES}>"
_HTML_BLOCK = rf"</?(?:blockquote|br|div|h[1-6]|hr|img|li|ol|p|table|tbody|td|th|tr|ul){_ATTRIBUTES}>"
_WITHIN_WORDS = re.compile(rf"{_OMEGAT_PAIR}|{_OMEGAT_LONE}(?!\w)|(?i:{_HTML_INLINE})")
_BETWEEN_WORDS = re.compile(rf"{_OMEGAT_LONE}|(?i:{_HTML_BLOCK})")
_ENTITY = re.compile(r"&#?\w{2,8};")


def segment_text(segment: Any) -> str:
    """Paired codes format the text, even within a word. A lone code stands for something between words."""
    for code in list(segment.iter(*_PAIRED_CODES, *_LONE_CODES)):
        native = "".join(code.itertext())
        following = code.tail or (code.getnext() is not None and code.getnext().text) or ""
        between_words = code.tag in _LONE_CODES and following[:1].isalnum()
        code.clear(keep_tail=True)
        code.text = " " if between_words or _SPACING_CODE.search(native) else ""
    return without_tags("".join(segment.itertext()))


def without_tags(text: str) -> str:
    """Less the tags that are written as text: OmegaT's `<f0>`, and HTML. A `<` that opens no tag stays."""
    text = _BETWEEN_WORDS.sub(" ", _WITHIN_WORDS.sub("", text))
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())
