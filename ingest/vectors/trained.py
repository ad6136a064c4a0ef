"""What every kind of model gives."""

from collections.abc import Sequence
from typing import NamedTuple

from termspace.vectors.recipes import Recipe
from termspace.vectors.similarity import Vectors


class Trained(NamedTuple):
    vectors: Vectors
    contexts: Sequence[str] = ()
    """What the columns of a sparse model count."""
    recipe: Recipe | None = None
    collapsed: bool = False
    """Set where training left every term close to every other."""
