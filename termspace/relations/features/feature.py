"""What a feature is."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from termspace.relations.candidates import Candidates

Values: TypeAlias = Any
"""An array with a value for each pair of a query and a candidate."""


class Feature(NamedTuple):
    reason: str
    """For the editor. Features that share one are shown as one."""
    values: Callable[[Candidates], Values]
    needs: str | None = None
    """The role of a model that not every build has."""
