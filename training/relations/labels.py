"""The model-labelled candidates of labels.tsv, as the rankers of some build see them."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ingest.relations.blocks import in_blocks
from termspace.base.arrays import Mask, Scores
from termspace.language.lookup import Lookup
from termspace.relations.candidates import Candidates
from termspace.relations.facts import Facts
from termspace.relations.features import describe
from termspace.relations.kinds import Relation

_FILE = Path(__file__).with_name("labels.tsv")


class Labelled(NamedTuple):
    """The candidates of one query."""

    features: Scores
    right: Mask
    wrong: Mask


def read_labels(space: str, facts: Facts) -> dict[Relation, list[Labelled]]:
    lookup = Lookup(facts.terms)
    labels = defaultdict[int, list[tuple[Relation, int, bool]]](list)
    with _FILE.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            term, related = lookup.find(row["term"]), lookup.find(row["candidate"])
            if row["space"] == space and term and related:
                labels[term.term].append((Relation(row["relation"]), related.term, row["acceptable"] == "yes"))

    def described(terms: Sequence[int], cosines: Mapping[str, Scores]) -> Iterator[tuple[Relation, Labelled]]:
        candidates = Candidates.of_terms(facts, terms, cosines)
        features = describe(candidates)
        for term, stretch in zip(terms, candidates.stretches, strict=True):
            for relation, related, acceptable in labels[term]:
                is_it = candidates.ids[stretch] == related
                yield relation, Labelled(features[stretch], is_it & acceptable, is_it & (not acceptable))

    found: dict[Relation, list[Labelled]] = {relation: [] for relation in Relation}
    for some in in_blocks(described, facts.vectors, sorted(labels)):
        for relation, labelled in some:
            found[relation].append(labelled)
    return found
