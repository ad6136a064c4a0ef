import numpy as np
import pytest
from scipy import sparse

from termspace.vectors.by_context import ByContext
from termspace.vectors.similarity import Vectors, unit_rows


@pytest.mark.parametrize("density", [0, 0.02, 0.9])
def test_a_query_with_few_or_many_contexts_has_the_same_cosines(density):
    generator = np.random.default_rng(0)
    rows = unit_rows(sparse.random_array((60, 200), density=0.01, rng=generator))
    query = unit_rows(sparse.random_array((1, 200), density=density, rng=generator))
    assert ByContext(rows).cosines(query) == pytest.approx(Vectors(rows).cosines(query), abs=1e-6)
