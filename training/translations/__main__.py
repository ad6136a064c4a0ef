"""Fit the weights that rank equivalents: python -m training.translations --help"""

import csv
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from typer import Argument

from service.builds.snapshot import Snapshot
from termspace import translations as equivalents
from termspace.base.command import new_app, print_table, run
from termspace.base.fitting import Numbers, fit_weights
from termspace.errors import NotFoundError
from termspace.store.builds.listing import find_build
from termspace.store.database import Database
from termspace.translations.bridge import Bridge
from termspace.translations.evidence import Evidence
from termspace.translations.features import FEATURES, measure
from termspace.translations.matching import LIKELY, chances
from termspace.translations.sides import Side

_PAIRS = Path(__file__).with_name("equivalent_pairs.tsv")
_WEIGHTS = Path(equivalents.__file__).with_name("weights.json")
_LEAST_OCCURRENCES = 3
_PENALTY = 0.3


app = new_app("Fit on equivalent_pairs.tsv, and score each of its domains by weights that were fitted on the others.")


class LabelledQuery(NamedTuple):
    domain: str
    features: Numbers
    right: NDArray[np.bool_]
    """For each candidate, and last for the answer that none is."""


@app.command()
def main(
    spaces: Annotated[list[str], Argument(metavar="DOMAIN=SPACE,SPACE...", help="Built with the encoder.")],
) -> None:
    lessons = defaultdict(list)
    with Database() as database:
        for domain, _, names in (group.partition("=") for group in spaces):
            sides = [Side(Snapshot(database, find_build(database, name, None))) for name in names.split(",")]
            for source, target in permutations(sides, 2):
                for name, lesson in lessons_between(source, target, domain):
                    lessons[name].append(lesson)
    weights = {name: dict(zip(FEATURES[name], fit(lessons[name]).round(3).tolist(), strict=True)) for name in FEATURES}
    _WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n")
    headings = ["weights", "domain", "queries", "first", "in five", "likely and right"]
    print_table(headings, ((name, *row) for name in FEATURES for row in validate(lessons[name])))


def lessons_between(source: Side, target: Side, domain: str) -> Iterator[tuple[str, LabelledQuery]]:
    """With and without the encoder, and with and without a translation memory."""
    bridges = [Bridge(source, target, encoder=encoder) for encoder in (True, False)]
    if len(bridges[0].memory.source.units):
        bridges += [Bridge(source, target, encoder=encoder, memory=False) for encoder in (True, False)]
    for text, answers in _pairs(domain, source.snapshot.language, target.snapshot.language).items():
        try:
            query = source.attested(text)
        except NotFoundError:
            continue
        starts = [target.occurrences(target.unlisted(answer)) for answer in answers]
        wanted = {(matches.length, int(start)) for matches in starts for start in matches.starts}
        for bridge in bridges if query.frequency >= _LEAST_OCCURRENCES else ():
            evidence = Evidence(bridge, query, ())
            found = map(target.occurrences, evidence.candidates)
            right = [(matches.length, int(matches.starts[0])) in wanted for matches in found]
            name, features = measure(evidence)
            yield name, LabelledQuery(domain, features, np.array([*right, not any(right)]))


def fit(lessons: Sequence[LabelledQuery]) -> Numbers:
    """Make the right answers as probable as can be."""
    tables = [np.vstack([lesson.features, np.zeros(lesson.features.shape[1])]) for lesson in lessons]
    scale = np.maximum(np.vstack([lesson.features for lesson in lessons]).std(axis=0), 0.1)
    tables = [table / scale for table in tables]

    def loss(weights: Numbers) -> tuple[float, Numbers]:
        total, slope = 0.0, np.zeros(len(weights))
        for table, lesson in zip(tables, lessons, strict=True):
            shares = softmax(table @ weights)
            right = shares * lesson.right
            total -= np.log(right.sum())
            slope += (shares - right / right.sum()) @ table
        return float(total), slope

    return np.asarray(fit_weights(loss, np.zeros(len(scale)), 2 * _PENALTY) / scale)


def validate(lessons: Sequence[LabelledQuery]) -> Iterator[tuple[str, int, float, float, float]]:
    for domain in dict.fromkeys(lesson.domain for lesson in lessons):
        weights = fit([lesson for lesson in lessons if lesson.domain != domain] or lessons)
        firsts, fives, likely = [], [], []
        for lesson in (lesson for lesson in lessons if lesson.domain == domain):
            scores, right = chances(lesson.features @ weights), lesson.right[:-1]
            ranked = right[np.argsort(-scores)]
            firsts.append(ranked[0])
            fives.append(ranked[:5].any())
            likely += right[scores >= LIKELY].tolist()
        yield domain, len(firsts), float(np.mean(firsts)), float(np.mean(fives)), float(np.mean(likely))


def _pairs(domain: str, language: str, to_language: str) -> Mapping[str, set[str]]:
    answers = defaultdict[str, set[str]](set)
    lines = (line for line in _PAIRS.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    for row in csv.DictReader(lines, delimiter="\t"):
        if row["domain"] == domain and row[language] and row[to_language]:
            answers[row[language].split("|")[0]].update(row[to_language].split("|"))
    return answers


if __name__ == "__main__":
    run(app)
