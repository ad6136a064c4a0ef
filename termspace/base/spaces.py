"""The names of spaces, and which one a caller means."""

import re
import unicodedata
from collections.abc import Collection

from termspace.errors import InvalidInputError, NotFoundError


def name_from(title: str) -> str:
    """`wind-energy` for `Wind energy`. It leaves room for an ending."""
    words = re.findall(r"\w+", unicodedata.normalize("NFC", title).lower())
    return "-".join(words)[:50] or "corpus"


def choose_space(name: str | None, spaces: Collection[str]) -> str:
    """The name may be left out where there is only one."""
    if name and name in spaces:
        return name
    if not spaces:
        raise NotFoundError("there is no space yet; make one with: ingest build --config FILE")
    if name:
        raise NotFoundError(f"no space is named {name[:63]!r}; use one of: {', '.join(sorted(spaces))}")
    if len(spaces) > 1:
        raise InvalidInputError(f"name a space, one of: {', '.join(sorted(spaces))}")
    return next(iter(spaces))
