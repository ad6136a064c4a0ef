"""How a model's row is made from contexts. A build stores this, so that the service can place any phrase."""

import io
from typing import NamedTuple, TypeAlias

import numpy as np

from termspace.base.arrays import Ids, Mask, Scores


class Window(NamedTuple):
    """Count the lemmas around the phrase, and weigh the counts."""

    lemmas: Ids
    """Of each column."""
    shares: Scores
    """Each column's share of all counts."""
    weighting: str
    offsets: Scores
    """What a word counts for at each distance, from 1."""
    sided: bool
    """Whether there are columns for the left contexts, and then for the right ones."""
    mapping: Scores | None = None
    """In a dense model: from the weighted sum of the contexts' rows to the phrase's own."""


class Links(NamedTuple):
    """Count the next content word on each side, with the function word between."""

    contexts: Ids
    """The `link_context` of each column, rising."""
    shares: Scores
    weighting: str
    functional: Mask
    """By form."""
    link_of: Ids
    """By form, and 0 for one that links nothing."""
    words: int
    """So many of the commonest terms are contexts."""


Recipe: TypeAlias = Window | Links


def link_context(links: Ids, side: int, context_words: Ids, words: int) -> Ids:
    """A number for each link, side and context word."""
    return (2 * links + side) * words + context_words


def pack_recipe(recipe: Recipe) -> bytes:
    packed = io.BytesIO()
    np.savez_compressed(packed, **{name: value for name, value in recipe._asdict().items() if value is not None})
    return packed.getvalue()


def unpack_recipe(packed: bytes) -> Recipe:
    fields = {name: value if value.ndim else value.item() for name, value in np.load(io.BytesIO(packed)).items()}
    return Links(**fields) if "link_of" in fields else Window(**fields)
