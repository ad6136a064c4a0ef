"""How a model's row is made from contexts. A build stores this, so that the service can place any phrase."""

import io
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from termspace.base.arrays import Ids, Mask, Matrix, Scores
from termspace.vectors.similarity import unit_rows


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
    other_words: NDArray[np.bytes_] | None = None
    """In a pretrained model: words that it knows though they are no terms, in UTF-8 and sorted."""
    other_rows: NDArray[np.int8] | None = None

    def with_other_words(self, words: Sequence[str], rows: Scores) -> "Window":
        known = rows.any(axis=1)
        encoded, rows = np.array([word.encode() for word in words], np.bytes_)[known], rows[known]
        order = np.argsort(encoded)
        in_bytes = np.rint(127 * rows / np.abs(rows).max(axis=1, keepdims=True)).astype(np.int8)
        return self._replace(other_words=encoded[order], other_rows=in_bytes[order])

    def row_of_other(self, word: str) -> Scores | None:
        if self.other_words is None or self.other_rows is None:
            return None
        place = int(self.other_words.searchsorted(word.encode()))
        if place == len(self.other_words) or self.other_words[place] != word.encode():
            return None
        return np.asarray(unit_rows(self.other_rows[place]))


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


class Blend(NamedTuple):
    """Lay the rows of other models side by side."""

    models: NDArray[np.str_]
    shares: Scores
    """What each model's cosine counts for."""

    def join(self, rows_by_model: Sequence[Matrix]) -> Matrix:
        scaled = [
            sparse.csr_array(rows * scale) for rows, scale in zip(rows_by_model, np.sqrt(self.shares), strict=True)
        ]
        return unit_rows(sparse.hstack(scaled, format="csr"))

    def cosines(self, terms: Sequence[int], by_model: Mapping[str, Scores], known: Mapping[str, Mask]) -> Scores:
        """Those of the joined rows, from the terms' cosines in each model. They are 0 where no model has one."""
        shares = list(zip(self.models.tolist(), self.shares, strict=True))
        products = sum(share * np.where(by_model[name] > -np.inf, by_model[name], 0) for name, share in shares)
        lengths = np.sqrt(sum(share * known[name] for name, share in shares))
        lengths[lengths == 0] = 1
        return np.asarray(products / lengths / lengths[terms, None], np.float32)


Recipe: TypeAlias = Window | Links | Blend


def link_context(links: Ids, side: int, context_words: Ids, words: int) -> Ids:
    """A number for each link, side and context word."""
    return (2 * links + side) * words + context_words


def pack_recipe(recipe: Recipe) -> bytes:
    packed = io.BytesIO()
    np.savez_compressed(packed, **{name: value for name, value in recipe._asdict().items() if value is not None})
    return packed.getvalue()


def unpack_recipe(packed: bytes) -> Recipe:
    fields = {name: value if value.ndim else value.item() for name, value in np.load(io.BytesIO(packed)).items()}
    if "models" in fields:
        return Blend(**fields)
    return Links(**fields) if "link_of" in fields else Window(**fields)
