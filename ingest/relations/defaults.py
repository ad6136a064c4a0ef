"""Make weights.json again: python -m ingest.relations.defaults --config FILE --leave-out GOLD"""

import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Option

from ingest.config import load_config
from ingest.pipeline import model_corpus
from ingest.prepared import load_corpus
from ingest.relations.facts import WEIGHTS_FILE
from ingest.relations.fitting import as_ranker, fit
from ingest.relations.lessons import Pairs, lessons_for
from ingest.relations.wordnet import read_wordnet
from ingest.workers import Workers
from termspace.command import new_app, run
from termspace.lookup import Lookup
from termspace.ranking.candidates import Facts
from termspace.ranking.state import Ranker
from termspace.relations import Relation
from termspace.termbase import read_termbase

_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_QUERIES = 1500
_WORDNET = Path("/usr/share/wordnet")
_WEIGHTS = Path(__file__).with_name(WEIGHTS_FILE)

# WordNet has no frames, and a termbase counts close siblings among its near-synonyms.
KINDS = {
    Relation.SYNONYM: ("synonym", "similar", "sibling"),
    Relation.ANTONYM: ("antonym",),
    Relation.HIERARCHY: ("noun hierarchy",),
    Relation.DERIVATIVE: ("derivative",),
    Relation.FRAME: ("synonym", "antonym", "derivative"),
}

# Single words teach nothing about multi-word terms, and WordNet little about variants, so these are set.
_SET = ("variant", "head", "overlap", "other length")
_SET_WEIGHTS = {
    Relation.SYNONYM: (8, -1, -2.5, -0.5),
    Relation.ANTONYM: (-3, -1, -1, -1),
    Relation.HIERARCHY: (-3, 2.5, -1, -0.5),
    Relation.DERIVATIVE: (-1, 0, -3, -3),
    Relation.FRAME: (2, 0, -2, -1),
}

# WordNet's synonyms are a poor guide to a termbase's, and its pairs are no frames. So those two rankers start
# from the models that suit them, and are held close: weights, and caution.
_ALIKE = {"narrow cosine": 3, "syntactic cosine": 3, "same part of speech": 1, "same grammar": 1}
_ANOTHER_RELATION = {"negation": -5, "opposite prefix": -5, "same stem": -2}
_STARTS: dict[Relation, tuple[Mapping[str, float], float]] = {
    Relation.SYNONYM: (_ALIKE | _ANOTHER_RELATION, 15_000),
    Relation.FRAME: ({"topical cosine": 3, "narrow cosine": 3}, 150),
}
_CAUTION = 5

app = new_app("Fit the out-of-the-box rankers on WordNet.")


@app.command()
def main(
    config_file: Annotated[Path, Option("--config", help="An English corpus with the default models.")],
    leave_out: Annotated[Path, Option(help="A gold file, none of whose words is learnt from.")],
    wordnet: Path = _WORDNET,
    path: Annotated[Path, Option("--out")] = _WEIGHTS,
) -> None:
    with Workers() as workers:
        config = load_config(config_file)
        facts = model_corpus(config, load_corpus(config, workers), (), workers).facts
    rankers = fit_defaults(facts, wordnet, read_termbase(leave_out, "en").entries)
    path.write_text(json.dumps({name: ranker.model_dump() for name, ranker in rankers.items()}, indent=1) + "\n")


def fit_defaults(facts: Facts, wordnet: Path, left_out: Collection[str]) -> dict[Relation, Ranker]:
    lookup = Lookup(facts.terms)
    barred = [found.term for text in left_out if (found := lookup.find(text))]
    lessons = lessons_for(facts, wordnet_pairs(facts, wordnet, barred), {}, barred)
    rankers = {}
    for relation in Relation:
        start, caution = _STARTS.get(relation, ({}, _CAUTION))
        prior = facts.state.weight_vector(dict(zip(_SET, _SET_WEIGHTS[relation], strict=True), **start))
        rankers[relation] = as_ranker(
            facts.state.features, fit(lessons[relation], prior, caution), lessons[relation], "WordNet"
        )
    return rankers


def wordnet_pairs(facts: Facts, wordnet: Path, barred: Collection[int]) -> Mapping[Relation, Pairs]:
    ids = {
        term.key: id_
        for id_, term in enumerate(facts.terms[: facts.words])
        if id_ not in barred and not facts.capitalised[id_]
    }
    by_kind = read_wordnet(
        wordnet, {(key, _POS[tag]) for key, id_ in ids.items() for tag in facts.terms[id_].pos if tag in _POS}
    )
    chosen = {}
    for relation, kinds in KINDS.items():
        pairs = {(ids[one], ids[other]) for kind in kinds for one, other in by_kind[kind]}
        queries = set(np.random.default_rng(0).permutation(sorted({term for term, _ in pairs}))[:_QUERIES].tolist())
        chosen[relation] = [pair for pair in pairs if pair[0] in queries]
    return chosen


if __name__ == "__main__":
    run(app)
