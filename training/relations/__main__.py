"""Make weights.json again, and print its cross-validated scores: python -m training.relations --help"""

from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ingest.config import load_config
from ingest.relations.facts import WEIGHTS_FILE, Shipped, Weights
from ingest.relations.learning import assign_folds
from ingest.relations.lessons import Pairs, lessons_for
from termspace.base.command import new_app, print_table, run
from termspace.language.lookup import Lookup
from termspace.relations.facts import Facts
from termspace.relations.features import current_features
from termspace.relations.kinds import Relation
from termspace.relations.state import pair_digest
from termspace.termbase.formats import read_termbase
from training.building import make_facts
from training.relations.labels import read_labels
from training.relations.priors import priors
from training.relations.validation import Course

_WEIGHTS = files("ingest.relations") / WEIGHTS_FILE

app = new_app("Fit the rankers that ship with Termspace.")


@app.command()
def main(
    configs: Annotated[
        list[Path], Argument(help="The gold's corpus, then the other spaces of labels.tsv. With [encoder] or without.")
    ],
    gold: Annotated[Path, Option(help="The English DiCoEnviro relations.")],
    path: Annotated[Path, Option("--out", help="Its weights for the other kind of build are kept.")] = Path(
        WEIGHTS_FILE
    ),
) -> None:
    spaces = {}
    for config in map(load_config, configs):
        spaces[config.space] = make_facts(config)
    weights = Weights.model_validate_json((path if path.exists() else _WEIGHTS).read_bytes())
    shipped = fit_shipped(spaces, gold)
    if "encoder" in next(iter(spaces.values())).state.models:
        weights.with_encoder = shipped
    else:
        weights.without_encoder = shipped
    weights.seen = sorted({pair_digest("en", link.term, link.related) for link in read_termbase(gold, "en").links})
    path.write_text(weights.model_dump_json(indent=1) + "\n")


def fit_shipped(spaces: Mapping[str, Facts], gold: Path) -> Shipped:
    """The first space is the gold's."""
    facts = next(iter(spaces.values()))
    for each in spaces.values():
        each.state.features = current_features(encoder="encoder" in facts.state.models)
    pairs = _gold_pairs(facts, gold)
    lessons = lessons_for(facts, pairs, {})
    starts = priors(facts, {term for some in pairs.values() for pair in some for term in pair})
    labels = [read_labels(space, each) for space, each in spaces.items()]

    rankers, judges, rows = {}, {}, []
    for relation in Relation:
        course = Course(
            relation=relation,
            state=facts.state,
            prior=starts[relation],
            lessons=lessons[relation],
            labels=[one for of_space in labels for one in of_space[relation]],
        )
        rankers[relation], judges[relation] = course.fitted()
        rows.append((relation, *course.cross_validated(assign_folds(pairs[relation], len(facts.terms)))))
    print_table(["cross-validated", "MAP", "gold kept as likely", "likely labels acceptable"], rows)
    return Shipped(rankers=rankers, judges=judges)


def _gold_pairs(facts: Facts, gold: Path) -> Mapping[Relation, Pairs]:
    lookup = Lookup(facts.terms)
    pairs: dict[Relation, set[tuple[int, int]]] = {relation: set() for relation in Relation}
    for link in read_termbase(gold, "en").links:
        term, related = lookup.find(link.term), lookup.find(link.related)
        if term and related and term.term != related.term:
            pairs[link.relation].add((term.term, related.term))
    return pairs


if __name__ == "__main__":
    run(app)
