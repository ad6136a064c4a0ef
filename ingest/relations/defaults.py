"""Make weights.json again: python -m ingest.relations.defaults --config FILE --leave-out GOLD"""

import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Option

from ingest.config import load_config
from ingest.pipeline import model_corpus
from ingest.relations.facts import WEIGHTS_FILE
from ingest.relations.fitting import as_ranker, fit
from ingest.relations.lessons import Pairs, lessons_for
from ingest.relations.wordnet import read_wordnet
from ingest.workers import Workers
from termspace.command import new_app, run
from termspace.lookup import Lookup
from termspace.ranking.candidates import Facts
from termspace.ranking.scoring import weight_vector
from termspace.ranking.state import Ranker
from termspace.relations import Relation
from termspace.termbase import read_termbase

_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_QUERIES = 1500

# WordNet has no frames, and a termbase counts close siblings among its near-synonyms.
KINDS = {
    Relation.SYNONYM: ("synonym", "similar", "sibling"),
    Relation.ANTONYM: ("antonym",),
    Relation.HIERARCHY: ("noun hierarchy",),
    Relation.DERIVATIVE: ("derivative",),
    Relation.FRAME: ("synonym", "antonym", "derivative"),
}

# Where fitting starts. The last three features are about multi-word terms, so single words leave them as they are.
PRIORS: dict[Relation, dict[str, float]] = {
    Relation.SYNONYM: {"variant": 3, "head": -1, "overlap": -1, "other length": -0.5},
    Relation.ANTONYM: {"variant": -3, "head": -1, "overlap": -1, "other length": -1},
    Relation.HIERARCHY: {"variant": -3, "head": 2.5, "overlap": -1, "other length": -0.5},
    Relation.DERIVATIVE: {"variant": -1, "head": 0, "overlap": -1, "other length": -3},
    Relation.FRAME: {"variant": 1, "head": 0, "overlap": -1, "other length": -1},
}
CAUTIONS = dict.fromkeys(Relation, 5.0)

app = new_app("Fit the out-of-the-box rankers on WordNet.")


@app.command()
def main(
    config_file: Annotated[Path, Option("--config", help="An English corpus with the default models.")],
    leave_out: Annotated[Path, Option(help="A gold file, none of whose words is learnt from.")],
    wordnet: Path = Path("/usr/share/wordnet"),
    path: Annotated[Path, Option("--out")] = Path(__file__).with_name(WEIGHTS_FILE),
) -> None:
    with Workers() as workers:
        facts = model_corpus(load_config(config_file), (), workers).facts
    rankers = fit_defaults(facts, wordnet, read_termbase(leave_out, "en").entries)
    path.write_text(
        json.dumps({name: ranker.model_dump() for name, ranker in rankers.items()}, indent=1) + "\n"
    )


def fit_defaults(facts: Facts, wordnet: Path, left_out: Collection[str]) -> dict[Relation, Ranker]:
    lookup = Lookup(facts.terms)
    barred = [found.term for text in left_out if (found := lookup.find(text))]
    lessons = lessons_for(facts, wordnet_pairs(facts, wordnet, barred), {}, barred)
    return {
        r: as_ranker(fit(lessons[r], weight_vector(PRIORS[r]), CAUTIONS[r]), lessons[r], "WordNet")
        for r in Relation
    }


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
        queries = set(
            np.random.default_rng(0).permutation(sorted({term for term, _ in pairs}))[:_QUERIES].tolist()
        )
        chosen[relation] = [pair for pair in pairs if pair[0] in queries]
    return chosen


if __name__ == "__main__":
    run(app)
