"""Model-labelled pairs, as the rankers of some build see them."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ingest.relations.blocks import in_blocks
from termspace.base.arrays import Mask, Scores
from termspace.language.lookup import Lookup
from termspace.relations.candidates import Candidates
from termspace.relations.facts import Facts
from termspace.relations.features import describe
from termspace.relations.kinds import Relation

LABELS = Path(__file__).with_name("labels.tsv")


class Label(NamedTuple):
    language: str
    relation: Relation
    term: str
    candidate: str
    acceptable: bool


class Labelled(NamedTuple):
    """The candidates of one query."""

    query: str
    features: Scores
    right: Mask
    wrong: Mask


def read_labels(path: Path) -> list[Label]:
    with path.open(encoding="utf-8", newline="") as file:
        return [
            Label(row["language"], Relation(row["relation"]), row["term"], row["candidate"], row["acceptable"] == "yes")
            for row in csv.DictReader(file, delimiter="\t")
        ]


def labelled_in(facts: Facts, language: str) -> dict[Relation, list[Labelled]]:
    """A label is about two terms, so it serves in every corpus that makes one a candidate for the other."""
    lookup = Lookup(facts.terms)
    verdicts = defaultdict[int, dict[Relation, dict[int, bool]]](dict)
    for label in read_labels(LABELS):
        term, related = lookup.find(label.term), lookup.find(label.candidate)
        if label.language == language and term and related:
            verdicts[term.term].setdefault(label.relation, {})[related.term] = label.acceptable

    def described(terms: Sequence[int], cosines: Mapping[str, Scores]) -> Iterator[tuple[Relation, Labelled]]:
        candidates = Candidates.of_terms(facts, terms, cosines)
        features = describe(candidates)
        for term, pairs in zip(terms, candidates.by_query, strict=True):
            own = features[pairs].copy()
            for relation, acceptable in verdicts[term].items():
                found = np.array([acceptable.get(id_) for id_ in candidates.ids[pairs].tolist()])
                right, wrong = (np.equal(found, verdict) for verdict in (True, False))
                if right.any() or wrong.any():
                    yield relation, Labelled(facts.terms[term].key, own, right, wrong)

    labelled: dict[Relation, list[Labelled]] = {relation: [] for relation in Relation}
    for block in in_blocks(described, facts.vectors, sorted(verdicts)):
        for relation, one in block:
            labelled[relation].append(one)
    return labelled
