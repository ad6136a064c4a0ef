"""python -m training.definitions fit|score"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from termspace.base.command import new_app, out, print_table, run
from training.corpora import CORPORA, configure, configure_files
from training.definitions import scoring
from training.definitions.fitting import LabelledOccurrence, fit_model, labelled_occurrences
from training.definitions.searching import SearchedCorpus

app = new_app("Fit the model that ranks definitions, or score the shipped one.")

Work = Annotated[Path, Option(help="For samples and tagged texts.")]


@app.command()
def fit(
    corpora: Annotated[Path, Argument(help="The folder of the files that training/corpora.py names.")],
    path: Annotated[Path, Option("--out")] = Path("weights.json"),
    work: Work = Path(".training"),
) -> None:
    labelled: list[LabelledOccurrence] = []
    for name in CORPORA:
        corpus = SearchedCorpus(configure(name, corpora, work))
        labelled += labelled_occurrences(name, corpus)
    model = fit_model(corpus.finder.feature_names, labelled)
    path.write_text(model.model_dump_json(indent=1) + "\n", encoding="utf-8")
    out.print(f"Wrote {path}, from {len(labelled):,} labels")


@app.command()
def score(
    subjects: Annotated[list[Path], Argument(help="Folders with an English text.txt and its definitions.tsv.")],
    work: Work = Path(".training"),
) -> None:
    rows = {}
    for subject in subjects:
        corpus = SearchedCorpus(configure_files(subject.name, "en", subject / "text.txt", work))
        rows[subject.name] = scoring.score(corpus, subject / "definitions.tsv")
    print_table(["", *rows[subjects[0].name]], ([name, *figures.values()] for name, figures in rows.items()))


if __name__ == "__main__":
    run(app)
