"""The corpora that the rankers are fitted on: of several sizes, so that they learn what evidence is worth."""

import json
import lzma
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ingest.config import Config
from termspace.relations.facts import Facts
from termspace.relations.rankers import RankerState
from termspace.relations.weights import KNOWLEDGE
from training.building import make_facts


class Source(NamedTuple):
    language: str
    paths: Sequence[str]
    """Under the data folder's `corpus`."""
    first_words: int | None = None
    """Where only the first documents of its one file are taken."""


_TEXTBOOK = "env-en/textbook-sustainability.jsonl.xz"

SOURCES: Mapping[str, Source] = {
    "50k": Source("en", [_TEXTBOOK], first_words=50_000),
    "200k": Source("en", [_TEXTBOOK]),
    "2M": Source("en", ["env-en/wikipedia-passages.jsonl.xz", "env-en/singapore-mse.jsonl.xz"]),
    "30M": Source("en", ["env-en/*.jsonl.xz"]),
    "french": Source("fr", ["env-fr/ademe.jsonl.xz"]),
}
COMMISSIONS = ("50k", "200k")
"""The English ones of a commission's size."""
LARGEST = "30M"


def build(name: str, source: Source, data: Path, cache: Path, *, encoder: bool = True) -> Facts:
    paths = [data / "corpus" / path for path in source.paths]
    if source.first_words:
        paths = [_first_documents(paths[0], source.first_words, cache / f"{name}.jsonl")]
    tables = {
        "space": name,
        "language": source.language,
        "corpus": {"paths": list(map(str, paths))},
        "encoder": {} if encoder else None,
        "compute": {"cache": str(cache / name)},
    }
    return make_facts(Config.model_validate(tables, context={"folder": Path.cwd()}))


def knowing(facts: Facts, knowledge: str) -> Facts:
    """The same build as if it had only that KNOWLEDGE."""
    lacking = set(KNOWLEDGE["encoder"]).difference(KNOWLEDGE[knowledge])
    roles = {role: model for role, model in facts.state.models.items() if role not in lacking}
    densities = [place for place, role in enumerate(facts.state.models) if role in lacking]
    traits = {**facts.state.traits, "density": len(roles)}
    state = RankerState.model_validate(facts.state.model_dump() | {"models": roles, "traits": traits})
    profiles = [profile._replace(traits=np.delete(profile.traits, densities)) for profile in facts.profiles]
    return Facts(state, facts.terms, {model: facts.vectors[model] for model in roles.values()}, profiles)


def _first_documents(path: Path, words: int, out: Path) -> Path:
    out.parent.mkdir(parents=True, exist_ok=True)
    with lzma.open(path, "rt", encoding="utf-8") as lines, out.open("w", encoding="utf-8") as kept:
        for line in lines:
            if words <= 0:
                break
            kept.write(line)
            words -= len(json.loads(line)["text"].split())
    return out
