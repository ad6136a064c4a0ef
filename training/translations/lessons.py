"""Labelled queries: the features of each candidate, and which are right."""

import csv
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from termspace.base.arrays import Mask
from termspace.base.fitting import Numbers
from termspace.errors import NotFoundError
from termspace.translations.alignment.beads import Bead
from termspace.translations.bridge import Bridge
from termspace.translations.evidence import Evidence
from termspace.translations.features import measure
from termspace.translations.sides import Side

_PAIRS = Path(__file__).with_name("equivalent_pairs.tsv")
_LEAST_WITHOUT_ALIGNMENT = 3


class LabelledQuery(NamedTuple):
    domain: str
    aligned: bool
    features: Numbers
    right: Mask
    """For each candidate, and last for the answer that none is."""


def labelled_pairs(more: Sequence[Path], domain: str, language: str, to_language: str) -> dict[str, set[str]]:
    answers = defaultdict[str, set[str]](set)
    for path in (_PAIRS, *more):
        lines = (line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
        for row in csv.DictReader(lines, delimiter="\t"):
            if row["domain"] == domain and row.get(language) and row.get(to_language):
                answers[row[language].split("|")[0]].update(row[to_language].split("|"))
    return answers


def sample_of(answers: Mapping[str, set[str]], count: int, seed: str) -> dict[str, set[str]]:
    return dict(random.Random(seed).sample(sorted(answers.items()), min(count, len(answers))))


def lessons_between(
    source: Side, target: Side, beads: Sequence[Bead], domain: str, answers: Mapping[str, set[str]]
) -> Iterator[tuple[str, LabelledQuery]]:
    """By the name of the weights that they teach: with and without the encoder, and with and without aligned text."""
    for some, encoder in product([beads, []] if beads else [[]], (False, True)):
        bridge = Bridge(source, target, some, encoder=encoder)
        if encoder and not bridge.encoded:
            continue
        is_aligned = len(bridge.parallel) > 0
        for text, equivalents in answers.items():
            try:
                query = source.attested(text)
            except NotFoundError:
                continue
            if is_aligned or query.frequency >= _LEAST_WITHOUT_ALIGNMENT:
                yield from _lesson(Evidence(bridge, query), equivalents, domain)


def _lesson(evidence: Evidence, equivalents: set[str], domain: str) -> Iterator[tuple[str, LabelledQuery]]:
    wanted = [evidence.bridge.target.unlisted(equivalent).matches for equivalent in equivalents]
    places = {(matches.length, start) for matches in wanted for start in matches.starts.tolist()}
    right = [candidate.key in places for candidate in evidence.candidates]
    if right:
        name, features = measure(evidence)
        yield (
            name,
            LabelledQuery(domain, len(evidence.translated.pairs) > 0, features, np.array([*right, not any(right)])),
        )
