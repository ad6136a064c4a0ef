"""The part of Sketch Engine's query language that is a phrase: `[lemma="wind"] [] "turb.*"`."""

import re

from termspace.errors import InvalidInputError

_STRING = r'"((?:[^"\\]|\\.)*)"'
_TEST = rf"\s*(?:word|lc|lemma|lemma_lc)\s*=\s*{_STRING}\s*"
_TOKEN = re.compile(rf"\s*(?:{_STRING}|\[\s*\]|\[{_TEST}(?:\|{_TEST})*\])\s*")
_VALUE_PART = re.compile(r"(?P<any>\.[*+])|(?P<flag>^\(\?i\))|\\(?P<escaped>\W)|(?P<operator>[\\|?*+()\[\]{}])")
_LONGEST = 2000


def phrase_of(query: str) -> str:
    """`wind * turb*`. Each word then matches in all its forms, whichever attribute named it."""
    words, position = [], 0
    while position < len(query):
        token = _TOKEN.match(query, position) if len(query) <= _LONGEST else None
        values = {_plain(value) for value in re.findall(_STRING, token[0])} if token else set()
        if token is None or len(values) > 1:
            raise _too_hard()
        words.append(values.pop() if values else "*")
        position = token.end()
    return " ".join(words)


def _plain(value: str) -> str:
    def translated(part: re.Match[str]) -> str:
        if part["operator"]:
            raise _too_hard()
        return "*" if part["any"] else part["escaped"] or ""

    return _VALUE_PART.sub(translated, value)


def _too_hard() -> InvalidInputError:
    return InvalidInputError('only simple CQL is understood: a row of [lemma="wind"], [word="turb.*"], "farm" and []')
