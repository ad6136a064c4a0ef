"""One model whose cosine weighs what the general language says against what the corpus does."""

from collections.abc import Mapping

import numpy as np

from ingest.vectors.settings import BlendSettings
from ingest.vectors.trained import Trained
from termspace.vectors.recipes import Blend
from termspace.vectors.similarity import Vectors


def blend(settings: BlendSettings, roles: Mapping[str, str], models: Mapping[str, Trained]) -> Trained:
    corpus = settings.corpus_share
    shares = {"general": 1 - corpus, "narrow": corpus / 2, "syntactic": corpus / 2}
    names = [roles[role] for role in shares]
    recipe = Blend(np.array(names), np.array(list(shares.values()), np.float32))
    return Trained(Vectors(recipe.join([models[name].vectors.rows for name in names])), recipe=recipe)
