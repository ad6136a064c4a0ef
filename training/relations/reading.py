"""How many likely candidates are acceptable in a commission that nothing was fitted on.

python -m training.relations.reading --data DATA
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Option

from termspace.base.command import new_app, print_table, run
from termspace.relations.facts import Facts
from termspace.relations.features import describe
from termspace.relations.kinds import Relation
from termspace.relations.profiles import OF_THE_FIELD
from termspace.relations.queries import candidates_of
from termspace.relations.scoring import propose
from training.relations.corpora import Source, build
from training.relations.labels import read_labels

_LABELS = Path(__file__).with_name("water.tsv")
_WATER = Source("en", ["water/en"])
_RELATIONS = (Relation.SYNONYM, Relation.HIERARCHY)
_TERMS = 30
_LEAST_OCCURRENCES = 3

app = new_app("Score the likely synonyms, broader and narrower terms of 30 terms against water.tsv.")


@app.command()
def main(
    data: Annotated[Path, Option(help="The folder with corpus/water.")],
    cache: Annotated[Path, Option(help="Keeps the build's stages for the next run.")] = Path(".training"),
) -> None:
    report(build("water", _WATER, data, cache, encoder=False))


def report(facts: Facts) -> None:
    """A pair without a label counts as wrong, and is listed."""
    labels = {(label.relation, label.term, label.candidate): label.acceptable for label in read_labels(_LABELS)}
    pairs = list(_likely_pairs(facts))
    by_relation = {str(relation): [pair for pair in pairs if pair[0] == relation] for relation in _RELATIONS}
    rows = (
        (name, len({term for _, term, _ in some}), len(some), sum(labels.get(pair, False) for pair in some))
        for name, some in (by_relation | {"both": pairs}).items()
    )
    print_table(["", "terms with any", "likely", "acceptable"], rows)
    if unlabelled := [pair for pair in pairs if pair not in labels]:
        print_table(["not labelled", "term", "candidate"], unlabelled)


def _likely_pairs(facts: Facts) -> Iterator[tuple[Relation, str, str]]:
    """For a seeded sample of the terms of the field."""
    eligible = np.flatnonzero((facts.termhood >= OF_THE_FIELD) & (facts.frequencies > _LEAST_OCCURRENCES))
    queries = np.random.default_rng(0).permutation(eligible)[:_TERMS].tolist()
    candidates = candidates_of(facts, queries)
    features = describe(candidates)
    for relation in _RELATIONS:
        likely = propose(candidates, features, relation)["likely"]
        for query, related in zip(candidates.owners[likely].tolist(), candidates.ids[likely].tolist(), strict=True):
            yield relation, facts.terms[queries[query]].display, facts.terms[related].display


if __name__ == "__main__":
    run(app)
