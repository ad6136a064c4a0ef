"""A field as one line of text, for formats that have no place for it: `origination: Jane [date: 2007-07-22]`."""

import re
from dataclasses import replace

from termspace.termbase.model import Field

_TEXT = r"(?:[^\\<>\[\]]|\\.)*"
_NAME = r"(?:[^\\<>\[\]:@]|\\.|:(?! ))*"
_HEAD = re.compile(rf"({_NAME})(?:@([\w-]+))?: ", re.DOTALL)
_VALUE = re.compile(rf"({_TEXT})(?:(?:^| )<({_TEXT})>)?(?=$| \[)", re.DOTALL)
_DETAIL = re.compile(r" \[((?:[^\\\[\]]|\\.)*)\]", re.DOTALL)
_ESCAPES = {"\n": "n", "\r": "r", "\t": "t"}
_UNESCAPES = {letter: character for character, letter in _ESCAPES.items()}


def spell(field: Field) -> str:
    name = re.sub(r"@|:(?= |$)", r"\\\g<0>", _escaped(field.name))
    language = f"@{field.language}" if field.language else ""
    return f"{name}{language}: {spell_content(field)}"


def spell_content(field: Field) -> str:
    """Without its name and language, which a table gives in the heading."""
    parts = [_escaped(field.value), f"<{_escaped(field.target)}>" if field.target else ""]
    return " ".join(filter(None, parts)) + "".join(f" [{spell(detail)}]" for detail in field.details)


def parse(text: str) -> Field | None:
    head = _HEAD.match(text)
    content = parse_content(text[head.end() :]) if head else None
    return replace(content, name=_unescaped(head[1]), language=head[2] or "") if head and content else None


def parse_content(text: str) -> Field | None:
    if not (value := _VALUE.match(text)):
        return None
    details = []
    place = value.end()
    while place < len(text):
        found = _DETAIL.match(text, place)
        if not found or not (detail := parse(found[1])):
            return None
        details.append(detail)
        place = found.end()
    return Field(name="", value=_unescaped(value[1]), target=_unescaped(value[2] or ""), details=tuple(details))


def _escaped(text: str) -> str:
    return re.sub(r"[\\<>\[\]\n\r\t]", lambda found: "\\" + _ESCAPES.get(found[0], found[0]), text)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: _UNESCAPES.get(found[1], found[1]), text)
