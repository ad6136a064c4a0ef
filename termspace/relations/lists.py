"""The stored heads of the relations' rankings, and the names that a build keeps for its rankers."""

import numpy as np

from termspace.relations.kinds import Relation
from termspace.vectors.lists import CANDIDATE

PROPOSAL = np.dtype([*CANDIDATE.descr, ("likely", "?"), ("partitive", "?")])
"""An entry of a relation's ranking."""

RELATED = "related"
"""The name of the rankers' ranking, which no model may take."""

SYNTACTIC = f"{RELATED}:syntactic"
"""The name of a model that only the rankers read. It is never listed, and has no stored lists."""

ENCODER = f"{RELATED}:encoder"
"""Likewise, in a build with an encoder. Its settings hold the `key` of the encoder's weights."""


def list_name(ranking: str | Relation) -> str:
    """The name under which the lists of a model or a relation are stored."""
    return f"{RELATED}:{ranking}" if isinstance(ranking, Relation) else ranking
