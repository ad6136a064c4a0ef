"""Several texts in one cell, and texts that a spreadsheet would change."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from termspace.termbase.formats.names import mark_of
from termspace.termbase.formats.sheets.columns import IN_A_LIST
from termspace.termbase.model import printable

_BULLET = "• "
_NOTHING = "—"
NO_CONTENT = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!)|(?i:n/a|tbd)|[-–]|\?+")
"""A formula's error, or what people type where they have nothing to say."""
# Readers strip a cell and its lines' ends, and take _x000D_ for a character.
_FRAGILE = re.compile(r"\A[\s\ufeff•]|\s\Z|\r|\n•|_x[0-9A-Fa-f]{4}_|x005F_|\A—\Z|\A```|\A~~~|\A:?-{3,}:?\Z")


def quoted(text: str) -> str:
    """As it is or, if it would not be read so, as a JSON string."""
    return _as_json(text) if _FRAGILE.search(text) or NO_CONTENT.fullmatch(text) or unquoted(text) != text else text


def unquoted(text: str) -> str:
    """Quotation marks stay where `quoted` would not have put them."""
    if text.startswith('"'):
        with suppress(ValueError):
            inner = json.loads(text)
            if _as_json(inner) == text and quoted(inner) != inner and printable(inner) == inner:
                return str(inner)
    return text


def join(texts: Sequence[str], separator: re.Pattern[str] | None = None) -> str:
    """With semicolons where the column has a separator and no text holds one. Otherwise under bullets."""
    items = [quoted(text) or _NOTHING for text in texts]
    if not any(texts):
        return ""
    is_like_a_mark = separator is IN_A_LIST and mark_of(items[0]) is not None  # a lone `no` would mark the row
    if separator and not any(map(separator.search, items)) and not is_like_a_mark:
        return "; ".join(items)
    return items[0] if len(items) == 1 and not separator else "\n".join(_BULLET + item for item in items)


def split(cell: str, separator: re.Pattern[str] | None = None) -> list[str]:
    if cell.startswith(_BULLET):
        items = f"\n{cell}".split(f"\n{_BULLET}")[1:]
    else:
        items = separator.split(cell) if separator else [cell]
    return ["" if item == _NOTHING else unquoted(item) for item in map(str.strip, items) if item]


def prefixes(texts: Sequence[str]) -> list[str]:
    """What begins an item that is about one of a language's terms: `blade: `. A lone term needs nothing."""
    if len(texts) == 1:
        return [""]
    seen = Counter[str]()
    labels = []
    for text in texts:
        seen[text] += 1
        label = _as_json(text) if re.search(r':( |$)|\A"|#\d+\Z', text) else text
        labels.append(f"{label}: " if seen[text] == 1 else f"{label} #{seen[text]}: ")
    return labels


class Addresses:
    """Finds which of a language's terms an item begins with."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._places = {prefix: place for place, prefix in enumerate(prefixes(texts)) if prefix}
        self._longest = max(map(len, self._places), default=0)

    def find(self, item: str) -> tuple[int, str] | None:
        """The term's place, and the rest of the item."""
        for colon in re.finditer(": ", item[: self._longest]):
            if (place := self._places.get(item[: colon.end()])) is not None:
                return place, item[colon.end() :]
        return None


def _as_json(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("_", "\\u005f")
