"""Make weights.json again, and print its cross-validated scores: python -m training.relations --help"""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from typer import Option

from termspace.base.command import new_app, out, print_table, run
from termspace.relations.kinds import Relation
from termspace.relations.rankers import pair_digest
from termspace.relations.weights import KNOWLEDGE, ShippedWeights, WeightSet
from termspace.termbase.formats import read_termbase
from training.relations.corpora import SOURCES, build, knowing
from training.relations.courses import Course, gather_courses
from training.relations.validation import Fitter

app = new_app("Fit the rankers that ship with Termspace.")


@app.command()
def main(
    data: Annotated[Path, Option(help="The folder with corpus/env-en, corpus/env-fr and gold/dicoenviro.")],
    path: Annotated[Path, Option("--out", help="To ship it, copy it to termspace/relations/weights.json.")],
    cache: Annotated[Path, Option(help="Keeps the builds' stages for the next run.")] = Path(".training"),
) -> None:
    gold = read_termbase(data / "gold/dicoenviro/ref_EN.csv", "en").links
    corpora = {name: build(name, source, data, cache) for name, source in SOURCES.items()}
    sets = {}
    for knowledge in KNOWLEDGE:
        out.print(f"Builds that know: {knowledge}")
        sets[knowledge] = fit_set(gather_courses({n: knowing(facts, knowledge) for n, facts in corpora.items()}, gold))
    seen = sorted({pair_digest("en", link.term, link.related) for link in gold})
    path.write_text(ShippedWeights(sets=sets, seen=seen).model_dump_json(indent=1) + "\n")


def fit_set(courses: Mapping[Relation, Course]) -> WeightSet:
    sizes = [name for name, source in SOURCES.items() if source.language == "en"]
    rankers, judges, rows = {}, {}, []
    for relation, course in courses.items():
        fitter = Fitter(course)
        rankers[relation], judges[relation] = fitter.fitted()
        precision, kept, acceptable = fitter.cross_validated()
        rows.append((relation, *(precision[size] for size in sizes), kept["200k"], acceptable))
    print_table(["cross-validated MAP", *sizes, "first gold likely, 200k", "likely labels acceptable"], rows)
    return WeightSet(rankers=rankers, judges=judges)


if __name__ == "__main__":
    run(app)
